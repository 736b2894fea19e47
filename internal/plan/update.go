package plan

import (
	"fmt"

	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/copies"
)

// planUpdates adds an action for each place whose copies lack changes that their upstream has made.
func (p *planner) planUpdates() {
	var stale []copies.Origin
	for _, lineage := range copies.Lineages(p.Snapshot, "") {
		p.upstreams[lineage.Upstream] = true
		for _, origin := range lineage.Copies {
			item := origin.Copy
			if origin.State != copies.Behind && len(origin.Lacks) == 0 {
				continue
			}
			p.stale[item] = true
			// A copy beside its upstream that no assistant reads is a sample or a translation.
			isSample := item.Status == model.Library && len(item.Assistants) == 0 && item.Repo == origin.Upstream.Repo
			if item.Kind.Callable() && item.Aside == "" && item.Status.Usable() && !p.leaving[item] && !isSample {
				stale = append(stale, origin)
			}
		}
	}
	for _, group := range groupBy(stale, func(o copies.Origin) [2]place { return [2]place{homePlace(o.Copy), homePlace(o.Upstream)} }) {
		p.update(group)
	}
}

func (p *planner) update(group []copies.Origin) {
	action := Action{Type: Reconcile, Why: "The original has changed since the copy was made. An update keeps the edits of the copy."}
	var items []*model.Item
	for _, origin := range group {
		evidence := evidenceAt(origin.Copy, origin.Copy.BodyLine, "%s", whatItLacks(origin))
		evidence.Other, evidence.Update = origin.Upstream.ID, true
		action.Evidence, items = append(action.Evidence, evidence), append(items, origin.Copy)
	}
	here, there := items[0].Repo, group[0].Upstream.Repo
	if here == there {
		here, there = homeOf(items[0]), homeOf(group[0].Upstream)
	}
	action.Message = fmt.Sprintf("Update %s in %s from %s in %s.",
		labels(items), here, display.Either(len(items) > 1, "their originals", "its original"), there)
	p.add(action, worthOfDrift, items, nil)
}

func whatItLacks(o copies.Origin) string {
	if len(o.Lacks) == 0 {
		return o.Reason
	}
	return fmt.Sprintf("It %s %s of %s/%s%s.", display.Either(o.Estimated, "seems to lack", "lacks"), display.Counted(len(o.Lacks), "commit"),
		o.Upstream.Repo, o.Upstream.Path, display.Either(o.State == copies.Edited, ", and has edits of its own", ""))
}
