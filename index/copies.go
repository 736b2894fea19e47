package index

import (
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/overlap"
)

// CopiesOf returns the group of copies that a search shows as one result together with an item, or nil if the item has no copies.
// All members of a group get the same pointer.
func (s *Snapshot) CopiesOf(id string) *model.Family {
	type key struct{}
	return Derived(s, key{}, func() map[string]*model.Family { return overlap.CopyGroups(s.Families, s.Item) })[id]
}
