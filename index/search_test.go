package index

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index/model"
)

func hitNames(results model.Results) string {
	return listOf(results.Hits, func(hit model.Hit) string { return hit.Name })
}

var (
	shop = skillFile("refund", "Refunds an order.", "allowed-tools: Bash(git log:*), mcp__pay__refund", "model: haiku", "Ask the gateway.") +
		agentFile("packer", "Packs an order.", "tools: Read, Bash", "model: claude-opus-4", "Pick a box.") +
		commandFile("refund", "Hidden by the skill.")
	depot = skillFile("ship", "Ships an order.", "context: fork", "Print the label.") + invoices
)

func TestTypedFilters(t *testing.T) {
	live, s := liveOf(t, shop, depot)
	for text, want := range map[string]string{
		"":                          "invoices, refund, ship, packer, refund",
		"kind:Agents":               "packer",
		"kind:skill repo:two":       "invoices, ship",
		"kind:agent kind:command":   "packer, refund",
		"-kind:skill":               "packer, refund",
		"tool:bash":                 "refund, packer",
		"tool:mcp__pay":             "refund",
		"model:opus":                "packer",
		"status:shadowed":           "refund",
		"repo:tw -invoices":         "ship",
		"order repo:one kind:skill": "refund",
		"order kind:hook":           "",
	} {
		results, err := live.Search(t.Context(), s, model.Query{Text: text})
		must(t, err)
		equal(t, text, hitNames(results), want)
	}
}

func TestEachFacetCountIsWhatChoosingItGives(t *testing.T) {
	live, s := liveOf(t, shop+invoices, depot)
	for _, text := range []string{"", "order", "invoices"} {
		for _, kinds := range [][]string{nil, {"skill"}} {
			results, err := live.Search(t.Context(), s, model.Query{Text: text, Filters: map[string][]string{"kind": kinds}, Facets: true})
			must(t, err)
			equal(t, "facets", len(results.Facets), len(FilterKeys()))
			for _, facet := range results.Facets {
				for _, value := range facet.Values {
					filters := map[string][]string{"kind": kinds}
					filters[facet.Key] = []string{value.Value}
					chosen, err := live.Search(t.Context(), s, model.Query{Text: text, Filters: filters})
					must(t, err)
					equal(t, fmt.Sprint(text, filters), chosen.Total, value.Count)
				}
			}
		}
	}
}

func TestCopiesFoldIntoTheOneThatLoads(t *testing.T) {
	live, s := liveOf(t, strings.Replace(invoices, ".claude/skills", "archive", 1), invoices,
		strings.Replace(invoices, ".claude", "web/.claude", 1))
	for text, want := range map[string]string{"unpaid invoices": "two+2", "invoices repo:three": "three+2",
		"kind:skill": "one+2, two+2, three+2"} {
		results, err := live.Search(t.Context(), s, model.Query{Text: text})
		must(t, err)
		equal(t, text, listOf(results.Hits, func(hit model.Hit) string { return fmt.Sprint(hit.Repo, "+", hit.Copies) }), want)
	}
}

func TestSupportingMarkdownAndPathsLeadToTheSkill(t *testing.T) {
	live, s := liveOf(t, shop+fileAt(".claude/skills/refund/disputes.md", "A chargeback takes ninety days."))
	results, err := live.Search(t.Context(), s, model.Query{Text: "chargeback"})
	must(t, err)
	equal(t, "hits", listOf(results.Hits, func(hit model.Hit) string { return hit.Name + " " + hit.SnippetPath }),
		"refund .claude/skills/refund/disputes.md")

	results, err = live.Search(t.Context(), s, model.Query{Text: `.claude\commands\refund.md`, Window: model.Window{Limit: 1}})
	must(t, err)
	equal(t, "a pasted path", listOf(results.Hits, func(hit model.Hit) string { return string(hit.Kind) }), "command")
}

func TestARepositoryAddsAbbreviations(t *testing.T) {
	live, s := liveOf(t, depot+fileAt(".skillatlas.yaml", "version: 1\nabbreviations:\n  zq: unpaid invoices"))
	results, err := live.Search(t.Context(), s, model.Query{Text: "zq"})
	must(t, err)
	equal(t, "hits", hitNames(results), "invoices")
}

func TestSearchWithoutAnIndexSaysThatItIsPartial(t *testing.T) {
	s := snapshotOf(t, depot)
	results, err := s.Search(model.Query{Text: "accountant"})
	must(t, err)
	equal(t, "hits", hitNames(results), "invoices")
	equal(t, "partial", results.Partial, true)
	_, err = s.Search(model.Query{Text: strings.Repeat("word ", 10_000)})
	equal(t, "a huge query is invalid", errors.Is(err, ErrInvalid), true)
}
