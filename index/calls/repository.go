package calls

import (
	"strings"
	"sync"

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
	// remedies says how to bring in each enabled plugin that is not among the sources, by its name in lower case.
	remedies map[string]string
	// skillOfFile returns the skill that holds each supporting file, by the file's path.
	skillOfFile func() map[string]*model.Item
}

func newRepository(items []*model.Item, contexts []*model.Context) *repository {
	r := &repository{
		Directory: resolve.NewDirectory(items, contexts), names: &nameTable{spaces: make(map[string]resolve.Namespaces, len(items))},
		byID: make(map[string]*model.Item, len(items)), hooksOf: map[string][]*model.Item{}, remedies: map[string]string{},
		skillOfFile: sync.OnceValue(func() map[string]*model.Item { return skillsByFile(items) }),
	}
	for _, context := range contexts {
		for _, absent := range context.Absent {
			for _, plugin := range absent.Plugins {
				name, _, _ := strings.Cut(plugin, "@")
				r.remedies[strings.ToLower(name)] = absent.Remedy()
			}
		}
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
