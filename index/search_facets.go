package index

import (
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/index/vocab"
)

// searchFacet is a property, such as the kind or the repository, by which search results can be filtered and counted.
type searchFacet struct {
	key string
	// values appends the values that an item has for this property to a list, without duplicates.
	values func(into []string, it *model.Item) []string
}

const contextKey = "context"

var facets = []searchFacet{
	{"kind", func(into []string, it *model.Item) []string { return append(into, string(it.Kind)) }},
	{"repo", func(into []string, it *model.Item) []string { return append(into, it.Repo) }},
	{contextKey, nil}, // see filterSet.add
	{"contents", appendHoldingPlugins},
	{"plugin", placementValueAppender(func(p *model.Placement) string { return p.Plugin })},
	{"status", func(into []string, it *model.Item) []string { return append(into, string(it.Status)) }},
	{"model", func(into []string, it *model.Item) []string { return question.AppendNew(into, it.Fields.Model) }},
	{"tool", appendToolNames},
	{"uses", appendCapabilityKeys},
	{"assistant", func(into []string, it *model.Item) []string { return append(into, it.Assistants...) }},
	{"owner", func(into []string, it *model.Item) []string { return append(into, it.Owners...) }},
	{changedKey, nil}, // see withDateTest
}

func placementValueAppender(value func(*model.Placement) string) func([]string, *model.Item) []string {
	return func(into []string, it *model.Item) []string {
		for i := range it.Placements {
			into = question.AppendNew(into, value(&it.Placements[i]))
		}
		return into
	}
}

// appendHoldingPlugins appends the context of each plugin that holds the item. Several plugins may share one file.
func appendHoldingPlugins(into []string, it *model.Item) []string {
	for i := range it.Placements {
		if p := &it.Placements[i]; p.Plugin != "" && it.Kind != model.Plugin {
			into = question.AppendNew(into, p.Context)
		}
	}
	return into
}

func appendToolNames(into []string, it *model.Item) []string {
	for _, rules := range [][]string{it.Fields.Tools, it.Fields.AllowedTools} {
		for _, rule := range rules {
			tool, _ := vocab.SplitRule(rule)
			// A tool of an MCP server is listed under the name of the server.
			if rest, isMCP := strings.CutPrefix(tool, "mcp__"); isMCP {
				server, _, _ := strings.Cut(rest, "__")
				tool = tool[:len("mcp__")+len(server)]
			}
			into = question.AppendNew(into, tool)
		}
	}
	return into
}

func appendCapabilityKeys(into []string, it *model.Item) []string {
	for _, capability := range capabilities {
		if capability.test(it) {
			into = append(into, capability.key)
		}
	}
	return into
}

type namedCapability struct {
	key  string
	test func(*model.Item) bool
}

// capabilities holds vocab.Capabilities as a list, which is quicker than the map to go through for every item.
var capabilities = func() (list []namedCapability) {
	for key, c := range vocab.Capabilities {
		if key != "" {
			list = append(list, namedCapability{key, c.Test})
		}
	}
	return list
}()

// facetFilter holds the values that a search query requires or rules out for one property of the items.
type facetFilter struct {
	searchFacet
	// exact holds the values from URL parameters, which must match exactly. typed holds the values from the query's text,
	// which match loosely. without holds the values that the query rules out.
	exact, typed, without []string
	// test, if set, decides whether an item passes, and the values are then not compared.
	test func(*model.Item) bool
}

func (s *filterSet) itemMeetsFilter(f *facetFilter, it *model.Item) bool {
	if f.test != nil {
		return f.test(it)
	}
	s.scratch = f.values(s.scratch[:0], it)
	return f.acceptsValues(s.scratch)
}

func (f *facetFilter) acceptsValues(values []string) bool {
	matches := func(typed string) bool {
		return slices.ContainsFunc(values, func(value string) bool { return f.matchesTypedValue(value, typed) })
	}
	return (f.exact == nil || slices.ContainsFunc(values, func(value string) bool { return slices.Contains(f.exact, value) })) &&
		(f.typed == nil || slices.ContainsFunc(f.typed, matches)) && !slices.ContainsFunc(f.without, matches)
}

// matchesTypedValue compares a value with one that the user typed. It ignores letter case, and accepts the plural of a kind and a part of a
// repository's or model's name.
func (f *facetFilter) matchesTypedValue(value, typed string) bool {
	switch f.key {
	case "kind":
		return strings.EqualFold(value, typed) || strings.EqualFold(value+"s", typed)
	case "repo", "model":
		return strings.Contains(strings.ToLower(value), strings.ToLower(typed))
	case "owner":
		return isOwner(value, typed)
	case "assistant":
		return strings.EqualFold(value, typed) || strings.EqualFold(value, typed+"-code")
	case "tool":
		typed, _ = vocab.SplitRule(typed)
	}
	return strings.EqualFold(value, typed)
}

// isOwner reports whether a name typed by the user refers to a code owner. The user may leave out the @ and a team's organisation.
func isOwner(owner, typed string) bool {
	return strings.EqualFold(strings.TrimLeft(owner, "@"), strings.TrimLeft(typed, "@")) ||
		strings.EqualFold(owner[strings.LastIndexByte(owner, '/')+1:], typed)
}

// filterSet applies the filters of a query, and counts how many hits each value of a facet would give.
type filterSet struct {
	// filters starts with one filter for each facet, in the order of counts. The filters that were typed into the query follow.
	filters []facetFilter
	counts  []question.Tally
	counted map[countedFamilyKey]bool
	scratch []string
}

// add appends a filter, after giving it what it needs from the snapshot.
func (s *filterSet) add(in *Snapshot, f facetFilter) {
	switch f.key {
	case changedKey:
		f = f.withDateTest(in)
	case contextKey:
		f.values = func(into []string, it *model.Item) []string { return append(into, in.PartOf(it)) }
	}
	s.filters = append(s.filters, f)
}

type countedFamilyKey struct {
	facet  int
	value  string
	family *model.Family
}

// checkAndCountItem reports whether an item meets every filter, and adds the item to the counts of the filter values.
// Copies of one item count once.
func (s *filterSet) checkAndCountItem(it *model.Item, family *model.Family) bool {
	failed := -1
	for i := range s.filters {
		f := &s.filters[i]
		if f.exact == nil && f.typed == nil && f.without == nil {
			continue
		}
		if !s.itemMeetsFilter(f, it) {
			if failed >= 0 {
				return false
			}
			failed = i
		}
	}
	for i := range s.counts {
		if failed < 0 || failed == i {
			s.countFacetValues(i, it, family)
		}
	}
	return failed < 0
}

func (s *filterSet) countFacetValues(facet int, it *model.Item, family *model.Family) {
	s.scratch = s.filters[facet].values(s.scratch[:0], it)
	for _, value := range s.scratch {
		if family != nil {
			key := countedFamilyKey{facet, value, family}
			if s.counted[key] {
				continue
			}
			s.counted[key] = true
		}
		s.counts[facet][value]++
	}
}

func (s *filterSet) facetCounts() []Facet {
	var result []Facet
	for i, counts := range s.counts {
		f := s.filters[i]
		for _, chosen := range f.exact {
			counts[chosen] += 0 // a chosen value stays in view at zero
		}
		result = append(result, Facet{Key: f.key, Values: counts.LargestFirst()})
	}
	return result
}
