package index

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/parallel"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/index/search"
)

// rankFunc orders the items that match a query's words.
type rankFunc func(search.Query) (search.Result, error)

// Search answers a search query. The bodies of items are searched only if the snapshot comes from a Live whose full-text index is built.
func (s *Snapshot) Search(ctx context.Context, query SearchQuery) (SearchResults, error) {
	finder := s.Finder()
	results, err := runSearch(s, query, s.rankWith(ctx, finder))
	results.Meaning, results.Partial = finder.State, results.Ranked && finder.Words == nil
	return results, err
}

func (s *Snapshot) rankWith(ctx context.Context, finder Finder) rankFunc {
	return func(q search.Query) (search.Result, error) {
		if finder.Words != nil {
			return finder.Words.Search(ctx, q.WithMeaning(finder.Meaning), s.Item)
		}
		return search.Scan(s.Items, q.WithMeaning(finder.Meaning)), nil
	}
}

// Matching returns the ids of the items that pass a query's filters and may be what its words ask for. Every copy counts. The ids are nil
// if the query has neither words nor filters. The cause is that of SearchResults, or else tells of the corrections.
func (s *Snapshot) Matching(ctx context.Context, query SearchQuery) (ids map[string]bool, cause string, err error) {
	if strings.TrimSpace(query.Text) == "" && !slices.ContainsFunc(facets, func(f searchFacet) bool { return query.Filters[f.key] != nil }) {
		return nil, "", nil
	}
	parsed, ranked, hits, err := findHits(s, query, s.rankWith(ctx, s.Finder()))
	if err != nil {
		return nil, "", err
	}
	ids = map[string]bool{}
	filters := newFilterSet(s, query, parsed)
	for _, hit := range filterHits(s, hits, filters, false) {
		if parsed.Empty() || hit.Plausible {
			ids[hit.ID] = true
		}
	}
	return ids, cmp.Or(filters.explainPoorResults(s, search.Hit{}, SearchResults{}, len(ids)), ranked.Corrections.String()), nil
}

// findHits returns the items that match a query's words, the best first, before any filter is applied.
func findHits(s *Snapshot, query SearchQuery, rank rankFunc) (parsed search.Query, ranked search.Result, hits []search.Hit, err error) {
	if parsed, err = s.Parameters().Search.Parse(query.Text, s.Abbreviations()); err != nil {
		return parsed, ranked, nil, question.Invalid("%v", err)
	}
	if !parsed.Empty() {
		ranked, err = rank(parsed)
		hits = movePathMatchesFirst(s, ranked.Hits, strings.TrimSpace(query.Text))
	} else if !parsed.Wordless() {
		for _, item := range s.ByName() {
			if !parsed.Excludes(item) {
				hits = append(hits, search.Hit{ID: item.ID})
			}
		}
	}
	return parsed, ranked, hits, err
}

func runSearch(s *Snapshot, query SearchQuery, rank rankFunc) (SearchResults, error) {
	parsed, ranked, hits, err := findHits(s, query, rank)
	results := SearchResults{Ranked: !parsed.Empty()}
	if err != nil {
		return results, err
	}
	if needsDates(query, parsed) {
		query.Dates = true
		s.LoadDates()
	}
	filters := newFilterSet(s, query, parsed)
	results.Corrections, results.OtherLanguage = ranked.Corrections, results.Ranked && s.needsMultilingualModel(parsed.Text())
	likeliest := firstConvincingHit(hits)
	hits = filterHits(s, hits, filters, results.Ranked)
	results.Facets = filters.facetCounts()
	results.Strong = slices.ContainsFunc(hits, func(hit search.Hit) bool { return hit.Strong })
	results.Plausible = slices.ContainsFunc(hits, func(hit search.Hit) bool { return hit.Plausible })
	if parsed.Wordless() {
		results.Cause = "The query holds no word to search for. Punctuation and symbols are not indexed."
	} else if results.Cause = filters.explainPoorResults(s, likeliest, results, len(hits)); results.Cause != "" {
		results.Unfiltered = parsed.Unfiltered
	}
	if err := sortHits(s, hits, query.Sort); err != nil {
		return SearchResults{}, err
	}
	hits, results.Paging = question.Cut(hits, query.Page)
	results.Hits = make([]Hit, len(hits))
	// Making the snippets takes a third of a search's time, so it is done in parallel.
	parallel.Each(len(hits), func(i int) {
		results.Hits[i] = describeHit(s, hits[i], parsed, ranked.Guessed)
		if query.Dates {
			results.Hits[i].Changed = s.Changed(s.Item(hits[i].ID))
		}
	})
	return results, nil
}

