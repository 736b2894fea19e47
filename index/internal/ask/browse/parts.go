package browse

import (
	"slices"

	"github.com/skillatlas/skillatlas/index/internal/ask"
	"github.com/skillatlas/skillatlas/index/internal/snapshot"
	"github.com/skillatlas/skillatlas/index/model"
)

// Parts lists the projects, plugins and collections of a repository, each with
// its own items counted. With no repository named, it lists the repositories.
func Parts(s *snapshot.Snapshot, repo string) []model.Part {
	parts := []model.Part{}
	count := func(part *model.Part, item *model.Item) {
		part.Items++
		part.Kinds[item.Kind]++
	}
	for _, r := range s.Repos {
		catalog := s.Repo(r.Name).Catalog
		if repo == "" {
			part := model.Part{Repo: r.Name, Name: r.Name, Kinds: map[model.Kind]int{}}
			for _, item := range catalog.Items {
				count(&part, item)
			}
			parts = append(parts, part)
		}
		for _, context := range catalog.Contexts {
			if repo != r.Name {
				break
			}
			part := model.Part{Repo: r.Name, Context: context.ID, Type: context.Type, Name: context.Name, Kinds: map[model.Kind]int{}}
			namesake := func(other *model.Context) bool {
				return other != context && other.Type == context.Type && other.Name == context.Name
			}
			if context.Dir != "." && slices.ContainsFunc(catalog.Contexts, namesake) {
				part.Name += " (" + context.Dir + "/)"
			}
			for _, member := range context.Members {
				if slices.ContainsFunc(member.Item.Placements, func(p model.Placement) bool { return p.Context == context.ID }) {
					count(&part, member.Item)
				}
			}
			parts = append(parts, part)
		}
	}
	return parts
}

// Repos returns the repositories, those in trouble first.
func Repos(s *snapshot.Snapshot, window model.Window) (list model.RepoList) {
	failed, sound := ask.Partition(s.Repos, func(r model.Repo) bool { return r.Error != "" })
	list.Repos, list.Paging = model.Cut(append(failed, sound...), window)
	return list
}
