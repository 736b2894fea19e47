package index

import (
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/internal/search"
	"github.com/skillatlas/skillatlas/index/model"
)

// ranker orders the items that match a query's words.
type ranker func(search.Query) ([]search.Hit, error)

// Search answers a query from names and descriptions alone, with no index.
// Live.Search reads bodies too.
func (s *Snapshot) Search(query model.Query) (model.Results, error) {
	results, err := s.search(query, func(q search.Query) ([]search.Hit, error) { return search.Scan(s.Items, q), nil })
	results.Partial = results.Ranked
	return results, err
}

func (s *Snapshot) search(query model.Query, rank ranker) (model.Results, error) {
	parsed, err := search.Parse(query.Text, s.abbreviations)
	if err != nil {
		return model.Results{}, invalid("%v", err)
	}
	results := model.Results{Ranked: !parsed.Empty()}
	var hits []search.Hit
	if results.Ranked {
		if hits, err = rank(parsed); err != nil {
			return results, err
		}
		hits = s.withPathFirst(hits, strings.TrimSpace(query.Text))
	} else {
		for _, item := range s.byName() {
			if !parsed.Excludes(item) {
				hits = append(hits, search.Hit{ID: item.ID})
			}
		}
	}
	filters := s.newSieve(query, parsed)
	hits = s.sift(hits, filters, results.Ranked)
	results.Facets = filters.facets()
	results.Strong = slices.ContainsFunc(hits, func(hit search.Hit) bool { return hit.Strong })
	hits, results.Paging = model.Cut(hits, query.Window)
	results.Hits = make([]model.Hit, len(hits))
	for i, hit := range hits {
		results.Hits[i] = s.describeHit(hit, parsed)
	}
	return results, nil
}

// withPathFirst puts the items at a pasted path before all others.
func (s *Snapshot) withPathFirst(hits []search.Hit, text string) []search.Hit {
	if text = strings.ReplaceAll(text, `\`, "/"); !strings.Contains(text, "/") || strings.Contains(text, " ") {
		return hits
	}
	var first []search.Hit
	for _, item := range s.Items {
		if s.isAt(item, text) {
			first = append(first, search.Hit{ID: item.ID, Score: 1, Strong: true})
			if len(hits) > 0 {
				first[len(first)-1].Score += hits[0].Score
			}
		}
	}
	return append(first, slices.DeleteFunc(hits, func(hit search.Hit) bool { return s.isAt(s.items[hit.ID], text) })...)
}

func (s *Snapshot) newSieve(query model.Query, parsed search.Query) *sieve {
	result := &sieve{counted: map[countedCopy]bool{}}
	for _, f := range facets {
		next := filter{f, query.Filters[f.key], parsed.Filters[f.key], parsed.Without[f.key]}
		if f.key == "repo" && len(next.typed) > 0 && !slices.ContainsFunc(next.typed, func(name string) bool { return s.repos[name] == nil }) && next.exact == nil {
			// repo:api means api alone, even beside api-gateway.
			next.exact, next.typed = next.typed, nil
		}
		result.filters = append(result.filters, next)
		if query.Facets {
			result.counts = append(result.counts, tally{})
		}
	}
	return result
}

// nearlyAsGood is the share of a family's best score from which the copy that
// loads more surely is shown in its place.
const nearlyAsGood = 0.9

// sift filters the hits in place and, if asked, keeps one copy of each family.
func (s *Snapshot) sift(hits []search.Hit, filters *sieve, fold bool) []search.Hit {
	statuses := model.Statuses()
	kept, shownAt := hits[:0], map[*model.Family]int{}
	for _, hit := range hits {
		var family *model.Family
		if fold {
			family = s.families[hit.ID]
		}
		item := s.items[hit.ID]
		if !filters.pass(item, family) {
			continue
		}
		if at, shown := shownAt[family]; shown {
			if best := &kept[at]; hit.Score >= best.Score*nearlyAsGood && slices.Index(statuses, item.Status) < slices.Index(statuses, s.items[best.ID].Status) {
				best.ID = hit.ID
			}
			continue
		}
		if family != nil {
			shownAt[family] = len(kept)
		}
		kept = append(kept, hit)
	}
	return kept
}

func (s *Snapshot) describeHit(found search.Hit, query search.Query) model.Hit {
	item := s.items[found.ID]
	hit := model.Hit{Ref: item.Ref(), Score: found.Score, Strong: found.Strong}
	if hit.Snippet, hit.SnippetPath = search.Snippet(item, query); hit.SnippetPath == item.Path {
		hit.SnippetPath = ""
	}
	if family := s.families[item.ID]; family != nil {
		hit.Family, hit.Copies = family.ID, len(family.Members)-1
	}
	hit.Calls, hit.Callers = countCalls(s.graph.Out(item.ID)), countCalls(s.graph.In(item.ID))
	return hit
}

func countCalls(edges []model.Edge) (calls int) {
	for i := range edges {
		if edges[i].Type.Call() {
			calls++
		}
	}
	return calls
}
