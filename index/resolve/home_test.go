package resolve

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index/discover"
	"github.com/skillatlas/skillatlas/index/disk"
)

// buildHome reads an archive as the home folder, whose path replaces HOME in it.
func buildHome(t *testing.T, configDir, archive string) *Catalog {
	t.Helper()
	dir := t.TempDir()
	if err := disk.ExtractTxtar(dir, strings.ReplaceAll(archive, "HOME", filepath.ToSlash(dir))); err != nil {
		t.Fatal(err)
	}
	tree := open(t, dir)
	return Build("~", tree, discover.Home(tree, configDir), nil, nil)
}

func TestHomeReadsOnlyWhatClaudeCodeDoes(t *testing.T) {
	home := buildHome(t, ".claude", `
-- .claude.json --
{"userID": "madeup", "mcpServers": {"db": {"command": "db", "env": {"A": "madeup"}}}}
-- .claude/CLAUDE.md --
@~/notes.md @projects/a/memory/MEMORY.md
-- .claude/projects/a/memory/MEMORY.md --
madeup
-- .claude/skills/a -> ../../dotfiles/a --
-- .claude/skills/synced/a/SKILL.md --
-- .claude/skills/synced/b/SKILL.md --
-- code/.claude/skills/c/SKILL.md --
-- dotfiles/a/SKILL.md --
-- notes.md --
`)
	if got, want := outline(home),
		"db active, .claude/CLAUDE.md active, a shadowed, b conditional, a active, notes.md active, !shadowed-name"; got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
	for _, item := range home.Items {
		if shown := fmt.Sprint(*item, item.Server, home.Sources); strings.Contains(shown, "madeup") {
			t.Errorf("private text is held: %s", shown)
		}
	}
}

func TestAMovedConfigFolder(t *testing.T) {
	for _, dir := range []string{".", "config/claude"} {
		home := buildHome(t, dir, "-- "+dir+"/commands/a.md --\n-- .claude/commands/b.md --\n")
		if got := outline(home); got != "a active" {
			t.Errorf("%s: got %s", dir, got)
		}
	}
}

func TestPersonalSkillsWinAndPersonalAgentsLose(t *testing.T) {
	both := "-- .claude/agents/a.md --\n" + named("a") + "-- .claude/skills/b/SKILL.md --\n"
	if got, want := outline(build(t, both, buildHome(t, ".claude", both))), "a active, b shadowed, !shadowed-name"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestInstalledPlugins(t *testing.T) {
	home := buildHome(t, ".claude", `
-- .claude/plugins/installed_plugins.json --
{"version": 2, "plugins": {
  "docs@shop": [{"scope": "project", "installPath": "HOME/cache/docs"}, {"scope": "user", "installPath": "HOME/cache/docs"}],
  "gone@shop": [{"scope": "user", "installPath": "HOME/cache/gone"}],
  "old@shop": [{"scope": "user", "installPath": "HOME/cache/old"}],
  "team@other": [{"scope": "project", "installPath": "HOME/cache/team"}]}}
-- .claude/plugins/marketplaces/shop/.claude-plugin/marketplace.json --
{"plugins": [{"name": "docs", "source": "./", "skills": ["./skills/a"]}]}
-- cache/docs/skills/a/SKILL.md --
-- cache/docs/skills/unlisted/SKILL.md --
-- cache/old/.orphaned_at --
-- cache/old/commands/a.md --
-- cache/team/commands/a.md --
`)
	if got, want := outline(home), "team conditional, docs active, docs:a active, team:a conditional, !symlink-leaves-source"; got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
	project := build(t, "-- .claude/settings.json --\n"+`{"enabledPlugins": {"docs@shop": false, "team@other": true}}`, home)
	var names []string
	for member := range project.Contexts[0].All() {
		names = append(names, member.Name)
	}
	if got := strings.Join(names, " "); got != "team:a team" {
		t.Errorf("the project loads %s", got)
	}
}
