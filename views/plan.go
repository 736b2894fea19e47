package views

import (
	"fmt"
	"hash/fnv"
	"slices"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/plan"
	"github.com/skillatlas/skillatlas/views/link"
)

// PlanData is a page of the plan, with a way to look up the items that it names.
type PlanData struct {
	plan.Listing
	Item func(id string) *model.Item
}

// How much of an action's lists is in view, and how much more can be unfolded.
const (
	evidenceInView = 2
	namesInView    = 4
	entriesFolded  = 100
)

var actionTypeNames = map[plan.Type]string{
	plan.Fix: "Fix", plan.Merge: "Merge duplicates", plan.Reconcile: "Reconcile copies",
	plan.Boundary: "Draw a boundary", plan.Shorten: "Shorten", plan.Retire: "Retire",
}

// typeChoices keeps the types in one order, whatever their counts.
func (p PlanData) typeChoices(f Frame) (all []choice) {
	for _, of := range plan.Types() {
		all = append(all, f.choice("type", string(of), actionTypeNames[of], countOf(p.Types, string(of))))
	}
	return all
}

func ownerName(owner string) string { return either(owner == plan.Unowned, "No owner", owner) }

func planDownload(f Frame, format string) string {
	return link.To(link.PlanAPI, "format", format, "type", f.get("type"), "owner", f.get("owner"), "repo", f.get("repo"))
}

// actionAnchor does not depend on the rank, so that what is unfolded stays so when an earlier action is done.
func actionAnchor(a plan.Action) string {
	sum := fnv.New64a()
	_, _ = fmt.Fprint(sum, a.Message, a.Repos, a.Items, first(a.Evidence, 1))
	return fmt.Sprintf("action-%x", sum.Sum64())
}

// fold parts a list into what is in view, what can be unfolded, and the number left out. It never folds a single entry.
func fold[T any](list []T, inView int) (shown, folded []T, left int) {
	if len(list) <= inView+1 {
		return list, nil, 0
	}
	folded = first(list[inView:], entriesFolded)
	return list[:inView], folded, len(list) - inView - len(folded)
}

// actionReason is empty where the reason is only the first of several different lines of evidence.
func actionReason(a plan.Action) string {
	says := func(e plan.Evidence) bool { return e.Text == a.Why }
	if slices.ContainsFunc(a.Evidence, says) && slices.ContainsFunc(a.Evidence, func(e plan.Evidence) bool { return !says(e) }) {
		return ""
	}
	return a.Why
}

// sideBySide leads to the page that sets a line's item against the other one.
func sideBySide(of plan.Type, e plan.Evidence) (label, address string) {
	switch {
	case e.Family != "":
		return "See the differences", link.To(link.Family(e.Family), "from", e.Item, "to", e.Other)
	case of == plan.Boundary:
		return "Settle it", link.Pair(e.Item, e.Other)
	}
	return "Compare", link.Compare(e.Other, e.Item)
}
