package overlap

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index/model"
)

const (
	sales = "Show the revenue and the visitors of each shop, by day, week or quarter, with charts and forecasts. Say %s."
	menu  = "Track how far the kitchen has come with new dishes, from tasting to pricing and printed cards. Answers %s."
)

func TestDescriptionsThatQuoteOneTriggerAreRivals(t *testing.T) {
	near := []string{"r/p/menu r/p/sales near " + string(model.SameContext)}
	for _, c := range []struct {
		first, second string
		want          []string
	}{
		{`"Where are we?"`, `'where are we'`, near},
		{`「いまの状況」`, `『いまの状況』`, near},
		{`„Wie steht es“`, `»wie steht es«`, near},
		{`« où en est-on ? »`, `«où en est-on»`, near},
		{`"where are we"`, `"where were they"`, nil},
		{`"where are we"`, `cooks. Not for "where are we"`, nil},
		{`「いまの状況」`, `試作。「いまの状況」には使わない`, nil},
	} {
		a := analyze(skill("r/p/sales", fmt.Sprintf(sales, c.first)), skill("r/p/menu", fmt.Sprintf(menu, c.second)), skill("r/p/notes", notes))
		if got := listed(a); !slices.Equal(got, c.want) {
			t.Errorf("%s and %s give %q", c.first, c.second, got)
		}
	}
}

func TestADraftThatQuotesATriggerIsItsRival(t *testing.T) {
	a := analyze(skill("r/p/sales", fmt.Sprintf(sales, `"where are we"`)), skill("r/p/notes", notes))
	got := a.Rivals(skill("r/p/menu", fmt.Sprintf(menu, `"where are we"`)), 1)
	if len(got) != 1 || got[0].ID != "r/p/sales" || got[0].Level != model.Near {
		t.Errorf("the rivals are %v", got)
	}
}

func TestAPhraseThatManyQuoteIsBoilerplate(t *testing.T) {
	var items []*model.Item
	cache := NewCache("")
	for n := 1; n <= maxQuoters+1; n++ {
		items = append(items, skill(fmt.Sprint("r/p/job", n), fmt.Sprintf(`w%[1]da w%[1]db w%[1]dc "do it"`, n)))
		want := n * (n - 1) / 2
		if n > maxQuoters {
			want = 0
		}
		if got := listed(Analyze(items, contextsOf(items), cache)); len(got) != want {
			t.Errorf("%d items give %q", n, got)
		}
	}
}

func TestAliasesAreRivalsOnlyForWhatTheyStandFor(t *testing.T) {
	for _, form := range []string{"Alias for /TARGET", "/NAME - Alias for /TARGET", "TARGET Command (Alias)"} {
		alias := func(name, target string) *model.Item {
			return define(model.Command, "r/p/"+name, strings.NewReplacer("NAME", name, "TARGET", target).Replace(form),
				"This forwards every argument unchanged, waits, and prints the outcome. It exists to save typing in a terminal.",
				"Keep flags, quoting, ordering and environment intact, add nothing, ask nothing, and relay errors verbatim.")
		}
		deploy, ship, translate := alias("dp", "deploy"), alias("sh", "deploy"), alias("tr", "translate")
		if got := listed(analyze(deploy, translate, skill("r/p/notes", notes))); got != nil {
			t.Errorf("%s: aliases of two items give %q", form, got)
		}
		if got := analyze(deploy, ship, translate, skill("r/p/notes", notes)).Score(deploy, ship); got <= 0 {
			t.Errorf("%s: aliases of one item score %v", form, got)
		}
	}
}
