// Package link defines every URL route, and builds URLs from the routes. No other package hard-codes a route.
package link

import (
	"net/url"
	"strconv"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/flow"
)

// To builds an address from a path and pairs of keys and values. An empty
// value is left out.
func To(path string, pairs ...string) string {
	query := url.Values{}
	for i := 0; i+1 < len(pairs); i += 2 {
		if pairs[i+1] != "" {
			query.Add(pairs[i], pairs[i+1])
		}
	}
	return With(path, query)
}

// With joins a path and a query.
func With(path string, query url.Values) string {
	if len(query) == 0 {
		return path
	}
	return path + "?" + query.Encode()
}

// Browse returns the URL of the Browse page with the given filters.
func Browse(pairs ...string) string { return To(BrowsePage, pairs...) }

// Item returns the URL of an item's page.
func Item(id string) string { return Fill(ItemPage, id) }

// Source returns the URL of the page that shows an item's source file with line numbers.
func Source(id string) string { return Fill(SourcePage, id) }

// Anatomy returns the URL of the page that shows a skill's outline and supporting files.
func Anatomy(id string) string { return Fill(AnatomyPage, id) }

// Impact returns the URL of the page that lists what depends on an item.
func Impact(id string) string { return Fill(ImpactPage, id) }

// Zip returns the URL that downloads an item's files as a zip.
func Zip(id string) string { return Fill(ZipPage, id) }

// Callers returns the URL of one section of the list of an item's callers: "direct", "other" or "indirect".
func Callers(id, part string) string { return To(Impact(id), "view", "callers") + "#" + part }

// Line returns the URL of one line of an item's source file.
func Line(id string, line int) string { return Source(id) + lineFragment(line) }

// File returns the URL of the page that shows one of an item's supporting files.
func File(id, path string) string { return To(Fill(FilePage, id), "path", path) }

// FileLine returns the URL of one line of an item's source file or of one of the item's supporting files.
func FileLine(id, path string, line int) string {
	return To(Source(id), "path", path) + lineFragment(line)
}

// SourceOf returns the URL of the page that shows with line numbers what an item's or a file's page shows rendered.
// Any other URL is returned as it is.
func SourceOf(page string) string {
	path, _, _ := strings.Cut(page, "?")
	for _, route := range []string{ItemPage, FilePage} {
		if escapedID, matches := Match(route, path); matches {
			return strings.Replace(SourcePage, ID, escapedID, 1) + page[len(path):]
		}
	}
	return page
}

// Evidence returns the URL of the source line that contains a reference between items.
func Evidence(edge model.Edge) string { return FileLine(edge.From, edge.Path, edge.Line) }

// Finding returns the URL of the source line of a finding, or "" if the finding's file belongs to no item.
func Finding(f model.Finding) string {
	if f.Item == "" {
		return ""
	}
	return FileLine(f.Item, f.Path, f.Line)
}

// Fix returns the URL of the page that makes and proves the patch for a finding.
func Fix(f model.Finding) string { return To(FixPage, "repo", f.Repo, "finding", f.Key) }

// Rule returns the URL of the page that explains a lint rule.
func Rule(id string) string { return Fill(RulePage, id) }

// Flow returns the URL of the diagram of an item's calls.
func Flow(id string, options flow.Options) string {
	return With(Fill(FlowPage, id), FlowQuery(options))
}

// FlowQuery returns the query parameters for those of a flow's options that differ from the defaults.
func FlowQuery(options flow.Options) url.Values {
	query := url.Values{}
	if options.Depth != 0 && options.Depth != flow.DefaultDepth {
		query.Set("depth", strconv.Itoa(options.Depth))
	}
	if options.Breadth != 0 && options.Breadth != flow.DefaultBreadth {
		query.Set("breadth", strconv.Itoa(options.Breadth))
	}
	if options.Direction != "" {
		query.Set("direction", string(options.Direction))
	}
	if options.Mentions {
		query.Set("mentions", "true")
	}
	return query
}

// Pair returns the URL of the page that compares two items whose descriptions overlap.
func Pair(a, b string) string { return To(PairPage, "a", a, "b", b) }

// Family returns the URL of the page that shows a set of copies of one item.
func Family(id string) string { return Fill(FamilyPage, id) }

// Compare returns the URL of the page that shows items side by side.
func Compare(ids ...string) string { return With(ComparePage, url.Values{"id": ids}) }

func lineFragment(line int) string { return "#L" + strconv.Itoa(line) }
