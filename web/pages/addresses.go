package pages

import (
	"context"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/lint"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/health"
	"github.com/skillatlas/skillatlas/views/link"
)

// addressLister returns every address that one route has in a snapshot, such as one for each item.
type addressLister func(*index.Snapshot) []string

func mapToAddresses[T any](all []T, address func(T) string) []string {
	addresses := make([]string, len(all))
	for i, one := range all {
		addresses[i] = address(one)
	}
	return addresses
}

func itemAddressLister(route string) addressLister {
	return func(s *index.Snapshot) []string {
		return mapToAddresses(s.Items, func(item *model.Item) string { return link.Fill(route, item.ID) })
	}
}

func skillAddresses(s *index.Snapshot) (addresses []string) {
	for _, item := range s.Items {
		if item.Kind == model.Skill {
			addresses = append(addresses, link.Anatomy(item.ID))
		}
	}
	return addresses
}

func supportingFileAddresses(s *index.Snapshot) (addresses []string) {
	for _, item := range s.Items {
		for _, file := range item.Files {
			addresses = append(addresses, link.File(item.ID, file.Path))
		}
	}
	return addresses
}

// contextAddressLister lists the route without parameters, which shows the default context, and then one address for each context.
func contextAddressLister(route string) addressLister {
	return func(s *index.Snapshot) []string {
		return append([]string{route}, mapToAddresses(s.Contexts, func(c *model.Context) string { return link.To(route, "context", c.ID) })...)
	}
}

// repoMapAddresses lists the route without parameters, which shows the default repository, and then one address for each repository.
func repoMapAddresses(s *index.Snapshot) []string {
	named := mapToAddresses(s.Repos, func(repo model.Repo) string { return link.To(link.MapPage, "repo", repo.Name) })
	return append([]string{link.MapPage}, named...)
}

func overlapPairAddresses(s *index.Snapshot) (addresses []string) {
	for _, pair := range s.Overlaps {
		addresses = append(addresses, link.Pair(pair.A, pair.B))
	}
	return addresses
}

func familyAddresses(s *index.Snapshot) (addresses []string) {
	for _, family := range s.Families {
		addresses = append(addresses, link.Family(family.ID))
	}
	return addresses
}

func copyAddresses(s *index.Snapshot) (addresses []string) {
	for _, family := range s.Families {
		addresses = append(addresses, mapToAddresses(family.Members, func(id string) string { return link.Fill(link.CopyPage, id) })...)
	}
	return addresses
}

func ruleAddresses(*index.Snapshot) []string {
	return mapToAddresses(lint.Rules(), func(rule lint.RuleDoc) string { return link.Rule(rule.ID) })
}

func coverageAddresses(s *index.Snapshot) []string {
	addresses := []string{link.AssistantsPage}
	table, _ := health.CoverageQuery{}.Answer(context.Background(), s)
	for _, repo := range table.Repos {
		addresses = append(addresses, link.To(link.AssistantsPage, "repo", repo))
	}
	return addresses
}
