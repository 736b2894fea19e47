package rivals

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/config"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/overlap"
	"github.com/skillatlas/skillatlas/index/question"
	testfile "github.com/skillatlas/skillatlas/index/triggers"
	"github.com/skillatlas/skillatlas/index/verdicts"
	"github.com/skillatlas/skillatlas/internal/triggers"
)

// Trial is the result of scoring a pair with edited descriptions. No file is changed.
type Trial struct {
	Pair Pair `json:"pair"`
	// Before is the overlap between the two items as they are saved, without the edits.
	Before model.Overlap `json:"before"`
	// FirstText and SecondText are the texts that were scored: the description, then when_to_use.
	FirstText  string `json:"firstText"`
	SecondText string `json:"secondText"`
	// FirstDescription and SecondDescription are the descriptions that were scored, without the when_to_use texts.
	FirstDescription  string `json:"firstDescription"`
	SecondDescription string `json:"secondDescription"`
	// FirstWhenToUse and SecondWhenToUse are the when_to_use texts. They are nil for an item that has none.
	FirstWhenToUse  *string `json:"firstWhenToUse,omitempty"`
	SecondWhenToUse *string `json:"secondWhenToUse,omitempty"`
	// Voided is true if the language model's verdict in Before no longer applies, because the descriptions were edited.
	Voided bool `json:"voided,omitempty"`
	// Outdated is a stored verdict on two items with these names. It does not apply, because it was given on other texts.
	Outdated *model.Judged `json:"outdated,omitempty"`
	// VerdictFaults lists the mistakes in the two repositories' files of verdicts.
	VerdictFaults []model.Finding `json:"verdictFaults,omitempty"`
	// Undescribed is true if one of the two descriptions is empty.
	Undescribed bool `json:"undescribed,omitempty"`
	// FirstFrontmatter and SecondFrontmatter hold an edited wording as lines of YAML.
	FirstFrontmatter  string `json:"firstFrontmatter,omitempty"`
	SecondFrontmatter string `json:"secondFrontmatter,omitempty"`
	// Saved holds hashes of the saved texts, for PairQuery.Saved.
	Saved string `json:"saved"`
	// Shifts estimates which tested requests would go elsewhere with the edits.
	Shifts []triggers.Shift `json:"shifts,omitempty"`
	// NearFrom and ConflictFrom are the lowest overlap scores that are rated "near" and "conflict".
	NearFrom     float64 `json:"nearFrom"`
	ConflictFrom float64 `json:"conflictFrom"`
}

// Pair is an overlap between two items' descriptions, with the shared phrases and advice on resolving the overlap.
type Pair struct {
	model.Overlap
	First  Side `json:"first"`
	Second Side `json:"second"`
	// Quoted holds the phrases that both descriptions put in quotation marks as example requests.
	Quoted []string `json:"quoted,omitempty"`
	// Handoff is the call with which a wrapper passes its work to the other item.
	Handoff *model.Edge `json:"handoff,omitempty"`
	// Advice lists the ways to resolve the overlap, the most promising first.
	Advice []Advice `json:"advice"`
	// Dismissal is the YAML to add to .skillatlas.yaml in order to accept this overlap. It is empty if the two items are not reported as
	// overlapping.
	Dismissal string `json:"dismissal"`
	// JudgeWith is the shell command that asks a language model whether a possible conflict is real.
	JudgeWith string `json:"judgeWith,omitempty"`
	// Misroutes lists the routed requests that went astray between the two, as they are saved.
	Misroutes []Misroute `json:"misroutes,omitempty"`
	// Test is a test file that keeps the request which the judge gave for a conflict. It expects the item that is not to be reworded.
	Test string `json:"test,omitempty"`
	// Proposal is set if the judge proposed a description.
	Proposal *Proposal `json:"proposal,omitempty"`
}

// Standing is like model.Overlap.Standing, except that a misrouted pair is a conflict.
func (p Pair) Standing() string {
	if len(p.Misroutes) > 0 {
		return string(model.Conflict)
	}
	return p.Overlap.Standing()
}

