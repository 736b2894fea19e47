package calls

import (
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/resolve"
)

// These are short names for the namespaces that a call can refer to.
const (
	agents     = resolve.Agents
	skills     = resolve.Skills
	servers    = resolve.Servers
	plugins    = resolve.Plugins
	agentFiles = resolve.AgentFiles
	callables  = agents | skills
)

// repository holds the lookups that are needed to find the edges of one repository.
type repository struct {
	*resolve.Directory
	names   *nameTable
	byID    map[string]*model.Item
	hooksOf map[string][]*model.Item // by the id of the item whose frontmatter declares them
}

func newRepository(items []*model.Item, contexts []*model.Context) *repository {
	r := &repository{
		Directory: resolve.NewDirectory(items, contexts), names: &nameTable{spaces: make(map[string]resolve.Namespaces, len(items))},
		byID: make(map[string]*model.Item, len(items)), hooksOf: map[string][]*model.Item{},
	}
	for _, claim := range r.All() {
		if claim.Namespace == agentFiles {
			r.names.add(claim.Folded, agents)
		} else if claim.Namespace&callables != 0 && claim.Callable() {
			r.names.add(claim.Folded, claim.Namespace)
		}
	}
	for _, item := range items {
		r.byID[item.ID] = item
		if item.Handler != nil && item.Handler.Owner != "" {
			r.hooksOf[item.Handler.Owner] = append(r.hooksOf[item.Handler.Owner], item)
		}
	}
	return r
}
