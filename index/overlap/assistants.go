package overlap

import (
	"slices"

	"github.com/skillatlas/skillatlas/index/model"
)

// forDifferentAssistants reports whether two items cannot compete because they are meant for different assistants.
// That is so if no assistant reads both, or if one is the other's version for another assistant.
func forDifferentAssistants(a, b *model.Item) bool {
	placed := func(it *model.Item) bool { return it.Status != model.Library || it.ForOthers() }
	if !a.ForOthers() && !b.ForOthers() || !placed(a) || !placed(b) {
		return false
	}
	return a.Repo == b.Repo && baseName(a) == baseName(b) || !slices.ContainsFunc(a.Assistants, b.ReadBy)
}

// joinAssistantVersions puts into one family the items that one folder offers to different assistants
// under the same name, however much their texts differ.
func joinAssistantVersions(entries []*entry, join func(i, j int)) {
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
