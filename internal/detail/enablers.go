package detail

import (
	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
)

// enablingContextsByItemID maps the id of each enabled plugin, and of each item in such a plugin, to the first context in each repository
// that loads the plugin.
func enablingContextsByItemID(s *index.Snapshot) map[string][]*model.Context {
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
	})
}
