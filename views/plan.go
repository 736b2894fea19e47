package views

import (
	"fmt"
	"hash/fnv"
	"slices"

	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/internal/plan"
	"github.com/skillatlas/skillatlas/views/link"
)

// PlanData holds one page of the plan's recommended actions, and a function to look up the items that the actions refer to.
type PlanData struct {
	plan.Listing
	Item func(id string) *model.Item
}

// How many entries of an action's lists are visible at first, and how many more the reader can expand.
const (
	evidenceInView = 2
	namesInView    = 4
	entriesFolded  = 100
)

var actionTypeNames = map[plan.Type]string{
	plan.Fix: "Fix", plan.Merge: "Merge duplicates", plan.Reconcile: "Update copies",
	plan.Boundary: "Reword descriptions", plan.Shorten: "Shorten descriptions", plan.Retire: "Remove unused items",
}

// typeChoices returns the options of the filter by action type, in a fixed order that does not depend on the counts.
func (p PlanData) typeChoices(f Frame) (all []choice) {
	for _, of := range plan.Types() {
		all = append(all, f.choice("type", string(of), actionTypeNames[of], countOf(p.Types, string(of))))
	}
	return all
}

// hasOwners reports whether some action has an owner. If none has, the page does not speak of owners.
func (p PlanData) hasOwners() bool {
	return slices.ContainsFunc(p.Owners, func(owner question.Count) bool { return owner.Value != plan.Unowned })
}

func ownerName(owner string) string { return display.Either(owner == plan.Unowned, "No owner", owner) }

func planDownload(f Frame, format string) string {
	return link.To(link.PlanAPI, "format", format, "type", f.get("type"), "owner", f.get("owner"), "repo", f.get("repo"))
}

// actionAnchor returns the HTML id of an action. It does not depend on the rank, so an expanded action stays expanded when an earlier one
// leaves the list.
func actionAnchor(a plan.Action) string {
	sum := fnv.New64a()
	_, _ = fmt.Fprint(sum, a.Message, a.Repos, a.Items, first(a.Evidence, 1))
	return fmt.Sprintf("action-%x", sum.Sum64())
}

// actionAddress links to an action of the overview. The plan's own actions on copies differ from those, since it knows the history.
func actionAddress(a plan.Action) string {
	if a.Type == plan.Reconcile {
		return link.To(link.PlanPage, "type", string(a.Type))
	}
	return link.PlanPage + "#" + actionAnchor(a)
}

// fold splits a list into the visible entries, the collapsed entries and the number left out. It never collapses just one entry.
func fold[T any](list []T, inView int) (shown, folded []T, left int) {
	if len(list) <= inView+1 {
		return list, nil, 0
	}
	folded = first(list[inView:], entriesFolded)
	return list[:inView], folded, len(list) - inView - len(folded)
}

// actionReason returns the explanation to show above an action's list of evidence. The result is "" if the explanation would only repeat
// one of several different lines in that list.
func actionReason(a plan.Action) string {
	says := func(e plan.Evidence) bool { return e.Text == a.Why }
	if slices.ContainsFunc(a.Evidence, says) && slices.ContainsFunc(a.Evidence, func(e plan.Evidence) bool { return !says(e) }) {
		return ""
	}
	return a.Why
}

// sideBySide returns the link to the page that compares the two items of a line of evidence.
func sideBySide(of plan.Type, e plan.Evidence) (label, address string) {
	switch {
	case e.Family != "":
		return "See the differences", link.To(link.Family(e.Family), "from", e.Item, "to", e.Other)
	case of == plan.Boundary:
		return "Settle it", link.Pair(e.Item, e.Other)
	}
	return "Compare", link.Compare(e.Other, e.Item)
}

// omissionLink returns the link to the page that tells more of something that the plan leaves out, if there is one.
func omissionLink(f Frame, subject plan.Subject) (label, address string) {
	switch subject {
	case plan.UnreadSources:
		return "See the sources", link.SourcesPage
	case plan.UnreadFiles:
		return "See which", link.To(link.UnreadPage, "repo", f.get("repo"))
	case plan.PossibleConflicts:
		return "See the overlaps", link.To(link.OverlapsPage, "repo", f.get("repo"))
	case plan.Notes:
		return "See the findings", link.To(link.HealthPage, "repo", f.get("repo"))
	case plan.Use:
		return "See how", link.UsagePage
	}
	return "", ""
}
