package index

import (
	"cmp"
	"path"
	"slices"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/index/vocab"
)

// Part is a repository, or a project, plugin or collection within one. Every item belongs to exactly one part of its repository.
type Part struct {
	Repo string `json:"repo"`
	// Context and Type are empty for a whole repository.
	Context string             `json:"context,omitempty"`
	Type    model.ContextType  `json:"type,omitempty"`
	Name    string             `json:"name"`
	Items   int                `json:"items"`
	Kinds   map[model.Kind]int `json:"kinds"`
}

// RepoList is one page of the repositories. Those that could not be read come first.
type RepoList struct {
	question.Paging
	Repos []model.Repo `json:"repos"`
}

// Parts lists the projects, plugins and collections of a repository, each with a count of its items. If no repository
// is named, Parts lists the repositories instead.
func (s *Snapshot) Parts(repo string) []Part {
	parts := []Part{}
	if r := s.Repo(repo); r != nil {
		return append(parts, s.partsOfRepo(r.Catalog.Contexts, r.Catalog.Items)...)
	}
	for _, r := range s.Repos {
		if repo == "" {
			part := Part{Repo: r.Name, Name: r.Name, Items: len(s.Repo(r.Name).Catalog.Items), Kinds: map[model.Kind]int{}}
			for _, item := range s.Repo(r.Name).Catalog.Items {
				part.Kinds[item.Kind]++
			}
			parts = append(parts, part)
		}
	}
	return parts
}

// PartOf returns the Context of the part that an item belongs to, which is also the item's value for the search filter "context".
// An item that lies in several places belongs to the one in which it is most certain to load.
func (s *Snapshot) PartOf(item *model.Item) string {
	own := item.Placements[0].Context
	return cmp.Or(s.foldedContexts()[own], own)
}

// PartByContext returns the part that a context stands for, without counts.
func (s *Snapshot) PartByContext(id string) Part {
	c := s.Context(id)
	part := Part{Repo: c.Repo, Context: c.ID, Type: c.Type, Name: c.Name}
	if dir := packageDir(c); dir != c.Dir {
		part.Name = dir
	}
	return part
}

type foldedContextsKey struct{}

// foldedContexts maps the id of each collection that is kept for other assistants, such as .agents, to the id of the context that
// stands for its package. That is the package's project or, if there is none, one of the package's collections.
func (s *Snapshot) foldedContexts() map[string]string {
	return Derived(s, foldedContextsKey{}, func() map[string]string {
		packages, folded := map[[2]string]*model.Context{}, map[string]string{}
		for _, c := range s.Contexts {
			key := [2]string{c.Repo, packageDir(c)}
			known := packages[key]
			if c.Type == model.ProjectContext || c.Type == model.CollectionContext &&
				(known == nil || known.Type == model.CollectionContext && c.Dir == key[1]) {
				packages[key] = c
			}
		}
		isForClaude := func(m model.Member) bool { return !m.Item.ForOthers() }
		for _, c := range s.Contexts {
			if c.Type == model.CollectionContext && (packageDir(c) != c.Dir || !slices.ContainsFunc(c.Members, isForClaude)) {
				folded[c.ID] = packages[[2]string{c.Repo, packageDir(c)}].ID
			}
		}
		return folded
	})
}

// packageDir returns a context's folder or, if that is another assistant's own folder, the folder above it.
func packageDir(c *model.Context) string {
	if c.Type == model.CollectionContext && vocab.IsAssistantFolder(path.Base(c.Dir)) {
		return path.Dir(c.Dir)
	}
	return c.Dir
}

func (s *Snapshot) partsOfRepo(contexts []*model.Context, items []*model.Item) (parts []Part) {
	kinds, totals, namesakes := map[string]map[model.Kind]int{}, map[string]int{}, map[[2]string]int{}
	for _, context := range contexts {
		kinds[context.ID] = map[model.Kind]int{}
		namesakes[[2]string{string(context.Type), context.Name}]++
	}
	for _, item := range items {
		id := s.PartOf(item)
		kinds[id][item.Kind]++
		totals[id]++
	}
	for _, c := range contexts {
		part := s.PartByContext(c.ID)
		part.Items, part.Kinds = totals[c.ID], kinds[c.ID]
		if c.Dir != "." && namesakes[[2]string{string(c.Type), c.Name}] > 1 {
			part.Name += " (" + c.Dir + "/)"
		}
		if part.Items == 0 && c.Type == model.CollectionContext {
			continue
		}
		parts = append(parts, part)
	}
	return parts
}

// ListRepos returns one page of the repositories. Those that could not be read come first.
func (s *Snapshot) ListRepos(window question.Page) (list RepoList) {
	failed, sound := question.Partition(s.Repos, func(r model.Repo) bool { return r.Error != "" })
	list.Repos, list.Paging = question.Cut(append(failed, sound...), window)
	return list
}
