package index_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/internal/testenv"
	"github.com/skillatlas/skillatlas/internal/testenv/indextest"
)

func hitNames(results index.SearchResults) string {
	return testenv.ListOf(results.Hits, func(hit index.Hit) string { return hit.Name })
}

var (
	shop = testenv.Skill("refund", "Refunds an order.", "allowed-tools: Bash(git log:*), mcp__pay__refund", "model: haiku", "Ask the gateway.") +
		testenv.Agent("packer", "Packs an order.", "tools: Read, Bash", "model: claude-opus-4", "Pick a box.") +
		testenv.Command("refund", "Hidden by the skill.")
	depot = testenv.Skill("ship", "Ships an order.", "context: fork", "Print the label.") + testenv.Invoices
)

func TestTypedFilters(t *testing.T) {
	_, s := indextest.Live(t, shop, depot)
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
		results, err := s.Search(t.Context(), index.SearchQuery{Text: text})
		testenv.Must(t, err)
		testenv.Equal(t, text, hitNames(results), want)
	}
}

func TestEachFacetCountIsWhatChoosingItGives(t *testing.T) {
	_, s := indextest.Live(t, shop+testenv.Invoices, depot)
	for _, text := range []string{"", "order", "invoices"} {
		for _, kinds := range [][]string{nil, {"skill"}} {
			results, err := s.Search(t.Context(), index.SearchQuery{Text: text, Filters: map[string][]string{"kind": kinds}, Facets: true})
			testenv.Must(t, err)
			testenv.Equal(t, "facets", len(results.Facets), len(index.Filters{}.Parameters()))
			for _, facet := range results.Facets {
				for _, value := range facet.Values {
					filters := map[string][]string{"kind": kinds}
					filters[facet.Key] = []string{value.Value}
					chosen, err := s.Search(t.Context(), index.SearchQuery{Text: text, Filters: filters})
					testenv.Must(t, err)
					testenv.Equal(t, fmt.Sprint(text, filters), chosen.Total, value.Count)
				}
			}
		}
	}
}

func TestCopiesFoldIntoTheOneThatLoads(t *testing.T) {
	_, s := indextest.Live(t, strings.Replace(testenv.Invoices, ".claude/skills", "archive", 1), testenv.Invoices,
		strings.Replace(testenv.Invoices, ".claude", "web/.claude", 1))
	for text, want := range map[string]string{"unpaid invoices": "two+2", "invoices repo:three": "three+2",
		"kind:skill": "one+2, two+2, three+2"} {
		results, err := s.Search(t.Context(), index.SearchQuery{Text: text})
		testenv.Must(t, err)
		testenv.Equal(t, text, testenv.ListOf(results.Hits, func(hit index.Hit) string { return fmt.Sprint(hit.Repo, "+", hit.Copies) }), want)
	}
}

func TestSupportingMarkdownAndPathsLeadToTheSkill(t *testing.T) {
	_, s := indextest.Live(t, shop+testenv.File(".claude/skills/refund/disputes.md", "A chargeback takes ninety days."))
	results, err := s.Search(t.Context(), index.SearchQuery{Text: "chargeback"})
	testenv.Must(t, err)
	testenv.Equal(t, "hits", testenv.ListOf(results.Hits, func(hit index.Hit) string { return hit.Name + " " + hit.SnippetPath }),
		"refund .claude/skills/refund/disputes.md")

	results, err = s.Search(t.Context(), index.SearchQuery{Text: `.claude\commands\refund.md`, Page: question.Page{Limit: 1}})
	testenv.Must(t, err)
	testenv.Equal(t, "a pasted path", testenv.ListOf(results.Hits, func(hit index.Hit) string { return string(hit.Kind) }), "command")
}

func TestARepositoryAddsAbbreviations(t *testing.T) {
	_, s := indextest.Live(t, depot+testenv.File(".skillatlas.yaml", "version: 1\nabbreviations:\n  zq: unpaid invoices"))
	results, err := s.Search(t.Context(), index.SearchQuery{Text: "zq"})
	testenv.Must(t, err)
	testenv.Equal(t, "hits", hitNames(results), "invoices")
}

func TestSearchWithoutAnIndexSaysThatItIsPartial(t *testing.T) {
	s := indextest.Snapshot(t, depot)
	results, err := s.Search(context.Background(), index.SearchQuery{Text: "accountant"})
	testenv.Must(t, err)
	testenv.Equal(t, "hits", hitNames(results), "invoices")
	testenv.Equal(t, "partial", results.Partial, true)
	_, err = s.Search(context.Background(), index.SearchQuery{Text: strings.Repeat("word ", 10_000)})
	testenv.Equal(t, "a huge query is invalid", errors.Is(err, question.ErrInvalid), true)
}
