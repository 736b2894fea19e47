// Package link holds every route, and builds the addresses from them. No other package spells one.
package link

import (
	"net/url"
	"strconv"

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

// Browse is the list of the items that pass some filters.
func Browse(pairs ...string) string { return To(BrowsePage, pairs...) }

// Item is an item's page.
func Item(id string) string { return Fill(ItemPage, id) }

// Source is an item's own file, line by line.
func Source(id string) string { return Fill(SourcePage, id) }

// Anatomy is the page on how a skill is built.
func Anatomy(id string) string { return Fill(AnatomyPage, id) }

// Impact is the page on what depends on an item.
func Impact(id string) string { return Fill(ImpactPage, id) }

// Zip is the download of an item's files.
func Zip(id string) string { return Fill(ZipPage, id) }

// Callers is the list of an item's callers, at its "direct", "other" or "indirect" part.
func Callers(id, part string) string { return To(Impact(id), "view", "callers") + "#" + part }

// Line is a line of an item's own file.
func Line(id string, line int) string { return Source(id) + anchor(line) }

// File is a supporting file of an item.
func File(id, path string) string { return To(Fill(FilePage, id), "path", path) }

// FileLine is a line of any file that belongs to an item, its own included.
func FileLine(id, path string, line int) string {
	return To(Source(id), "path", path) + anchor(line)
}

// Evidence is the source line in which an edge was found.
func Evidence(edge model.Edge) string { return FileLine(edge.From, edge.Path, edge.Line) }

// Finding is the line of a finding, or "" where no item holds it.
func Finding(f model.Finding) string {
	if f.Item == "" {
		return ""
	}
	return FileLine(f.Item, f.Path, f.Line)
}

// Rule is a rule's explanation.
func Rule(id string) string { return Fill(RulePage, id) }

// Flow is an item's flow.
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

// Pair is the page that compares two items whose descriptions overlap.
func Pair(a, b string) string { return To(PairPage, "a", a, "b", b) }

// Family is the page of a set of copies.
func Family(id string) string { return Fill(FamilyPage, id) }

// Compare is the page that shows items side by side.
func Compare(ids ...string) string { return With(ComparePage, url.Values{"id": ids}) }

func anchor(line int) string { return "#L" + strconv.Itoa(line) }
