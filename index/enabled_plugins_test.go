package index_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/detail"
	"github.com/skillatlas/skillatlas/internal/testenv"
	"github.com/skillatlas/skillatlas/internal/testenv/indextest"
)

// shopRepo is a marketplace whose kit needs base, and was once old-kit.
var shopRepo = testenv.File(".claude-plugin/marketplace.json", `{"name": "shop", "owner": {"name": "Us"}, "renames": {"old-kit": "kit"}, "plugins": [
	{"name": "kit", "source": "./kit"}, {"name": "base", "source": "./base"}, {"name": "extra", "source": "./extra"},
	{"name": "far", "source": {"source": "github", "repo": "us/far"}}]}`) +
	testenv.File("kit/.claude-plugin/plugin.json", `{"name": "kit", "dependencies": ["base"]}`) +
	testenv.Definition("kit/skills/clock/SKILL.md", testenv.TellsTime, "Print the current time with date.") +
	testenv.Definition("base/skills/lint/SKILL.md", "Lints the code.", "Run the linter.") +
	testenv.Definition("extra/skills/draw/SKILL.md", "Draws a chart.", "Plot it.")

func enabling(key string, more ...string) string {
	return testenv.File(".claude/settings.json", fmt.Sprintf(`{"enabledPlugins": {%q: true}%s}`, key, strings.Join(more, "")))
}

func topOf(s *index.Snapshot, repo string) *model.Context {
	for _, context := range s.Contexts {
		if context.Repo == repo && context.Type == model.ProjectContext {
			return context
		}
	}
	return &model.Context{}
}

// pluginSkills lists what plugins add to a repository, and fails on an item that is not the snapshot's own.
func pluginSkills(t *testing.T, s *index.Snapshot, repo string) string {
	t.Helper()
	var names []string
	for member := range topOf(s, repo).All() {
		if s.Item(member.Item.ID) != member.Item {
			t.Errorf("%s is a stale item", member.Name)
		}
		if member.Item.Kind == model.Skill && member.Plugin != "" {
			names = append(names, member.Item.Repo+"/"+member.Name)
		}
	}
	return strings.Join(names, " ")
}

func TestAnEnabledPluginJoinsItsUsers(t *testing.T) {
	const both = "two/kit:clock two/base:lint"
	declared := `, "extraKnownMarketplaces": {%q: {"source": {"source": "directory", "path": %q}}}`
	for name, c := range map[string]struct{ settings, skills, rules, absent string }{
		"by name":                {enabling("kit@shop"), both, "", ""},
		"by source":              {enabling("kit@ours", fmt.Sprintf(declared, "ours", "../two")), both, "", ""},
		"the source beats names": {enabling("kit@shop", fmt.Sprintf(declared, "shop", "../three")), "three/kit:clock three/base:lint", "", ""},
		"by the key's alias": {strings.Replace(enabling("kit@ours", fmt.Sprintf(declared, "ours", "../two")), "extraKnown", "additional", 1),
			both, "", ""},
		"renamed":             {enabling("old-kit@shop"), both, "renamed-plugin", ""},
		"gone":                {enabling("box@shop"), "", "gone-plugin", ""},
		"another marketplace": {enabling("kit@mall", fmt.Sprintf(declared, "mall", "../mall")), "", "absent-plugin", "{mall ../mall [kit]}"},
		"files elsewhere":     {enabling("far@shop"), "", "absent-plugin", "{shop https://github.com/us/far [far]}"},
		"a dependency is off": {enabling("kit@shop", `, "enabledPlugins": {"kit@shop": true, "base@shop": false}`), "two/kit:clock", "", ""},
	} {
		s := indextest.Snapshot(t, c.settings, shopRepo, shopRepo)
		var rules []string
		for _, f := range s.Findings {
			if strings.HasSuffix(f.Rule, "-plugin") && f.Repo == "one" {
				rules = append(rules, f.Rule)
			}
		}
		absent := testenv.ListOf(topOf(s, "one").Absent, func(a model.AbsentPlugins) string {
			return fmt.Sprintf("{%s %s %s}", a.Marketplace, a.Source, a.Plugins)
		})
		if skills := pluginSkills(t, s, "one"); skills != c.skills || strings.Join(rules, " ") != c.rules || absent != c.absent {
			t.Errorf("%s: skills %q, findings %q, absent %q", name, skills, rules, absent)
		}
	}
}

