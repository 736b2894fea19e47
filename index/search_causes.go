package index

import (
	"fmt"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/search"
	"github.com/skillatlas/skillatlas/index/typo"
	"github.com/skillatlas/skillatlas/index/vocab"
)

// firstConvincingHit returns the first hit that is marked Strong, or else the first that is marked Plausible, or else the zero Hit.
func firstConvincingHit(hits []search.Hit) (likeliest search.Hit) {
	for _, hit := range hits {
		if hit.Strong {
			return hit
		}
		if hit.Plausible && !likeliest.Plausible {
			likeliest = hit
		}
	}
	return likeliest
}

// explainPoorResults says why the filters leave no good result, or returns "". likeliest is the best hit before filtering.
func (s *filterSet) explainPoorResults(in *Snapshot, likeliest search.Hit, results SearchResults, kept int) string {
	filtered := false
	for _, f := range s.filters {
		for _, value := range slices.Concat(f.exact, f.typed, f.without) {
			if cause := f.explainUnknownValue(in.Items, value); cause != "" {
				return cause
			}
			filtered = true
		}
	}
	switch {
	case likeliest.Strong && !results.Strong, likeliest.Plausible && !results.Plausible:
		item := in.Item(likeliest.ID)
		return fmt.Sprintf("The filters hide the %s %s in %s, which matches.", item.Kind, item.Name, item.Repo)
	case filtered && kept == 0 && !results.Ranked:
		return "No item meets all the filters."
	}
	return ""
}

// explainUnknownValue returns a message if a filter's value is neither among the allowed ones nor found on any item, and else "".
func (f *facetFilter) explainUnknownValue(items []*model.Item, value string) string {
	if f.key == changedKey {
		return f.explainInvalidPeriod(items, value)
	}
	matches := func(other string) bool {
		return other == value || !slices.Contains(f.exact, value) && f.matchesTypedValue(other, value)
	}
	shown := model.Shorten(value, 60)
	if fixed := fixedValues[f.key]; fixed != nil {
		if slices.ContainsFunc(fixed, matches) {
			return ""
		}
		return fmt.Sprintf("The filter %s does not take %q. It takes %s.", f.key, shown, strings.Join(fixed, ", "))
	}
	var known []string
	for _, item := range items {
		values := f.values(nil, item)
		if slices.ContainsFunc(values, matches) {
			return ""
		}
		known = append(known, values...)
	}
	cause := fmt.Sprintf("No item has the %s %q.", f.key, shown)
	slices.Sort(known)
	if meant := typo.Meant(value, slices.Compact(known)...); meant != "" {
		cause += " Did you mean " + meant + "?"
	}
	return cause
}

var fixedValues = map[string][]string{
	"kind":      mapToStrings(model.Kinds(), func(kind model.Kind) string { return string(kind) }),
	"status":    mapToStrings(model.Statuses(), func(status model.Status) string { return string(status) }),
	"assistant": vocab.AssistantIDs(),
	"uses":      slices.Sorted(slices.Values(mapToStrings(capabilities, func(c namedCapability) string { return c.key }))),
}

func mapToStrings[T any](list []T, text func(T) string) (texts []string) {
	for _, value := range list {
		texts = append(texts, text(value))
	}
	return texts
}
