package rivals

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/config"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/overlap"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/index/verdicts"
)

// Wording is a trial text for an item's description and when_to_use. If only Description is set, it replaces both. Otherwise a
// nil field is left as it is.
type Wording struct{ Description, WhenToUse *string }

// Trial is the result of scoring a pair with edited descriptions. No file is changed.
type Trial struct {
	Pair Pair `json:"pair"`
	// Before is the pair as the files stand.
	Before model.Overlap `json:"before"`
	// FirstText and SecondText are the texts that were scored: the description, then when_to_use.
	FirstText  string `json:"firstText"`
	SecondText string `json:"secondText"`
	// FirstDescription and SecondDescription are those texts without when_to_use.
	FirstDescription  string `json:"firstDescription"`
	SecondDescription string `json:"secondDescription"`
	// FirstWhenToUse and SecondWhenToUse are the when_to_use texts. They are nil for an item that has none.
	FirstWhenToUse  *string `json:"firstWhenToUse,omitempty"`
	SecondWhenToUse *string `json:"secondWhenToUse,omitempty"`
	// Voided says that the verdict in Before does not hold for the edited texts.
	Voided bool `json:"voided,omitempty"`
	// NearFrom and ConflictFrom are the scores at which the levels begin.
	NearFrom     float64 `json:"nearFrom"`
	ConflictFrom float64 `json:"conflictFrom"`
}

// Pair is an overlap with its explanation.
type Pair struct {
	model.Overlap
	First  Side `json:"first"`
	Second Side `json:"second"`
	// Quoted holds the trigger phrases that both put in quotation marks.
	Quoted []string `json:"quoted,omitempty"`
	// Handoff is the call with which a wrapper passes its work to the other item.
	Handoff *model.Edge `json:"handoff,omitempty"`
	// Advice lists what could settle it, the likeliest first.
	Advice []Advice `json:"advice"`
	// Dismissal is the entry for .skillatlas.yaml that accepts the pair. It is
	// empty for a pair that is not listed.
	Dismissal string `json:"dismissal"`
	// JudgeWith is the command that settles a possible conflict.
	JudgeWith string `json:"judgeWith,omitempty"`
}

// Side is one item of a pair.
type Side struct {
	model.Ref
	// Text is its listing, with the shared phrases marked.
	Text model.Marked `json:"text"`
	// Only holds the most distinctive words that the other item lacks.
	Only []string `json:"only,omitempty"`
	// Broad counts its rivals, if its description is so broad that they are many.
	Broad int `json:"broad,omitempty"`
}

// maxTrialText is the length in bytes of the longest description to be tried.
const maxTrialText = 16 << 10

// TryPair explains the overlap of two items, in the wordings given.
func TryPair(s *index.Snapshot, idA, idB string, first, second Wording) (Trial, error) {
	a, errA := s.ItemByID(idA)
	b, errB := s.ItemByID(idB)
	if err := cmp.Or(errA, errB); err != nil {
		return Trial{}, err
	}
	if a == b || !a.Kind.Callable() || !b.Kind.Callable() {
		return Trial{}, question.Invalid("a pair is two different skills, agents or commands")
	}
	before, listed := overlapOf(s, a, b)
	trial := Trial{Before: before, NearFrom: overlap.NearFrom, ConflictFrom: overlap.ConflictFrom}
	after := trial.Before
	editedA, editedB := reworded(a, first), reworded(b, second)
	trial.FirstText, trial.SecondText = editedA.Trigger(), editedB.Trigger()
	trial.FirstDescription, trial.SecondDescription = editedA.Description, editedB.Description
	trial.FirstWhenToUse, trial.SecondWhenToUse = whenToUse(a, editedA), whenToUse(b, editedB)
	edited := !sameWords(a.Trigger(), editedA.Trigger()) || !sameWords(b.Trigger(), editedB.Trigger())
	if edited {
		if max(len(editedA.Trigger()), len(editedB.Trigger())) > maxTrialText {
			return trial, question.Invalid("a description is longer than the limit of %d KiB", maxTrialText>>10)
		}
		after.Judged, trial.Voided = nil, before.Judged != nil
		after.Score, after.Level = rescore(s, editedA, editedB)
		if after.Level == "" || s.Handoff(a.ID, b.ID) == nil && s.Handoff(b.ID, a.ID) == nil {
			after.Relation, after.Front = "", ""
		} else if after.Relation == model.Wrapper {
			after.Level = model.Near
		}
	}
	trial.Pair = explain(s, after, editedA, editedB)
	if !listed {
		trial.Pair.Dismissal, trial.Pair.JudgeWith = "", ""
	}
	// A lower word score cannot clear a judged conflict, since the judge often finds conflicts that words miss.
	if edited && verdictOf(&before) == model.RuledConflict {
		if after.Level == "" {
			trial.Pair.Advice = nil
		}
		trial.Pair.Advice = slices.Insert(trial.Pair.Advice, 0, Advice{Action: "Have it judged again",
			Text: "Save the wording, then run `" + JudgeCommand(a, b) + "`. A lower score alone does not show that the jobs differ."})
	}
	return trial, nil
}

