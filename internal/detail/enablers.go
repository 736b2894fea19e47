package detail

import (
	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
)

// EnabledBy lists the topmost project of each repository that enables a plugin, or the plugin of an item.
func EnabledBy(s *index.Snapshot, id string) []*model.Context {
	type key struct{}
	return index.Derived(s, key{}, func() map[string][]*model.Context {
		found, seen := map[string][]*model.Context{}, map[*model.Context]bool{}
		for _, context := range s.Contexts {
			for part := context; context.Type == model.ProjectContext && part != nil && !seen[part]; part = part.Inherited {
				seen[part] = true
				for _, member := range part.Members {
					known := found[member.Item.ID]
					if member.Plugin != "" && (len(known) == 0 || known[len(known)-1].Repo != context.Repo) {
						found[member.Item.ID] = append(known, context)
					}
				}
			}
		}
		return found
	})[id]
}
