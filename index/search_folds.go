package index

import (
	"cmp"

	"github.com/skillatlas/skillatlas/index/model"
)

// foldOf returns the copies that make one hit with an item: its family, or a part of it.
func foldOf(s *Snapshot, id string) *model.Family {
	type key struct{}
	parts := Derived(s, key{}, func() map[string]*model.Family {
		parts := map[string]*model.Family{}
		for i := range s.Families {
			splitByPlugin(s, &s.Families[i], parts)
		}
		return parts
	})
	return cmp.Or(parts[id], s.FamilyOf(id))
}

// splitByPlugin parts a family whose plugins describe it differently: those
// have adapted one text to different jobs, and someone may want any of them.
// Other copies go with the plugin whose description they have, or else with the first.
func splitByPlugin(s *Snapshot, family *model.Family, parts map[string]*model.Family) {
	byPlugin, byDescription := map[string]*model.Family{}, map[string]*model.Family{}
	var first *model.Family
	for _, id := range family.Members {
		if item := s.Item(id); item.Plugin != "" && byPlugin[item.Plugin] == nil {
			part := cmp.Or(byDescription[item.Description], &model.Family{ID: family.ID})
			byPlugin[item.Plugin], byDescription[item.Description], first = part, part, cmp.Or(first, part)
		}
	}
	if len(byDescription) < 2 {
		return
	}
	for _, id := range family.Members {
		item := s.Item(id)
		parts[id] = cmp.Or(byPlugin[item.Plugin], byDescription[item.Description], first)
		parts[id].Members = append(parts[id].Members, id)
	}
}
