package plan

import (
	"fmt"
	"slices"

	"github.com/skillatlas/skillatlas/index/model"
)

// planRetirements adds an action for each plugin that was not used at all, and for each other unused item.
func (p *planner) planRetirements() {
	if p.Usage() == nil {
		return
	}
	loading := slices.DeleteFunc(slices.Clone(p.Items), func(item *model.Item) bool {
		return !item.Kind.Callable() || !item.Status.Usable() || item.Status == model.Library || item.Aside != "" ||
			p.leaving[item] || p.staying[item]
	})
	for _, group := range groupBy(loading, func(item *model.Item) [3]string { return [3]string{item.Repo, item.Root, item.Plugin} }) {
		unused := slices.DeleteFunc(slices.Clone(group), func(item *model.Item) bool { return !p.Use(item.ID).Unused })
		if plugin := group[0].Plugin; plugin != "" && len(unused) == len(group) && len(group) > 1 {
			p.retire(unused, fmt.Sprintf("%s of the plugin %s", labels(unused), plugin))
			continue
		}
		for _, item := range unused {
			p.retire([]*model.Item{item}, label(item))
		}
	}
}

func (p *planner) retire(items []*model.Item, what string) {
	why := ", and no extension that was used calls it. Ask first whether it serves a rare occasion."
	if len(items) > 1 {
		why = ", and no extension that was used calls them. Ask first whether they serve a rare occasion."
	}
	action := Action{Type: Retire, Message: "Remove " + what + ": no use is recorded.", Why: "Not used " + p.Usage().Period() + why}
	for _, item := range items {
		p.leaving[item], action.TokensSaved = true, action.TokensSaved+entryTokens(item)
		action.Evidence = append(action.Evidence, evidenceAt(item, item.Line, "The records hold no use of %s.", item.Name))
	}
	action.removes = items
	p.add(action, worthOfUnused, items, items)
}
