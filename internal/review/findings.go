package review

import (
	"path"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/check"
)

// prominentNotes are the rules whose findings are only notes, but are still shown among the remarks.
var prominentNotes = []string{"vague-description"}

// overBudget is a rule that the review reports with the listing's size and not as a finding. Its finding is attached to the
// longest entry, so it moves between files for no reason that concerns the change.
const overBudget = "listing-over-budget"

// reportFindings reports the findings that the change introduces or fixes.
func (r *reportBuilder) reportFindings() {
	before, after := r.Before.Findings, r.After.Findings
	earlier, later := check.Entries(r.Before, before), check.Entries(r.After, after)
	for i, f := range before {
		earlier[i].Path = r.pathAfter(f.Repo, f.Path)
	}
	fresh, gone := unmatched(after, earlier, later), unmatched(before, later, earlier)
	freshSubjects, goneSubjects, remarks := subjectsOf(fresh), subjectsOf(gone), r.mergeableRemarks()
	for _, f := range fresh {
		if !r.onlyMoved(f, goneSubjects) && !onlyFrequencyChanged(f, r.After.Item(f.Item), r.predecessor(f.Item)) &&
			!r.mergeIntoRemark(f, remarks) {
			r.newFinding(f)
		}
	}
	for _, f := range gone {
		item := r.successor(f.Item)
		if r.onlyMoved(f, freshSubjects) || onlyFrequencyChanged(f, r.Before.Item(f.Item), item) {
			continue
		}
		if f.Silenced == "" && (f.Item == "" || item != nil && !r.stopsLoading(item)) {
			change := findingChange(Fixed, f, item)
			change.Path, change.Message = r.pathAfter(f.Repo, f.Path), "No longer so: "+f.Message
			r.add(change)
		}
	}
}

// unmatched returns the findings that the other side of the change does not have. It matches them as a baseline would.
func unmatched(findings []model.Finding, known, current []check.BaselineEntry) (left []model.Finding) {
	isKnown, _ := check.MatchBaseline(known, current)
	for i, f := range findings {
		if !isKnown[i] && f.Rule != overBudget {
			left = append(left, f)
		}
	}
	return left
}

// onlyMoved reports whether a finding that concerns several files has merely moved to or from a file that the change did not touch.
func (r *reportBuilder) onlyMoved(f model.Finding, opposite map[findingSubject]bool) bool {
	return (f.Repo != r.Repo || !r.touched[f.Path]) && opposite[findingSubject{f.Rule, f.Repo, f.Subject}]
}

type findingSubject struct{ rule, repo, subject string }

func subjectsOf(findings []model.Finding) map[findingSubject]bool {
	subjects := map[findingSubject]bool{}
	for _, f := range findings {
		subjects[findingSubject{f.Rule, f.Repo, f.Subject}] = true
	}
	return subjects
}

// onlyFrequencyChanged reports whether an unknown-key finding came or went although the item's unknown keys are the same. That
// rule depends on how many other files use the key.
func onlyFrequencyChanged(f model.Finding, item, other *model.Item) bool {
	return f.Rule == "unknown-key" && item != nil && other != nil && item.Kind == other.Kind &&
		!slices.ContainsFunc(item.Frontmatter, func(key model.Key) bool {
			_, kept := other.Key(key.Name)
			return !key.Known && !kept
		})
}

// remarkPlace is either an item or a line.
type remarkPlace struct {
	item, repo, path string
	line             int
}

// mergeableRemarks returns the positions of the changes that may already say what a finding says.
func (r *reportBuilder) mergeableRemarks() map[remarkPlace][]int {
	positions := map[remarkPlace][]int{}
	for i, c := range r.report.Changes {
		place := remarkPlace{repo: c.Repo, path: c.Path, line: c.Line}
		if c.Type == Status {
			place = remarkPlace{item: c.Item}
		}
		positions[place] = append(positions[place], i)
	}
	return positions
}

// mergeIntoRemark reports whether an existing remark already says what a finding says. If so, it raises the remark to the
// finding's severity.
func (r *reportBuilder) mergeIntoRemark(f model.Finding, remarks map[remarkPlace][]int) bool {
	positions := remarks[remarkPlace{repo: f.Repo, path: f.Path, line: f.Line}]
	if item := r.After.Item(f.Item); item != nil && item.Reason != "" && strings.Contains(f.Message, item.Reason) {
		positions = slices.Sorted(slices.Values(slices.Concat(positions, remarks[remarkPlace{item: item.ID}])))
	}
	for _, at := range positions {
		c := &r.report.Changes[at]
		if c.Type == Status || c.Type == BrokenCall || c.Type == Grant && c.Rule == Allows && f.Rule == "blanket-permission" {
			if f.Silenced == "" && f.Severity != model.Note && f.Severity.Rank() < c.Severity.Rank() {
				c.Severity = f.Severity
			}
			return true
		}
	}
	return false
}

func (r *reportBuilder) newFinding(f model.Finding) {
	change := findingChange(Finding, f, r.After.Item(f.Item))
	switch {
	case f.Silenced != "" && !r.touched[".skillatlas.yaml"]:
		return
	case f.Silenced != "":
		change.Severity, change.Message = model.Note, f.Message+" This is silenced."
	case f.Severity != model.Note || slices.Contains(prominentNotes, f.Rule):
		change.Severity = f.Severity
	}
	r.add(change)
}

func findingChange(of Type, f model.Finding, item *model.Item) Change {
	change := Change{Type: of, Repo: f.Repo, Path: f.Path, Line: f.Line, Name: path.Base(f.Path), Rule: f.Rule, Message: f.Message}
	if item != nil {
		change.Name, change.Kind, change.Item = item.Name, item.Kind, item.ID
	}
	return change
}

// stopsLoading reports whether the change keeps an item from loading. Rules skip such an item, so its findings vanish without being fixed.
func (r *reportBuilder) stopsLoading(item *model.Item) bool {
	return !item.Status.Usable() && r.predecessor(item.ID).Status.Usable()
}
