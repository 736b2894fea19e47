package pages

import (
	"context"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/lint"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/health"
	"github.com/skillatlas/skillatlas/views/link"
)

// lister returns every address that one route has in a snapshot, such as one for each item.
type lister func(*index.Snapshot) []string

func each[T any](all []T, address func(T) string) []string {
	addresses := make([]string, len(all))
	for i, one := range all {
		addresses[i] = address(one)
	}
	return addresses
}

func eachItem(route string) lister {
	return func(s *index.Snapshot) []string {
		return each(s.Items, func(item *model.Item) string { return link.Fill(route, item.ID) })
	}
}

func eachSkill(s *index.Snapshot) (addresses []string) {
	for _, item := range s.Items {
		if item.Kind == model.Skill {
			addresses = append(addresses, link.Anatomy(item.ID))
		}
	}
	return addresses
}

func eachFile(s *index.Snapshot) (addresses []string) {
	for _, item := range s.Items {
		for _, file := range item.Files {
			addresses = append(addresses, link.File(item.ID, file.Path))
		}
	}
	return addresses
}

// eachContext lists the route without parameters, which shows the default context, and then one address for each context.
func eachContext(route string) lister {
	return func(s *index.Snapshot) []string {
		return append([]string{route}, each(s.Contexts, func(c *model.Context) string { return link.To(route, "context", c.ID) })...)
	}
}

// eachMap lists the route without parameters, which shows the default repository, and then one address for each repository.
func eachMap(s *index.Snapshot) []string {
	named := each(s.Repos, func(repo model.Repo) string { return link.To(link.MapPage, "repo", repo.Name) })
	return append([]string{link.MapPage}, named...)
}

func eachPair(s *index.Snapshot) (addresses []string) {
	for _, pair := range s.Overlaps {
		addresses = append(addresses, link.Pair(pair.A, pair.B))
	}
	return addresses
}

func eachFamily(s *index.Snapshot) (addresses []string) {
	for _, family := range s.Families {
		addresses = append(addresses, link.Family(family.ID))
	}
	return addresses
}

func eachRule(*index.Snapshot) []string {
	return each(lint.Rules(), func(rule lint.RuleDoc) string { return link.Rule(rule.ID) })
}

func eachCoverage(s *index.Snapshot) []string {
	addresses := []string{link.AssistantsPage}
	table, _ := health.CoverageQuery{}.Answer(context.Background(), s)
	for _, repo := range table.Repos {
		addresses = append(addresses, link.To(link.AssistantsPage, "repo", repo))
	}
	return addresses
}
