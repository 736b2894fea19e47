package install

import (
	"cmp"
	"slices"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
)

// maxNeeds limits the number of dependencies that are listed, since in some repositories every item calls every other item.
const maxNeeds = 50

// Need is a dependency of an item: something that the item calls, preloads or uses, directly or indirectly.
type Need struct {
	Name string         `json:"name"`
	Type model.EdgeType `json:"type"`
	// Item is the item that is needed. It is nil if that item was not indexed, or is in the user's home folder.
	Item *model.Ref `json:"item,omitempty"`
	// Through is set for an indirect dependency, and names the intermediate item that has the dependency.
	Through string `json:"through,omitempty"`
	// Remedy is set for an item of a plugin that is not among the sources, and says which source to add.
	Remedy string `json:"remedy,omitempty"`
}

// findDependencies lists an item's dependencies, the nearest first. If whole is true, the item's entire plugin is being installed, so
// dependencies inside that plugin are left out.
func findDependencies(s *index.Snapshot, item *model.Item, whole bool) []Need {
	var found []Need
	seen := map[string]bool{item.ID: true}
	for queue := []*model.Item{item}; len(queue) > 0 && len(seen) <= maxNeeds; queue = queue[1:] {
		for _, edge := range s.Graph().Out(queue[0].ID) {
			key := cmp.Or(edge.To, edge.Target)
			if seen[key] || edge.State == model.Builtin || !edge.Type.Call() && (edge.Type != model.Uses || item.Kind == model.Plugin) {
				continue
			}
			seen[key] = true
			need := Need{Name: edge.Target, Type: edge.Type}
			if edge.State == model.External {
				need.Remedy = edge.Reason
			}
			if queue[0] != item {
				need.Through = queue[0].Name
			}
			if other := s.Item(edge.To); other != nil && !s.Repo(other.Repo).Personal {
				need.Name, need.Item, queue = other.Name, s.Ref(edge.To), append(queue, other)
				if whole && areInSamePlugin(item, other) {
					continue
				}
			}
			found = append(found, need)
		}
	}
	return found
}

func areInSamePlugin(a, b *model.Item) bool {
	return slices.ContainsFunc(a.Placements, func(x model.Placement) bool {
		return x.Plugin != "" && slices.ContainsFunc(b.Placements, func(y model.Placement) bool { return x.Context == y.Context })
	})
}
