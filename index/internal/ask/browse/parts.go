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
	if r := s.Repo(repo); r != nil {
		return append(parts, partsOf(r.Catalog.Contexts)...)
	}
	for _, r := range s.Repos {
		if repo == "" {
			part := model.Part{Repo: r.Name, Name: r.Name, Items: len(s.Repo(r.Name).Catalog.Items), Kinds: map[model.Kind]int{}}
			for _, item := range s.Repo(r.Name).Catalog.Items {
				part.Kinds[item.Kind]++
			}
			parts = append(parts, part)
		}
	}
	return parts
}

func partsOf(contexts []*model.Context) (parts []model.Part) {
	namesakes := map[[2]string]int{}
	for _, context := range contexts {
		namesakes[[2]string{string(context.Type), context.Name}]++
	}
	for _, context := range contexts {
		part := model.Part{Repo: context.Repo, Context: context.ID, Type: context.Type, Name: context.Name, Kinds: map[model.Kind]int{}}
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

// Repos returns the repositories, those in trouble first.
func Repos(s *snapshot.Snapshot, window model.Window) (list model.RepoList) {
	failed, sound := ask.Partition(s.Repos, func(r model.Repo) bool { return r.Error != "" })
	list.Repos, list.Paging = model.Cut(append(failed, sound...), window)
	return list
}
