package index

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index/model"
)

// tokensLong makes a text of so many tokens, once a line end is added.
func tokensLong(tokens int) string { return strings.Repeat("a", tokens*model.CharsPerToken-1) }

func shareTokens(shares []model.Share) string {
	return listOf(shares, func(s model.Share) string { return fmt.Sprint(s.Tokens) })
}

func TestCostSplitsAlwaysFromOnDemand(t *testing.T) {
	cost, err := snapshotOf(t,
		fileAt("CLAUDE.md", "@more.md\n<!-- "+tokensLong(500)+" -->")+fileAt("more.md", strings.Repeat("汉", 96))+
			fileAt(".claude/rules/all.md", tokensLong(20))+fileAt(".claude/rules/some.md", "---\npaths: [src/**]\n---\n"+tokensLong(30))+
			skillFile("aa", tokensLong(10), tokensLong(40))+fileAt(".claude/skills/aa/more.md", tokensLong(50))+
			commandFile("bb", "Not listed.", manual, tokensLong(60))+agentFile("cc", tokensLong(5), tokensLong(70))+
			skillFile("deep/dd", "Never loads.", tokensLong(900))+fileAt("web/CLAUDE.md", tokensLong(900)),
	).Cost("", 0, model.Window{})
	must(t, err)
	equal(t, "instructions, rules, skill listing, agent listing", shareTokens(cost.Always), "100, 20, 11, 6")
	equal(t, "skills, commands, agents, files, rules", shareTokens(cost.OnDemand), "40, 60, 70, 50, 30")
	equal(t, "largest", listOf(cost.LargestAlways, func(w model.Weight) string { return w.Name }), "more.md, all, aa, cc, CLAUDE.md")
}

func TestTheListingIsSetAgainstItsBudget(t *testing.T) {
	s := snapshotOf(t, invoices+skillFile("long", strings.Repeat("é", model.DefaultListingChars)+"lost words"))
	for window, budget := range map[int]int{0: 2000, 10_000: 100} {
		cost, err := s.Cost("", window, model.Window{})
		must(t, err)
		equal(t, "budget", cost.Budget, budget)
		equal(t, "the skill listing as loaded", cost.Always[2].Tokens, min(cost.ListingTokens, budget))
		equal(t, "cuts", listOf(cost.Entries, func(e model.ListingEntry) string { return e.Name + ":" + e.Cut }), "long:lost words, invoices:")
	}
	_, err := s.Cost("", 999, model.Window{})
	equal(t, "a tiny window is invalid", errors.Is(err, ErrInvalid), true)
}
