package search

import (
	"slices"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/text"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

func TestWhatIsListed(t *testing.T) {
	alias := skill("a:code-review", "Review code, and review it again.", "")
	alias.Placements = []model.Placement{{Name: alias.Name}}
	items := []*model.Item{
		alias,
		skill("code-review", "Give an opinion.", ""),
		skill("wcag", "Improve accessibility.", ""),
		skill("roles", "Restrict access to a project.", ""),
		skill("opener", "Open a pull request.", ""),
		skill("together", "Write a database migration by hand.", ""),
		skill("apart", "Write one migration for any database.", ""),
		skill("server", "Start Node.js.", ""),
	}
	x := synced(t, "", items)
	for input, want := range map[string][]string{
		"code_review":  {"code-review", "a:code-review"},
		"a11y":         {"wcag"},
		"PR":           {"opener"},
		"db migration": {"together", "apart"},
		"nodejs":       {"server"},
	} {
		if got := ids(find(t, x, items, parsed(t, input))); !slices.Equal(got, want) {
			t.Errorf("%q finds %v, want %v", input, got, want)
		}
	}
}

func TestAShortStemIsNoSureTypo(t *testing.T) {
	items := []*model.Item{skill("starter", "Set up a project.", "Unpack the kit. The kit has a kit list.")}
	for _, hit := range find(t, synced(t, "", items), items, parsed(t, "knitting")) {
		if hit.Strong {
			t.Errorf("%s is a strong hit", hit.ID)
		}
	}
}

func TestAnItemNamedForAWordOfTheQueryIsClose(t *testing.T) {
	items := append(library(), skill("changelog", "Keep the file of changes.", ""))
	hits := find(t, synced(t, "", items), items, parsed(t, "generate a changelog from merged branches"))
	if hits[0].ID != "changelog" || !hits[0].Plausible || hits[0].Strong {
		t.Errorf("got %+v, want changelog as a plausible hit", hits)
	}
}

func TestWordsThatEveryBodyHoldsDoNotMakeAHitSure(t *testing.T) {
	const body = "The workflow runs on GitHub Actions. It signs the npm packages for the release."
	items := []*model.Item{skill("onboard", "Explain the workflow to a new colleague.", body)}
	for _, name := range []string{"lint", "format", "bundle", "profile", "document", "translate"} {
		items = append(items, skill(name, "Tidy the project.", body))
	}
	x := synced(t, "", items)
	for input, want := range map[string]bool{
		"a GitHub Actions workflow that signs npm packages for a release": false,
		"explain the workflow to a colleague":                             true,
	} {
		testenv.Equal(t, input, find(t, x, items, parsed(t, input))[0].Strong, want)
	}
}

func TestNoWordIsRuledOutThatHasTheQuerysStem(t *testing.T) {
	for _, written := range strings.Fields("Deploying dying skies PRs parseHeader ＡＰＩ C++ k8s a 代码 Écoles") {
		for token := range text.Tokens(written) {
			if !parsed(t, "unrelated").newHighlighter([]string{token.Stem}, false).mayMatch(written) {
				t.Errorf("%q is ruled out for its stem %q", written, token.Stem)
			}
		}
	}
	if parsed(t, "deploy").newHighlighter(nil, false).mayMatch("Testing") {
		t.Error("an unrelated word is not ruled out")
	}
}