// Side is one of the two items in a pair with overlapping descriptions.
type Side struct {
	model.Ref
	// Text is the item's description, in which the phrases shared with the other item are highlighted.
	Text model.Marked `json:"text"`
	// Only holds the most distinctive words that the other item lacks.
	Only []string `json:"only,omitempty"`
	// Broad is the number of items that this item's description overlaps with. It is set only if the description is so general that the
	// number is large.
	Broad int `json:"broad,omitempty"`
}

// maxTrialText is the length in bytes of the longest description to be tried.
const maxTrialText = 16 << 10

// TryPair scores and explains the overlap between two items, using the given replacement descriptions.
func TryPair(s *index.Snapshot, idA, idB string, first, second Wording) (Trial, error) {
	a, errA := s.ItemByID(idA)
	b, errB := s.ItemByID(idB)
	if err := cmp.Or(errA, errB); err != nil {
		return Trial{}, err
	}
	if a == b || !a.Kind.Callable() || !b.Kind.Callable() {
		return Trial{}, question.Invalid("a pair is two different skills, agents or commands")
	}
	before, listed := findOrScoreOverlap(s, a, b)
	if pair := misroutedByKey(s)[model.PairKey(a.ID, b.ID)]; pair != nil {
		before = pair.Overlap
		before.A, before.B = a.ID, b.ID
	}
	proposal := tryProposal(s, &before)
	trial := Trial{Before: before, NearFrom: overlap.NearFrom, ConflictFrom: overlap.ConflictFrom}
	trial.Saved, trial.Outdated, trial.VerdictFaults = hashSavedTexts(a, b), outdatedVerdict(s, a, b), VerdictFaults(s, a.Repo, b.Repo)
	after := trial.Before
	editedA, editedB := itemWithNewWording(a, first), itemWithNewWording(b, second)
	trial.FirstText, trial.SecondText = editedA.Trigger(), editedB.Trigger()
	trial.FirstDescription, trial.SecondDescription = editedA.Description, editedB.Description
	trial.FirstWhenToUse, trial.SecondWhenToUse = editedWhenToUse(a, editedA), editedWhenToUse(b, editedB)
	trial.FirstFrontmatter, trial.SecondFrontmatter = editedFrontmatter(a, editedA), editedFrontmatter(b, editedB)
	trial.Undescribed = lacksDescription(editedA) || lacksDescription(editedB)
	edited := !equalIgnoringWhitespace(a.Trigger(), editedA.Trigger()) || !equalIgnoringWhitespace(b.Trigger(), editedB.Trigger())
	if edited {
		if max(len(editedA.Trigger()), len(editedB.Trigger())) > maxTrialText {
			return trial, question.Invalid("a description is longer than the limit of %d KiB", maxTrialText>>10)
		}
		trial.Shifts = triggers.Shifts(s, editedA, editedB)
		after.Judged, trial.Voided = nil, before.Judged != nil
		after.Score, after.Level = scoreItemPair(s, editedA, editedB)
		if after.Level == "" || s.Handoff(a.ID, b.ID) == nil && s.Handoff(b.ID, a.ID) == nil {
			after.Relation, after.Front = "", ""
		} else if after.Relation == model.Wrapper {
			after.Level = model.Near
		}
	}
	trial.Pair = explainOverlap(s, after, editedA, editedB)
	trial.Pair.Proposal = proposal
	if !listed || trial.Undescribed {
		trial.Pair.Dismissal, trial.Pair.JudgeWith = "", ""
	}
	if !trial.Undescribed {
		trial.adviseJudgingAgain(JudgeCommand(a, b))
	}
	return trial, nil
}

// VoidVerdict returns the verdict that an edit has ended, whether that edit is saved or only tried. It is nil if there is none.
func (t *Trial) VoidVerdict() *model.Judged {
	if t.Voided {
		return t.Before.Judged
	}
	return t.Outdated
}

// adviseJudgingAgain keeps a lower score from clearing a conflict that a language model confirmed, since the model often finds conflicts
// that word overlap misses.
func (t *Trial) adviseJudgingAgain(command string) {
	if void := t.VoidVerdict(); void == nil || void.Verdict != model.RuledConflict || t.Pair.Dismissed != "" {
		return
	}
	if t.Pair.Level == "" {
		t.Pair.Advice = nil
	}
	t.Pair.Advice = slices.Insert(t.Pair.Advice, 0, Advice{Action: "Have it judged again",
		Text: "Once the wording is saved, run `" + command + "`. A lower score alone does not show that the jobs differ."})
}

