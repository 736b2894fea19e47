package install

import (
	"cmp"
	"slices"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/detail"
)

// maxNeeds bounds the walk in a repository where everything calls everything.
const maxNeeds = 50

// Need is something that an item calls, preloads or uses, itself or through another.
type Need struct {
	Name string         `json:"name"`
	Type model.EdgeType `json:"type"`
	// Item is nil for what is not among the sources, or is personal.
	Item *model.Ref `json:"item,omitempty"`
	// Through names the item that needs it, if that is not the first one.
	Through string `json:"through,omitempty"`
}

// needs lists an item's dependencies, the nearest first. If whole is set, its whole plugin is installed, so the plugin's items
// are left out.
func needs(s *index.Snapshot, item *model.Item, whole bool) []Need {
	var found []Need
	seen := map[string]bool{item.ID: true}
	for queue := []*model.Item{item}; len(queue) > 0 && len(seen) <= maxNeeds; queue = queue[1:] {
		detail, _ := detail.Of(s, queue[0].ID) // the id is the snapshot's own
		for _, edge := range detail.Out {
			key := cmp.Or(edge.To, edge.Target)
			if seen[key] || edge.State == model.Builtin || !edge.Type.Call() && (edge.Type != model.Uses || item.Kind == model.Plugin) {
				continue
			}
			seen[key] = true
			need := Need{Name: edge.Target, Type: edge.Type}
			if queue[0] != item {
				need.Through = queue[0].Name
			}
			if other := s.Item(edge.To); other != nil && !s.Repo(other.Repo).Personal {
				need.Name, need.Item, queue = other.Name, edge.Other, append(queue, other)
				if whole && samePlugin(item, other) {
					continue
				}
			}
			found = append(found, need)
		}
	}
	return found
}

func samePlugin(a, b *model.Item) bool {
	return slices.ContainsFunc(a.Placements, func(x model.Placement) bool {
		return x.Plugin != "" && slices.ContainsFunc(b.Placements, func(y model.Placement) bool { return x.Context == y.Context })
	})
}
