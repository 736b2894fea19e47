package index

import (
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/index/vocab"
)

// facet is a key by which items can be filtered and counted.
type facet struct {
	key string
	// values appends an item's values, each once.
	values func(into []string, it *model.Item) []string
}

var facets = []facet{
	{"kind", func(into []string, it *model.Item) []string { return append(into, string(it.Kind)) }},
	{"repo", func(into []string, it *model.Item) []string { return append(into, it.Repo) }},
	{"context", placementValues(func(p *model.Placement) string { return p.Context })},
	{"plugin", placementValues(func(p *model.Placement) string { return p.Plugin })},
	{"status", func(into []string, it *model.Item) []string { return append(into, string(it.Status)) }},
	{"model", func(into []string, it *model.Item) []string { return question.AppendNew(into, it.Fields.Model) }},
	{"tool", toolValues},
	{"uses", capabilityValues},
	{"assistant", func(into []string, it *model.Item) []string { return append(into, it.Assistants...) }},
	{"owner", func(into []string, it *model.Item) []string { return append(into, it.Owners...) }},
	{changedKey, nil}, // see withDates
}

func placementValues(value func(*model.Placement) string) func([]string, *model.Item) []string {
	return func(into []string, it *model.Item) []string {
		for i := range it.Placements {
			into = question.AppendNew(into, value(&it.Placements[i]))
		}
		return into
	}
}

func toolValues(into []string, it *model.Item) []string {
	for _, rules := range [][]string{it.Fields.Tools, it.Fields.AllowedTools} {
		for _, rule := range rules {
			tool, _ := vocab.SplitRule(rule)
			// An MCP server's tools count as the server.
			if rest, isMCP := strings.CutPrefix(tool, "mcp__"); isMCP {
				server, _, _ := strings.Cut(rest, "__")
				tool = tool[:len("mcp__")+len(server)]
			}
			into = question.AppendNew(into, tool)
		}
	}
	return into
}

func capabilityValues(into []string, it *model.Item) []string {
	for _, capability := range capabilities {
		if capability.test(it) {
			into = append(into, capability.key)
		}
	}
	return into
}

type capability struct {
	key  string
	test func(*model.Item) bool
}

// capabilities holds vocab.Capabilities as a list, which is quicker than the map to go through for every item.
var capabilities = func() (list []capability) {
	for key, c := range vocab.Capabilities {
		if key != "" {
			list = append(list, capability{key, c.Test})
		}
	}
	return list
}()

// filter is what a query demands of one facet.
type filter struct {
	facet
	// exact values must match as they are, and come from links. typed values come from the query's text and match loosely. without
	// holds the negated ones.
	exact, typed, without []string
	// test, if set, decides whether an item passes, and the values are then not compared.
	test func(*model.Item) bool
}

func (s *filterSet) meets(f *filter, it *model.Item) bool {
	if f.test != nil {
		return f.test(it)
	}
	s.scratch = f.values(s.scratch[:0], it)
	return f.admits(s.scratch)
}

func (f *filter) admits(values []string) bool {
	matches := func(typed string) bool {
		return slices.ContainsFunc(values, func(value string) bool { return f.matchesTyped(value, typed) })
	}
	return (f.exact == nil || slices.ContainsFunc(values, func(value string) bool { return slices.Contains(f.exact, value) })) &&
		(f.typed == nil || slices.ContainsFunc(f.typed, matches)) && !slices.ContainsFunc(f.without, matches)
}

// matchesTyped compares a value with one that the user typed. It ignores letter case, and accepts the plural of a kind and a part of a
// repository's or model's name.
func (f *filter) matchesTyped(value, typed string) bool {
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

// isOwner reports whether a typed name means an owner. The @ and a team's organisation may be left out.
func isOwner(owner, typed string) bool {
	return strings.EqualFold(strings.TrimLeft(owner, "@"), strings.TrimLeft(typed, "@")) ||
		strings.EqualFold(owner[strings.LastIndexByte(owner, '/')+1:], typed)
}

// filterSet applies the filters of a query, and counts how many hits each value of a facet would give.
type filterSet struct {
	filters []filter
	counts  []question.Tally
	counted map[countedCopy]bool
	scratch []string
}

type countedCopy struct {
	facet  int
	value  string
	family *model.Family
}

// pass reports whether an item meets every filter. Copies that are folded
// into one family count once.
func (s *filterSet) pass(it *model.Item, family *model.Family) bool {
	failed := -1
	for i := range s.filters {
		f := &s.filters[i]
		if f.exact == nil && f.typed == nil && f.without == nil {
			continue
		}
		if !s.meets(f, it) {
			if failed >= 0 {
				return false
			}
			failed = i
		}
	}
	for i := range s.counts {
		if failed < 0 || failed == i {
			s.count(i, it, family)
		}
	}
	return failed < 0
}

func (s *filterSet) count(facet int, it *model.Item, family *model.Family) {
	s.scratch = s.filters[facet].values(s.scratch[:0], it)
	for _, value := range s.scratch {
		if family != nil {
			key := countedCopy{facet, value, family}
			if s.counted[key] {
				continue
			}
			s.counted[key] = true
		}
		s.counts[facet][value]++
	}
}

func (s *filterSet) facets() []Facet {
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
