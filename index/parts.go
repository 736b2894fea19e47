package index

import (
	"slices"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
)

// Part is a repository, or a project, plugin or collection within one.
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
		return append(parts, summarizeContextsAsParts(r.Catalog.Contexts)...)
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

func summarizeContextsAsParts(contexts []*model.Context) (parts []Part) {
	namesakes := map[[2]string]int{}
	for _, context := range contexts {
		namesakes[[2]string{string(context.Type), context.Name}]++
	}
	for _, context := range contexts {
		part := Part{Repo: context.Repo, Context: context.ID, Type: context.Type, Name: context.Name, Kinds: map[model.Kind]int{}}
		if context.Dir != "." && namesakes[[2]string{string(context.Type), context.Name}] > 1 {
			part.Name += " (" + context.Dir + "/)"
		}
		for i := range context.Members {
			item := context.Members[i].Item
			if slices.ContainsFunc(item.Placements, func(p model.Placement) bool { return p.Context == context.ID }) {
				part.Items++
				part.Kinds[item.Kind]++
			}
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
