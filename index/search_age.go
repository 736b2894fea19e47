package index

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/index/search"
)

const changedKey = "changed"

// period matches a year, a month or a day, with an optional comparison in front, such as >=2025-06.
var period = regexp.MustCompile(`^([<>]?)(=?)(\d{4}(?:-(?:0[1-9]|1[0-2])(?:-(?:0[1-9]|[12]\d|3[01]))?)?)$`)

// isDayInPeriod reports whether a day meets a term such as 2025, <2025-06 or >=2025-06-30.
func isDayInPeriod(day, term string) bool {
	bound := strings.TrimLeft(term, "<>=")
	signs := term[:len(term)-len(bound)]
	switch order := strings.Compare(day[:min(len(day), len(bound))], bound); {
	case order < 0:
		return strings.Contains(signs, "<")
	case order > 0:
		return strings.Contains(signs, ">")
	}
	return signs == "" || strings.Contains(signs, "=")
}

// withDateTest sets up the search filter "changed". An item's date must meet every comparison (so two comparisons make a
// range), and must lie in one of the plain periods, such as 2025-06. Hits are counted by month.
func (f facetFilter) withDateTest(s *Snapshot) facetFilter {
	var comparisons, periods []string
	terms := slices.Concat(f.exact, f.typed)
	for _, term := range terms {
		if strings.ContainsAny(term, "<>") {
			comparisons = append(comparisons, term)
		} else {
			periods = append(periods, term)
		}
	}
	malformed := slices.ContainsFunc(slices.Concat(terms, f.without), func(term string) bool { return !period.MatchString(term) })
	f.values = func(into []string, it *model.Item) []string {
		day := s.Changed(it)
		return question.AppendNew(into, day[:min(len(day), len("2025-06"))])
	}
	f.test = func(it *model.Item) bool {
		day := s.Changed(it)
		meets := func(term string) bool { return day != "" && isDayInPeriod(day, term) }
		misses := func(term string) bool { return !meets(term) }
		return !malformed && !slices.ContainsFunc(comparisons, misses) &&
			(periods == nil || slices.ContainsFunc(periods, meets)) && !slices.ContainsFunc(f.without, meets)
	}
	return f
}

// explainInvalidPeriod returns a message for the user if no item could meet a value of the date filter.
func (f *facetFilter) explainInvalidPeriod(items []*model.Item, term string) string {
	if !period.MatchString(term) {
		return fmt.Sprintf("The filter changed does not take %q. It takes a year, month or day, as in 2025, <2025-06 or >=2025-06-30.",
			model.Shorten(term, 60))
	}
	if !slices.ContainsFunc(items, func(it *model.Item) bool { return f.values(nil, it) != nil }) {
		return "No item has a date. Dates come from git's history, which a shallow clone or a source given by URL lacks."
	}
	return ""
}

// needsDates reports whether a query sorts, filters or counts by date, and so needs the date of every item.
func needsDates(query SearchQuery, parsed search.Query) bool {
	return query.Sort != "" || query.Facets ||
		len(query.Filters[changedKey])+len(parsed.Filters[changedKey])+len(parsed.Without[changedKey]) > 0
}

// sortByAge sorts hits by their last change. The sort is stable, and items without a date come last.
func sortByAge(s *Snapshot, hits []search.Hit, order string) error {
	direction, known := map[string]int{OldestFirst: 1, NewestFirst: -1}[order]
	if order == "" {
		return nil
	} else if !known {
		return question.Invalid("sort takes oldest, newest, most-used, least-used or last-used, not %q", model.Shorten(order, 60))
	}
	days := make(map[string]string, len(hits))
	for _, hit := range hits {
		days[hit.ID] = s.Changed(s.Item(hit.ID))
	}
	slices.SortStableFunc(hits, func(a, b search.Hit) int {
		x, y := days[a.ID], days[b.ID]
		if x == "" || y == "" {
			return len(y) - len(x)
		}
		return direction * strings.Compare(x, y)
	})
	return nil
}