// sameWords compares texts and ignores white space, since a browser changes the line endings of a text box.
func sameWords(a, b string) bool { return slices.Equal(strings.Fields(a), strings.Fields(b)) }

func reworded(item *model.Item, wording Wording) *model.Item {
	if text := wording.Description; text != nil && wording.WhenToUse == nil {
		if sameWords(*text, item.Trigger()) {
			return item
		}
		wording.WhenToUse = new("")
	}
	edited := *item
	if text := wording.Description; text != nil && !sameWords(*text, item.Description) {
		edited.Description = *text
	}
	if text := wording.WhenToUse; text != nil && !sameWords(*text, item.Fields.WhenToUse) {
		edited.Fields.WhenToUse = strings.TrimSpace(*text)
	}
	return &edited
}

func whenToUse(saved, edited *model.Item) *string {
	if saved.Fields.WhenToUse == "" && edited.Fields.WhenToUse == "" {
		return nil
	}
	return &edited.Fields.WhenToUse
}

// JudgeCommand returns the command that has a pair judged. A repository's own verdicts file covers only pairs within that repository.
func JudgeCommand(a, b *model.Item) string {
	if a.Repo != b.Repo {
		return "skillatlas judge --verdicts FILE SOURCE..."
	}
	return "skillatlas judge --verdicts " + verdicts.File
}

// overlapOf returns a listed pair, or else scores the two now.
func overlapOf(s *index.Snapshot, a, b *model.Item) (o model.Overlap, listed bool) {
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
	o.Score, o.Level = rescore(s, a, b)
	if a.Choosable() && b.Choosable() {
		s.ApplyVerdict(&o)
	}
	return o, false
}

// rescore scores a pair afresh. The level is empty if Claude cannot choose one of the two, since they then do not compete.
func rescore(s *index.Snapshot, a, b *model.Item) (float64, model.Level) {
	score, level := s.Analysis().Rescore(a, b)
	if !a.Choosable() || !b.Choosable() {
		return score, ""
	}
	return score, level
}

func explain(s *index.Snapshot, o model.Overlap, a, b *model.Item) Pair {
	why := s.Analysis().Explain(a, b)
	pair := Pair{
		Overlap: o, Quoted: why.Quoted, Dismissal: dismissalEntry(a, b),
		First:  Side{Ref: a.Ref(), Text: why.A, Only: why.OnlyA, Broad: s.Broad(a.ID)},
		Second: Side{Ref: b.Ref(), Text: why.B, Only: why.OnlyB, Broad: s.Broad(b.ID)},
	}
	if o.Possible() && o.Dismissed == "" {
		pair.JudgeWith = JudgeCommand(a, b)
	}
	if o.Relation == model.Wrapper {
		if o.Front == b.ID {
			a, b = b, a
		}
		pair.Handoff, pair.Advice = s.Handoff(a.ID, b.ID), adviseWrapper(s, a, b)
	} else {
		pair.Advice = advise(s, pair, a, b, why.Boundary)
	}
	return pair
}

// dismissalEntry writes the entry that belongs in the repository of a.
func dismissalEntry(a, b *model.Item) string {
	other := b.Path
	if b.Repo != a.Repo {
		other = b.Repo + ":" + b.Path
	}
	return fmt.Sprintf("version: %d\ndismiss:\n  - a: %s\n    b: %s\n    reason: Both are wanted.\n", config.Version, strconv.Quote(a.Path),
		strconv.Quote(other))
}
