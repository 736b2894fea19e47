package install

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/git"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

const shop = `
-- .claude-plugin/marketplace.json --
{"name": "shop", "owner": {"name": "A"}, "plugins": [
 {"name": "kit-entry", "source": "./kit"}, {"name": "base", "source": "./base"}, {"name": "broken", "source": "./broken"},
 {"name": "x;date", "source": "./odd"},
 {"name": "far", "source": {"source": "github", "repo": "acme/far", "ref": "v2"}}]}
-- kit/.claude-plugin/plugin.json --
{"name": "kit", "dependencies": ["base", "lint@elsewhere"]}
-- kit/skills/notes/SKILL.md --
---
description: Takes notes.
---
-- base/.claude-plugin/plugin.json --
{"name": "base"}
-- broken/.claude-plugin/plugin.json --
{"name": "broken",
-- broken/skills/mend/SKILL.md --
---
description: Mends.
---
Run ${CLAUDE_PLUGIN_ROOT}/mend.sh
-- odd/.claude-plugin/plugin.json --
{"name": "odd"}
-- un $(listed)/.claude-plugin/plugin.json --
{"name": "unlisted"}
`

// checkout makes a repository whose origin is never fetched.
func checkout(t *testing.T, origin, archive string) string {
	t.Helper()
	dir := testenv.Repo(t, archive)
	testenv.Git(t, dir, "init")
	testenv.Git(t, dir, "remote", "add", "origin", origin)
	testenv.Git(t, dir, "commit", "--allow-empty", "-m", "Start")
	return dir
}

func build(t *testing.T, sources ...string) *index.Snapshot {
	t.Helper()
	s, err := index.Build(t.Context(), index.Options{Sources: sources})
	testenv.Must(t, err)
	return s
}

func idOf(t *testing.T, s *index.Snapshot, name string) string {
	t.Helper()
	item, err := s.Find(name, "")
	testenv.Must(t, err)
	return item.ID
}

func guideTo(t *testing.T, s *index.Snapshot, name string) Guide {
	t.Helper()
	guide, err := Of(s, idOf(t, s, name))
	testenv.Must(t, err)
	return guide
}

func same(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

func says(t *testing.T, notes []string, want string) {
	t.Helper()
	if !strings.Contains(strings.Join(notes, " "), want) {
		t.Errorf("%q lacks %q", notes, want)
	}
}

func TestPluginsAreInstalledByTheirEntry(t *testing.T) {
	s := build(t, checkout(t, "https://me:hunter2@github.com/acme/shop.git", shop),
		checkout(t, "git@github.com:acme/far.git", "-- .claude-plugin/plugin.json --\n{\"name\": \"distant\"}"))
	const add = "/plugin marketplace add acme/shop"
	guide := guideTo(t, s, "kit:notes")
	if len(guide.Recipes) != 1 || guide.Download != nil {
		t.Fatalf("%+v", guide)
	}
	recipe := guide.Recipes[0]
	same(t, recipe.Lines, add, "/plugin install kit-entry@shop")
	same(t, []string{strings.Join(strings.Fields(recipe.Settings), "")},
		`{"extraKnownMarketplaces":{"shop":{"source":{"source":"github","repo":"acme/shop"}}},"enabledPlugins":{"kit-entry@shop":true}}`)
	same(t, recipe.Dependencies, "base@shop", "lint@elsewhere")
	same(t, recipe.Notes, "Add the marketplace elsewhere first, for the dependency lint.")

	far := guideTo(t, s, "distant").Recipes[0]
	same(t, far.Lines, add, "/plugin install far@shop")
	says(t, far.Notes, "at v2")
	same(t, guideTo(t, s, "shop").Recipes[0].Lines, add)
}

func TestWhatCannotBeInstalledSaysWhatWorks(t *testing.T) {
	s := build(t, checkout(t, "https://git.example.com/acme/shop", shop))
	unlisted := guideTo(t, s, "unlisted")
	says(t, unlisted.Notes, "No marketplace")
	same(t, unlisted.Trial, "git clone https://git.example.com/acme/shop", "claude --plugin-dir './shop/un $(listed)'")

	broken := guideTo(t, s, "broken:mend")
	says(t, broken.Notes, "does not load")
	says(t, broken.Notes, "CLAUDE_PLUGIN_ROOT")
	if broken.Recipes != nil || broken.Download == nil {
		t.Errorf("%+v", broken)
	}
	if odd := guideTo(t, s, "odd"); odd.Recipes != nil || odd.Notes == nil {
		t.Errorf("an entry with a second command gives %+v", odd)
	}
}

func TestNoRemoteShowsNoPath(t *testing.T) {
	origin := t.TempDir()
	for _, dir := range []string{testenv.Repo(t, shop), checkout(t, origin, shop)} {
		guide := guideTo(t, build(t, dir), "kit")
		same(t, guide.Recipes[0].Lines, "/plugin marketplace add ./", "/plugin install kit-entry@shop")
		says(t, guide.Recipes[0].Notes, "no remote")
		if text, _ := json.Marshal(guide); strings.Contains(string(text), dir) || strings.Contains(string(text), origin) {
			t.Errorf("a path shows in %s", text)
		}
	}
}

func TestLocate(t *testing.T) {
	const hub, lab = "https://github.com/a/b", "https://example.com/a/b"
	const aws = "https://git-codecommit.eu-west-1.amazonaws.com/v1/repos/b"
	for want, c := range map[string]struct {
		up     git.Upstream
		source marketplaceSource
	}{
		"a/b@v1":         {git.Upstream{URL: hub, GitHub: "a/b", Ref: "v1"}, marketplaceSource{Source: "github", Repo: "a/b", Ref: "v1"}},
		"a/b":            {git.Upstream{URL: hub, GitHub: "a/b", Ref: strings.Repeat("a", 40)}, marketplaceSource{Source: "github", Repo: "a/b"}},
		lab + ".git#r/1": {git.Upstream{URL: lab, Ref: "r/1"}, marketplaceSource{Source: "git", URL: lab + ".git", Ref: "r/1"}},
		aws:              {git.Upstream{URL: aws}, marketplaceSource{Source: "git", URL: aws}},
		"./b/tools":      {git.Upstream{URL: lab, Folder: "tools"}, marketplaceSource{Source: "directory", Path: "./tools"}},
		"./":             {git.Upstream{URL: lab + "\n/clear"}, marketplaceSource{Source: "directory", Path: "./"}},
	} {
		if got, source := new(Recipe).marketplaceLocation(c.up, "."); got != want || source != c.source {
			t.Errorf("%+v gives %q and %+v, want %q and %+v", c.up, got, source, want, c.source)
		}
	}
}

func TestPersonalItemsHaveNoGuideAndAreNotLinked(t *testing.T) {
	home := testenv.Repo(t, "-- .claude/skills/diary/SKILL.md --\n---\ndescription: Keeps a diary.\n---\n")
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	t.Setenv("CLAUDE_CONFIG_DIR", "")
	project := testenv.Repo(t, "-- .claude/agents/scribe.md --\n---\nname: scribe\ndescription: Writes.\nskills: [diary]\n---\n")
	s, err := index.Build(t.Context(), index.Options{Sources: []string{project}, User: true})
	testenv.Must(t, err)
	if guide := guideTo(t, s, "diary"); !guide.Empty() {
		t.Errorf("%+v", guide)
	}
	if _, err := Zip(s, idOf(t, s, "diary")); err == nil {
		t.Error("a personal skill has a zip")
	}
	if needs := guideTo(t, s, "scribe").Needs; len(needs) != 1 || needs[0].Item != nil {
		t.Errorf("%+v", needs)
	}
}
