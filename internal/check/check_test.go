package check

import (
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

func withDeadLinks(t *testing.T, names ...string) *index.Snapshot {
	t.Helper()
	archive := ""
	for _, name := range names {
		archive += "-- .claude/agents/" + name + ".md -> gone.md --\n"
	}
	return snapshotOf(t, archive)
}

func snapshotOf(t *testing.T, archives ...string) *index.Snapshot {
	t.Helper()
	var sources []string
	for _, archive := range archives {
		sources = append(sources, testenv.Repo(t, archive))
	}
	snapshot, err := index.Build(t.Context(), index.Options{Sources: sources, CacheDir: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	return snapshot
}

func TestABaselineKnowsEachFindingOfACause(t *testing.T) {
	before := withDeadLinks(t, "a", "b", "c")
	if folded, all := Run(before, Options{}), Run(before, Options{Unfold: true}); len(folded.Findings) != 1 || len(all.Findings) != 3 {
		t.Errorf("got %v, and unfolded %v", folded.Findings, all.Findings)
	}
	options := Options{FailOn: model.Warning, Baseline: Baseline(before)}
	if got := Run(before, options); got.Failed || got.Known != 3 || got.Fixed != 0 {
		t.Errorf("with no change: got %+v", got)
	}
	got := Run(withDeadLinks(t, "b", "c", "d", "e"), options)
	if !got.Failed || got.Known != 2 || got.Fixed != 1 || len(got.Findings) != 1 ||
		got.Findings[0].Path != ".claude/agents/d.md" || got.Findings[0].More != 1 {
		t.Errorf("with one mended and two new: got %+v", got)
	}
}

func TestASilencedFindingIsNotFixed(t *testing.T) {
	const link = "-- .claude/agents/b.md -> gone.md --\n"
	known := Baseline(withDeadLinks(t, "a", "b"))
	config := "-- .skillatlas.yaml --\nversion: 1\nsilence:\n  - rule: " + known[0].Rule + "\n    reason: Made at install time.\n"
	if got := Run(snapshotOf(t, link+config), Options{Baseline: known}); got.Fixed != 1 || got.Silenced != 1 || got.Known != 0 {
		t.Errorf("with one mended and one silenced: got %+v", got)
	}
}

func TestAConflictWithAnEnabledPluginNamesItsRepository(t *testing.T) {
	const skill = "/SKILL.md --\n---\ndescription: Shows the current time in each office. Use when asked for the time.\n---\n"
	snapshot := snapshotOf(t,
		"-- .claude/skills/clock"+skill+"Run date.\n"+`-- .claude/settings.json --
{"enabledPlugins": {"kit@shop": true}}`,
		"-- kit/skills/hours"+skill+"Ask the time server.\n"+`-- .claude-plugin/marketplace.json --
{"name": "shop", "owner": {"name": "Us"}, "plugins": [{"name": "kit", "source": "./kit"}]}`)
	want := "(kit/skills/hours/SKILL.md in " + snapshot.Repos[1].Name + ")"
	if got := Run(snapshot, Options{}).Conflicts; len(got) != 1 || !strings.Contains(got[0].Message, want) {
		t.Errorf("got %+v, want %s", got, want)
	}
}
