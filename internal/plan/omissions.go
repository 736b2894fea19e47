package plan

import (
	"fmt"
	"slices"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/internal/rivals"
)

// Nothing is the message for an empty plan. It names what the plan covers.
const Nothing = "There is nothing to clean up among errors, warnings, calls, duplicates, drifted copies, judged conflicts and " +
	"the skill listing's budget."

// Subject is a sort of thing that the plan leaves out.
type Subject string

// The subjects of an Omission.
const (
	UnreadSources     Subject = "sources"
	UnreadFiles       Subject = "files"
	PossibleConflicts Subject = "possible-conflicts"
	Notes             Subject = "notes"
	Silenced          Subject = "silenced"
	Use               Subject = "use"
)

// Omission is something for which the plan has no action, because it was not looked at or is not known to be wrong.
type Omission struct {
	Subject Subject `json:"subject"`
	Count   int     `json:"count,omitempty"`
	// Message is whole sentences, with commands between backticks.
	Message string `json:"message"`
}

// omissions lists what the plan leaves out for the filter's repository and owner. What was not read has no known owner, and is
// listed for every owner.
func (f Filter) omissions(s *index.Snapshot) []Omission {
	all := []Omission{}
	add := func(subject Subject, count int, noun, rest string) {
		if count > 0 {
			all = append(all, Omission{subject, count, display.Counted(count, noun) + rest})
		}
	}
	add(UnreadSources, countWhere(s.Repos, func(r model.Repo) bool { return f.within(r.Name) && (r.Pending || r.Error != "") }),
		"source", " whose present files could not be read.")
	add(UnreadFiles, s.Coverage(f.Repo).Unread, "place",
		" that could hold extensions but went unread, such as a test fixture or a plugin from elsewhere.")
	possible, command := f.possibleConflicts(s)
	add(PossibleConflicts, possible, "possible conflict", fmt.Sprintf(" that no judge has confirmed. To settle that, run `%s`.", command))
	notes, silenced := f.findingsWithoutAction(s)
	add(Notes, notes, "note", ", which `skillatlas check` lists.")
	add(Silenced, silenced, "silenced finding", ".")
	if s.Usage() == nil {
		all = append(all, Omission{Subject: Use, Message: "Unused items. To find them, give records of use with `--usage`."})
	}
	return all
}

func (f Filter) within(repo string) bool { return question.Allows(f.Repo, repo) }

func countWhere[T any](values []T, test func(T) bool) (count int) {
	for _, value := range values {
		if test(value) {
			count++
		}
	}
	return count
}

// possibleConflicts counts the pairs that check also calls possible, and gives the command that settles them.
func (f Filter) possibleConflicts(s *index.Snapshot) (count int, command string) {
	for _, o := range s.Overlaps {
		if !o.Possible() || o.Scope == model.Across || o.Dismissed != "" || rivals.MisroutesBetween(s, o.A, o.B) != nil {
			continue
		}
		a, b := s.Item(o.A), s.Item(o.B)
		if (f.within(a.Repo) || f.within(b.Repo)) && f.Admits(slices.Concat(a.Owners, b.Owners)) {
			if count++; command == "" || a.Repo != b.Repo {
				command = rivals.JudgeCommand(a, b)
			}
		}
	}
	return count, command
}

func (f Filter) findingsWithoutAction(s *index.Snapshot) (notes, silenced int) {
	for _, finding := range s.Findings {
		switch {
		case !f.within(finding.Repo) || f.Owner != "" && !f.Admits(ownersOf(s, finding)):
		case finding.Silenced != "":
			silenced++
		case finding.Severity == model.Note && !isMissingCall(finding):
			notes++
		}
	}
	return notes, silenced
}
