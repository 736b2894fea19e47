package overlap

import (
	"slices"

	"github.com/skillatlas/skillatlas/index/model"
)

// apart reports whether two items are kept for different assistants: no one
// reads both, or one is the other carried over into another assistant's form.
func apart(a, b *model.Item) bool {
	placed := func(it *model.Item) bool { return it.Status != model.Library || it.ForOthers() }
	if !a.ForOthers() && !b.ForOthers() || !placed(a) || !placed(b) {
		return false
	}
	return a.Repo == b.Repo && baseName(a) == baseName(b) || !slices.ContainsFunc(a.Assistants, b.ReadBy)
}

// joinPorts joins the items that one folder offers to its assistants under one name, however far their texts have drifted.
func joinPorts(entries []*entry, join func(i, j int)) {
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