// movePathMatchesFirst moves an item to the front of the hits if the query text is the path of that item's file.
func movePathMatchesFirst(s *Snapshot, hits []search.Hit, text string) []search.Hit {
	if text = strings.ReplaceAll(text, `\`, "/"); !strings.Contains(text, "/") || strings.Contains(text, " ") {
		return hits
	}
	var first []search.Hit
	for _, item := range s.Items {
		if s.IsAt(item, text) {
			first = append(first, search.Hit{ID: item.ID, Score: 1, Strong: true, Plausible: true})
			if len(hits) > 0 {
				first[len(first)-1].Score += hits[0].Score
			}
		}
	}
	return append(first, slices.DeleteFunc(hits, func(hit search.Hit) bool { return s.IsAt(s.Item(hit.ID), text) })...)
}

func newFilterSet(s *Snapshot, query SearchQuery, parsed search.Query) *filterSet {
	result := &filterSet{counted: map[countedFamilyKey]bool{}}
	for _, f := range facets {
		result.add(s, facetFilter{searchFacet: f, exact: query.Filters[f.key]})
		if query.Facets {
			result.counts = append(result.counts, question.Tally{})
		}
	}
	// A typed filter stays in force when a value is chosen beside the list, so it narrows the counts of its own facet too.
	isNoRepo := func(name string) bool { return s.Repo(name) == nil }
	for _, f := range facets {
		next := facetFilter{searchFacet: f, typed: parsed.Filters[f.key], without: parsed.Without[f.key]}
		if f.key == "repo" && !slices.ContainsFunc(next.typed, isNoRepo) {
			// If a repository has exactly the typed name, match only that repository: repo:api must not also match api-gateway.
			next.exact, next.typed = next.typed, nil
		}
		if len(next.exact)+len(next.typed)+len(next.without) > 0 {
			result.add(s, next)
		}
	}
	return result
}

// nearlyAsGood decides which of several copies of an item is shown in the results. A copy that is more certain to load
// replaces the best-scoring copy if it reaches at least this share of the best score.
const nearlyAsGood = 0.9

// filterHits removes, in place, the hits that fail the filters. If fold is set, it also keeps only one of the copies of each item.
func filterHits(s *Snapshot, hits []search.Hit, filters *filterSet, fold bool) []search.Hit {
	statuses := model.Statuses()
	kept, shownAt := hits[:0], map[*model.Family]int{}
	for _, hit := range hits {
		var family *model.Family
		if fold {
			family = s.CopiesOf(hit.ID)
		}
		item := s.Item(hit.ID)
		if !filters.checkAndCountItem(item, family) {
			continue
		}
		if at, shown := shownAt[family]; shown {
			best := &kept[at]
			loadsMoreSurely := slices.Index(statuses, item.Status) < slices.Index(statuses, s.Item(best.ID).Status)
			if hit.Score >= best.Score*nearlyAsGood && loadsMoreSurely {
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

func describeHit(s *Snapshot, found search.Hit, query search.Query, guessed []string) Hit {
	item := s.Item(found.ID)
	hit := Hit{Ref: item.Ref(), Score: found.Score, Strong: found.Strong, ByMeaning: found.ByMeaning, Owners: item.Owners}
	if hit.Snippet, hit.SnippetPath = search.Snippet(item, query, guessed); hit.SnippetPath == item.Path {
		hit.SnippetPath = ""
	}
	if family := s.FamilyOf(item.ID); family != nil {
		hit.Family, hit.Copies = family.ID, len(family.Members)-1
		hit.Adapted = len(s.CopiesOf(item.ID).Members) < len(family.Members)
	}
	hit.Use = s.Use(item.ID)
	hit.Calls, hit.Callers = question.CountCalls(s.Graph().Out(item.ID)), question.CountCallers(s.Graph().In(item.ID))
	return hit
}
