package overlap

import (
	"slices"

	"github.com/skillatlas/skillatlas/index/model"
)

// areForDifferentAssistants reports whether two items cannot compete because they are meant for different coding
// assistants: no assistant reads both items, or one item is a port of the other to another assistant.
func areForDifferentAssistants(a, b *model.Item) bool {
	placed := func(it *model.Item) bool { return it.Status != model.Library || it.ForOthers() }
	if !a.ForOthers() && !b.ForOthers() || !placed(a) || !placed(b) {
		return false
	}
	return a.Repo == b.Repo && lowerCaseBareName(a) == lowerCaseBareName(b) || !slices.ContainsFunc(a.Assistants, b.ReadBy)
}

// joinAssistantVersions treats items as copies of each other if one project offers them under the same name to
// different coding assistants, however much their texts differ.
func joinAssistantVersions(entries []*weightedItem, join func(i, j int)) {
	type key struct {
		repo, root, name string
		kind             model.Kind
	}
	first := map[key]int{}
	for i, e := range entries {
		for _, reading := range e.item.Readings {
			k := key{e.item.Repo, reading.Root, e.item.Name, e.item.Kind}
			if j, seen := first[k]; !seen {
				first[k] = i
			} else if e.item.ForOthers() || entries[j].item.ForOthers() {
				join(i, j)
			}
		}
	}
}