func TestAnEnabledPluginInAnUnfetchedSubmoduleIsSaidToBeLeftOut(t *testing.T) {
	market := testenv.File(".gitmodules", "[submodule \"ext\"]\npath = ext") + testenv.File(".claude-plugin/marketplace.json",
		`{"name": "shop", "owner": {"name": "Us"}, "plugins": [{"name": "kit", "source": "./ext/kit"}]}`)
	fetched := market + testenv.Definition("ext/kit/skills/clock/SKILL.md", testenv.TellsTime, "Print the time.")
	const notice = "Answers about this repository leave out kit. Fetch the submodule that holds ext/kit, in a local clone of the marketplace shop."
	for name, c := range map[string]struct {
		repos []string
		want  string
	}{
		"its own":   {[]string{enabling("kit@shop") + market}, notice},
		"another's": {[]string{enabling("kit@shop"), market}, notice},
		"fetched":   {[]string{enabling("kit@shop"), fetched}, ""},
		"unused":    {[]string{market}, ""},
	} {
		if got := testenv.ListOf(indextest.Snapshot(t, c.repos...).Findings, func(f model.Finding) string { return f.Message }); got != c.want {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestCallsAndRivalsReachAnEnabledPlugin(t *testing.T) {
	s := indextest.Snapshot(t, enabling("kit@shop")+testenv.TimeAgent+testenv.Command("ship", "Ships.", "1. Invoke the `base:lint` skill."), shopRepo)
	calls := testenv.ListOf(s.Edges, func(e model.Edge) string { return fmt.Sprint(e.Type, " ", e.To == indextest.ID(t, s, "base:lint")) })
	if !strings.Contains(calls, "invoke true") || len(s.Overlaps) != 1 || s.Overlaps[0].Scope != model.SameContext {
		t.Errorf("edges %s, overlaps %+v", calls, s.Overlaps)
	}
}

func TestTwoRepositoriesMayUseEachOthersPlugins(t *testing.T) {
	s := indextest.Snapshot(t, enabling("extra@shop")+strings.Replace(shopRepo, `"shop"`, `"mall"`, 1), enabling("base@mall")+shopRepo)
	if one, two := pluginSkills(t, s, "one"), pluginSkills(t, s, "two"); one != "two/extra:draw" || two != "one/base:lint" {
		t.Errorf("got %q and %q", one, two)
	}
}

func TestAnEditToAPluginRefreshesItsUsers(t *testing.T) {
	dirs := testenv.Repos(t, enabling("base@shop"), shopRepo)
	live, err := index.Start(t.Context(), index.Options{Sources: dirs, Follow: true, CacheDir: t.TempDir()})
	testenv.Must(t, err)
	defer func() { testenv.Must(t, live.Close()) }()
	s, err := live.Wait(t.Context())
	testenv.Must(t, err)
	if got := pluginSkills(t, s, "one"); got != "two/base:lint" {
		t.Fatalf("at first: %q", got)
	}
	testenv.Must(t, os.Rename(filepath.Join(dirs[1], "base/skills/lint"), filepath.Join(dirs[1], "base/skills/vet")))
	for {
		s, _, changed := live.State()
		if pluginSkills(t, s, "one") == "two/base:vet" {
			return
		}
		<-changed
	}
}

func TestANameThatAnEnabledPluginLacksIsAWarning(t *testing.T) {
	settings := enabling("kit@shop", `, "permissions": {"allow": ["Skill(kit:tidy-up)", "Skill(kit:clock)"]}`)
	s := indextest.Snapshot(t, settings+testenv.Command("ship", "Ships.", "Skill(kit:write-summary)"), shopRepo)
	var warned []string
	for _, f := range s.Findings {
		if f.Repo == "one" && f.Severity == model.Warning {
			warned = append(warned, f.Rule)
		}
	}
	if got := strings.Join(warned, " "); got != "missing-target gone-name" {
		t.Errorf("warnings: %s", got)
	}
}

func TestAPluginKnowsWhoEnablesIt(t *testing.T) {
	s := indextest.Snapshot(t, enabling("kit@shop"), shopRepo, enabling("base@shop"))
	for name, want := range map[string]string{"kit": "one", "kit:clock": "one", "base:lint": "one three", "extra": ""} {
		detail, err := detail.Of(s, indextest.ID(t, s, name))
		testenv.Must(t, err)
		var repos []string
		for _, context := range detail.EnabledBy {
			repos = append(repos, context.Repo)
		}
		if got := strings.Join(repos, " "); got != want {
			t.Errorf("%s is enabled by %q", name, got)
		}
	}
}
