package health_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/internal/health"
	"github.com/skillatlas/skillatlas/internal/testenv"
	"github.com/skillatlas/skillatlas/internal/testenv/indextest"
)

// tokensLong makes a text of so many tokens, once a line end is added.
func tokensLong(tokens int) string { return strings.Repeat("a", tokens*model.CharsPerToken-1) }

func shareTokens(shares []health.Share) string {
	return testenv.ListOf(shares, func(s health.Share) string { return fmt.Sprint(s.Tokens) })
}

func TestCostSplitsAlwaysFromOnDemand(t *testing.T) {
	cost, err := health.CostOf(indextest.Snapshot(t,
		testenv.File("CLAUDE.md", "@more.md\n<!-- "+tokensLong(500)+" -->")+testenv.File("more.md", strings.Repeat("汉", 96))+
			testenv.File(".claude/rules/all.md", tokensLong(20))+testenv.File(".claude/rules/some.md", "---\npaths: [src/**]\n---\n"+tokensLong(30))+
			testenv.Skill("aa", tokensLong(10), tokensLong(40))+testenv.File(".claude/skills/aa/more.md", tokensLong(50))+
			testenv.Command("bb", "Not listed.", testenv.Manual, tokensLong(60))+testenv.Agent("cc", tokensLong(5), tokensLong(70))+
			testenv.Skill("deep/dd", "Never loads.", tokensLong(900))+testenv.File("web/CLAUDE.md", tokensLong(900)),
	), "", 0, question.Page{})
	testenv.Must(t, err)
	testenv.Equal(t, "instructions, rules, skill listing, agent listing", shareTokens(cost.Always), "100, 20, 11, 6")
	testenv.Equal(t, "skills, commands, agents, files, rules", shareTokens(cost.OnDemand), "40, 60, 70, 50, 30")
	testenv.Equal(t, "largest", testenv.ListOf(cost.LargestAlways, func(w health.Weight) string { return w.Name }), "more.md, all, aa, cc, CLAUDE.md")
}

func TestTheListingIsSetAgainstItsBudget(t *testing.T) {
	s := indextest.Snapshot(t, testenv.Invoices+testenv.Skill("long", strings.Repeat("é", model.DefaultListingChars)+"lost words"))
	for window, budget := range map[int]int{0: 2000, 10_000: 100} {
		cost, err := health.CostOf(s, "", window, question.Page{})
		testenv.Must(t, err)
		testenv.Equal(t, "budget", cost.Budget, budget)
		testenv.Equal(t, "the skill listing as loaded", cost.Always[2].Tokens, min(cost.ListingTokens, budget))
		testenv.Equal(t, "cuts", testenv.ListOf(cost.Entries, func(e health.ListingEntry) string { return e.Name + ":" + e.Cut }), "long:lost words, invoices:")
	}
	_, err := health.CostOf(s, "", 999, question.Page{})
	testenv.Equal(t, "a tiny window is invalid", errors.Is(err, question.ErrInvalid), true)
}
