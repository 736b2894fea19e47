package rivals

import (
	"fmt"
	"path"
	"slices"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/index/verdicts"
)

// Advice is one suggestion for resolving an overlap between two descriptions. Backticks in the text mark code.
type Advice struct {
	Action string `json:"action"`
	Text   string `json:"text"`
	// Manual and Reword hold the id of the item that a patch can make manual or reword. Merge is set if a patch can merge the two.
	Manual string `json:"manual,omitempty"`
	Reword string `json:"reword,omitempty"`
	Merge  bool   `json:"merge,omitempty"`
}

// mergeFrom is the overlap score at which two descriptions are so similar that merging the items is suggested.
const mergeFrom = 0.7

// suggestOverlapFixes lists the ways to resolve an overlap, the best first. named is true if one description names the other item or rules
// out its job.
func suggestOverlapFixes(s *index.Snapshot, pair Pair, a, b *model.Item, named bool) []Advice {
	merge := []Advice{{Action: "Merge them", Merge: a.Repo == b.Repo,
		Text: fmt.Sprintf("If they do one job, keep one of %s, and move into it what only the other knows.", bothNames(a, b))}}
	boundary := []Advice{{Action: "State the boundary", Text: adviceToNarrowDescription(pair)}}
	var manual []Advice
	if item := pickItemToMakeManualOnly(s, a, b); item != nil {
		manual = []Advice{{
			Action: "Make one manual", Manual: item.ID,
			Text: fmt.Sprintf("With `disable-model-invocation: true`, `%s` runs only when someone types its name.", item.Name),
		}}
	}
	switch {
	case lacksDescription(a) || lacksDescription(b):
		return []Advice{{Action: "Write a description", Text: "An empty one settles nothing. " +
			"Claude Code uses the first line of the body for a skill or command without one, and does not load such an agent."}}
	case !a.Choosable() || !b.Choosable():
		return []Advice{{Action: "Settled", Text: "Claude cannot choose one of the two by itself, so they do not compete."}}
	case len(pair.Misroutes) > 0:
		first := pair.Misroutes[0]
		return slices.Concat([]Advice{
			{Action: "State the boundary", Text: boundarySentence(s.Item(first.Got).Name, s.Item(first.Expected).Name)},
			{Action: "Test again", Text: "Once the wording is saved, run `" + verdicts.RouteCommand + "`."},
			{Action: "Change the test", Text: fmt.Sprintf("If `%s` may answer too, let the test expect it.", s.Item(first.Got).Name)},
		}, manual)
	case pair.Level == "":
		return []Advice{{Action: "Probably nothing", Text: "The two share too few words to look like rivals. That is an estimate."}}
	case pair.Judged != nil && pair.Level != model.Conflict:
		return []Advice{{Action: "Leave them", Text: "The judge found that their main jobs differ."}}
	case pair.Judged != nil && pair.Judged.Fix != "":
		if pair.Judged.FixFor == b.ID {
			a = b
		}
		reword := []Advice{{Action: "Reword one", Reword: a.ID,
			Text: fmt.Sprintf("The judge proposes a new description for `%s`.", a.Name)}}
		return slices.Concat(reword, merge, manual)
	case named && pair.Level == model.Near:
		leave := []Advice{{Action: "Leave them",
			Text: "One description already names the other, or rules out its job. Dismiss the pair if that is enough."}}
		return slices.Concat(leave, merge, manual)
	case named: // The boundary is stated, and the pair still conflicts.
		return slices.Concat(manual, merge, boundary)
	case pair.Score >= mergeFrom:
		return slices.Concat(merge, boundary, manual)
	}
	return slices.Concat(boundary, merge, manual)
}

// bothNames names two items. If they share their name, it tells them apart by kind, or else by file.
func bothNames(a, b *model.Item) string {
	switch {
	case a.Name != b.Name:
		return fmt.Sprintf("`%s` and `%s`", a.Name, b.Name)
	case a.Kind != b.Kind:
		return fmt.Sprintf("the %s and the %s named `%s`", a.Kind, b.Kind, a.Name)
	}
	return fmt.Sprintf("`%s` and `%s`", path.Join(a.Repo, a.Path), path.Join(b.Repo, b.Path))
}

func adviceToNarrowDescription(pair Pair) string {
	wider, narrower := pair.First, pair.Second
	if narrower.Broad > wider.Broad || narrower.Broad == wider.Broad && len(wider.Only) > len(narrower.Only) {
		wider, narrower = narrower, wider
	}
	if wider.Name == narrower.Name {
		return fmt.Sprintf("Both are named `%s`. Rename one, and say in its description where its job ends.", wider.Name)
	}
	return boundarySentence(wider.Name, narrower.Name)
}

func boundarySentence(wider, narrower string) string {
	return fmt.Sprintf("Add a sentence such as “Not for …; use %s” to the description of `%s`.", narrower, wider)
}

// pickItemToMakeManualOnly picks the item that could best be made manual, so that only the user starts it. It prefers a command to a skill.
func pickItemToMakeManualOnly(s *index.Snapshot, a, b *model.Item) *model.Item {
	for _, kind := range []model.Kind{model.Command, model.Skill} {
		for _, item := range []*model.Item{b, a} {
			if item.Kind == kind && canDisableModelInvocation(s, item) {
				return item
			}
		}
	}
	return nil
}

// canDisableModelInvocation reports whether disable-model-invocation can be set on an item. An agent has no such setting, and it would
// break an item that others call or that is hidden from the slash menu.
func canDisableModelInvocation(s *index.Snapshot, item *model.Item) bool {
	return item.Kind != model.Agent && !item.Fields.HiddenFromMenu && question.CountCalls(s.Graph().In(item.ID)) == 0
}

// suggestWrapperFixes suggests fixes for a pair in which the item front is only a wrapper that calls the item core. It never suggests
// merging the items, or disabling model invocation of core, which would block the wrapper's call.
func suggestWrapperFixes(s *index.Snapshot, front, core *model.Item) []Advice {
	if s.Handoff(front.ID, core.ID) == nil { // Only a judge calls this a wrapper, so the direction is unknown.
		return []Advice{{Action: "Leave them", Text: "The judge found that either choice leads to the same work."}}
	}
	advice := []Advice{
		{Action: "Shorten one description", Text: fmt.Sprintf(
			"`%s` hands its work to `%s`, so every session loads two descriptions of one job. "+
				"Keep the one that Claude should pick, and cut the other to a line.", front.Name, core.Name)},
		{Action: "Leave them", Text: "Either choice leads to the same work. The only cost is the second description."},
	}
	if canDisableModelInvocation(s, front) {
		advice = slices.Insert(advice, 0, Advice{Action: "Make the wrapper manual", Manual: front.ID, Text: fmt.Sprintf(
			"Every session loads two descriptions of one job. With `disable-model-invocation: true`, `%s` runs only when someone "+
				"types its name, and Claude can still pick `%s`.", front.Name, core.Name)})
	}
	return advice
}