// JudgeCommand returns the shell command that asks a language model to judge a pair. A repository's own verdicts file covers only pairs
// within that repository.
func JudgeCommand(a, b *model.Item) string {
	if a.Repo != b.Repo {
		return "skillatlas judge --verdicts FILE SOURCE..."
	}
	return "skillatlas judge --verdicts " + verdicts.File
}

// findOrScoreOverlap returns the snapshot's overlap between two items. If the snapshot lists none, the overlap is computed now and listed
// is false.
func findOrScoreOverlap(s *index.Snapshot, a, b *model.Item) (o model.Overlap, listed bool) {
	for _, o := range s.Overlaps {
		if o.A == a.ID && o.B == b.ID || o.A == b.ID && o.B == a.ID {
			o.A, o.B = a.ID, b.ID
			return o, true
		}
	}
	o = model.Overlap{A: a.ID, B: b.ID, Scope: model.Across}
	if a.Repo == b.Repo {
		o.Scope = model.SameRepo
	}
	withB := s.ContextsOf(b)
	if slices.ContainsFunc(s.ContextsOf(a), func(c *model.Context) bool { return slices.Contains(withB, c) }) {
		o.Scope = model.SameContext
	}
	o.Score, o.Level = scoreItemPair(s, a, b)
	if a.Choosable() && b.Choosable() {
		s.ApplyVerdict(&o)
	}
	return o, false
}

// scoreItemPair computes the overlap score and level of two items. The level is empty if Claude cannot choose one of the items, since the
// items then do not compete.
func scoreItemPair(s *index.Snapshot, a, b *model.Item) (float64, model.Level) {
	score, level := s.Analysis().Rescore(a, b)
	if !a.Choosable() || !b.Choosable() {
		return score, ""
	}
	return score, level
}

func explainOverlap(s *index.Snapshot, o model.Overlap, a, b *model.Item) Pair {
	why := s.Analysis().Explain(a, b)
	pair := Pair{
		Overlap: o, Quoted: why.Quoted, Dismissal: formatDismissalYAML(a, b),
		First:  Side{Ref: a.Ref(), Text: why.A, Only: why.OnlyA, Broad: s.Broad(a.ID)},
		Second: Side{Ref: b.Ref(), Text: why.B, Only: why.OnlyB, Broad: s.Broad(b.ID)},
	}
	pair.Misroutes = MisroutesBetween(s, a.ID, b.ID)
	if judgeVerdictOrEmpty(&o) == model.RuledConflict && o.Judged.Request != "" && a.Repo == b.Repo {
		expected := a
		if o.Judged.FixFor == a.ID {
			expected = b
		}
		pair.Test = testfile.Header + testfile.Entry(testfile.Test{Request: o.Judged.Request, Expect: []string{expected.Name}})
	}
	if o.Possible() && o.Dismissed == "" && pair.Misroutes == nil {
		pair.JudgeWith = JudgeCommand(a, b)
	}
	if o.Relation == model.Wrapper {
		if o.Front == b.ID {
			a, b = b, a
		}
		pair.Handoff, pair.Advice = s.Handoff(a.ID, b.ID), suggestWrapperFixes(s, a, b)
	} else {
		pair.Advice = suggestOverlapFixes(s, pair, a, b, why.Boundary)
	}
	return pair
}

// formatDismissalYAML returns the YAML that dismisses the overlap between the items a and b, for the .skillatlas.yaml in the repository of
// item a.
func formatDismissalYAML(a, b *model.Item) string {
	other := b.Path
	if b.Repo != a.Repo {
		other = b.Repo + ":" + b.Path
	}
	return fmt.Sprintf("version: %d\ndismiss:\n  - a: %s\n    b: %s\n    reason: Both are wanted.\n", config.Version, strconv.Quote(a.Path),
		strconv.Quote(other))
}
