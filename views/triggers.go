package views

import (
	"fmt"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/vocab"
	"github.com/skillatlas/skillatlas/internal/triggers"
	"github.com/skillatlas/skillatlas/views/link"
)

// TriggersData is what the Triggers page shows.
type TriggersData struct {
	triggers.Overview
	Responders triggers.Responders
	// VerdictFaults lists the mistakes in the files that store the routes.
	VerdictFaults []model.Finding
	// Item is set if the page is narrowed to one item.
	Item *model.Ref
}

// These limits keep the page small. The API has the rest.
const (
	matrixRows      = 100
	matrixColumns   = 60
	closeCallsShown = 12
	untestedShown   = 60
)

// uprightColumns is the most columns that a matrix can have before their names are turned on their side.
const uprightColumns = 6

// basisWords holds, for each basis, the sign before its counts, its name in a sentence, what it means, and the words for its results.
var basisWords = map[triggers.Basis]struct{ sign, name, meaning, passed, failed string }{
	triggers.Routed: {"", "routed", "A language model read today's descriptions and chose an item for each request.", "pass", "fail"},
	triggers.Stale: {"*", "stale", "A language model chose, but a name or description that it read has changed since. Marked with *.",
		"passed then", "failed then"},
	triggers.Estimate: {"~", "estimated", "A guess that is often wrong, since no language model has chosen yet. Marked with ~.",
		"may pass", "may fail"},
}

var testFilters = []string{"result", "basis", "expected", "got", "runner_up"}

// testsWith returns the address of this page's list of tests with just the given filters.
func (f Frame) testsWith(pairs ...string) string {
	kept := []string{"repo", f.get("repo"), "item", f.get("item"), "context", f.get("context")}
	return link.To(link.TriggersPage, append(kept, pairs...)...) + "#requests"
}

func (f Frame) filtersTests() bool {
	return slices.ContainsFunc(testFilters, func(key string) bool { return f.get(key) != "" })
}

func partiesOf(rows []triggers.MatrixRow) (parties []triggers.Party) {
	for _, row := range rows {
		parties = append(parties, row.Party)
	}
	return parties
}

// sharedPlugin returns a prefix such as "kit:" if every item's name has it. The matrix leaves it out to save room.
func sharedPlugin(parties []triggers.Party) (prefix string) {
	for _, p := range parties {
		if p.Item == nil {
			continue
		}
		plugin, _, found := strings.Cut(p.Item.Name, ":")
		if !found || prefix != "" && prefix != plugin+":" {
			return ""
		}
		prefix = plugin + ":"
	}
	return prefix
}

func withoutPrefix(ref model.Ref, prefix string) model.Ref {
	ref.Name = strings.TrimPrefix(ref.Name, prefix)
	return ref
}

func partyName(p triggers.Party, prefix string) string {
	switch {
	case p.Item != nil:
		return displayName(p.Item.Kind, withoutPrefix(*p.Item, prefix).Name)
	case p.Key == triggers.ElsewhereKey:
		return "Any item not ruled out"
	}
	return "Nobody"
}

// columnName leaves out the plugin's name, which would fill the little room that a column has.
func columnName(p triggers.Party) string {
	if p.Item == nil {
		return partyName(p, "")
	}
	return displayName(p.Item.Kind, vocab.BareName(p.Item.Name))
}

// describeTallies gives a line such as "3 of 4 routed pass; 1 of 2 estimated pass".
func describeTallies(tallies []triggers.Tally) string {
	var parts []string
	for _, t := range tallies {
		parts = append(parts, fmt.Sprintf("%d of %d %s pass", t.Passed, t.Passed+t.Failed, basisWords[t.Basis].name))
	}
	return strings.Join(parts, "; ")
}

func resultLabel(o triggers.Outcome) string {
	passed := o.Result == triggers.ShowPassed
	switch o.Basis {
	case triggers.Routed:
		return display.Either(passed, "Passes", "Fails")
	case triggers.Stale:
		return display.Either(passed, "Stale: passed", "Stale: failed")
	}
	return display.Either(passed, "Estimate: may pass", "Estimate: may fail")
}
