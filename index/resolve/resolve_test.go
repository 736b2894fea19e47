package resolve

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/cespare/xxhash/v2"

	"github.com/skillatlas/skillatlas/index/discover"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/source"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

func open(t *testing.T, dir string) *source.Tree {
	t.Helper()
	tree, err := source.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(tree.Close)
	return tree
}

func build(t *testing.T, archive string, home *Catalog) *Catalog {
	t.Helper()
	tree := open(t, testenv.Repo(t, archive))
	return Build("repo", tree, discover.Scan(tree, "repo"), home, nil)
}

func named(name string) string { return "---\nname: " + name + "\ndescription: Helps.\n---\n" }

// outline gives each item's name and status in the order of paths, then the faults.
func outline(c *Catalog) string {
	var parts, faults []string
	for _, item := range c.Items {
		parts = append(parts, fmt.Sprintf("%s %s", item.Name, item.Status))
	}
	for _, f := range c.Faults {
		faults = append(faults, "!"+f.Rule)
	}
	slices.Sort(faults)
	return strings.Join(append(parts, faults...), ", ")
}

const shopFile = "-- .claude-plugin/marketplace.json --\n" +
	`{"name": "shop", "owner": {"name": "Us"}, "plugins": [{"name": "kit", "source": "./kit"}]}` + "\n"

func TestNamesAndStatuses(t *testing.T) {
	const stop = `{"Stop": [{"hooks": [{"type": "command", "command": "a"}]}]}`
	for _, c := range []struct{ name, archive, want string }{
		{"folders enter a command's name, not an agent's",
			"-- .claude/agents/x/y.md --\n" + named("a") + "-- .claude/commands/git/tidy.md --\n" + named("b"), "a active, git:tidy active"},
		{"a skill beats a command",
			"-- .claude/commands/a.md --\n-- .claude/skills/a/SKILL.md --\n", "a shadowed, a active, !shadowed-name"},
		{"a skill's name yields to a folder",
			"-- .claude/skills/a/SKILL.md --\n" + named("b") + "-- .claude/skills/b/SKILL.md --\n", "a active, b active, !duplicate-name"},
		{"a nested skill is qualified only on a clash",
			"-- .claude/skills/a/SKILL.md --\n-- web/.claude/skills/a/SKILL.md --\n-- web/.claude/skills/b/SKILL.md --\n", "a active, web:a " +
				"conditional, b conditional"},
		{"agents that are skipped",
			"-- .claude/agents/NOTES.md --\n-- .claude/agents/README.md --\n-- .claude/agents/a.md --\n---\nname: a\n---\n-- " +
				".claude/agents/b.md --\nText\n",
			"NOTES ignored, a ignored, b ignored, !incomplete-agent, !misplaced-file, !not-loaded"},
		{"reserved and refused names",
			"-- .claude/commands/a<b.md --\n-- .claude/skills/Synced/SKILL.md --\n", "a<b ignored, Synced ignored, !refused-name, !refused-name"},
		{"a plugin that is not enabled",
			shopFile + "-- kit/agents/x/a.md --\n-- kit/skills/b/SKILL.md --\n" +
				named("kit:b"), "kit conditional, shop conditional, kit:x:a conditional, kit:b conditional"},
		{"the local settings decide",
			shopFile + "-- .claude/settings.json --\n" + `{"enabledPlugins": {"kit@shop": false}}` + "\n-- .claude/settings.local.json --\n" +
				`{"enabledPlugins": {"kit@shop": true}}` + "\n-- kit/commands/a.md --\n",
			"kit active, shop conditional, kit:a active"},
		{"a skill folder as a plugin",
			"-- .claude/skills/kit/.claude-plugin/plugin.json --\n{\"name\": \"kit\"}\n-- .claude/skills/kit/skills/a/SKILL.md --\n", "kit " +
				"active, kit:a active"},
		{"settings switch things off",
			"-- .claude/settings.json --\n" + `{"disableAllHooks": true, "hooks": ` + stop +
				`, "skillOverrides": {"a": "off"}, "disabledMcpjsonServers": ["db"]}` +
				"\n-- .claude/skills/a/SKILL.md --\n-- .mcp.json --\n" +
				`{"mcpServers": {"db": {"command": "a"}}}`, "Stop ignored, a ignored, db ignored"},
		{"a hook in frontmatter",
			"-- .claude/skills/a/SKILL.md --\n---\nhooks: " + stop + "\n---\n", "a active, Stop conditional"},
		{"one file through two paths",
			"-- AGENTS.md --\n-- CLAUDE.md -> AGENTS.md --\n", "CLAUDE.md active"},
		{"imports stop after four hops, and survive a cycle",
			"-- CLAUDE.md --\n@a.md @someone\n-- a.md --\n@b.md @CLAUDE.md\n-- b.md --\n@c.md\n-- c.md --\n@d.md\n-- d.md --\n@e.md\n-- e.md --\n",
			"CLAUDE.md active, a.md active, b.md active, c.md active, d.md active, !broken-import"},
	} {
		if got := outline(build(t, c.archive, nil)); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
		}
	}
}

func TestIDsSurviveEdits(t *testing.T) {
	before := build(t, "-- .claude/skills/notes/SKILL.md --\n"+named("a"), nil).Items[0].ID
	after := build(t, "-- .claude/skills/notes/SKILL.md --\n"+named("b")+"-- CLAUDE.md --\n", nil).Items[0].ID
	if before != after || !strings.HasPrefix(before, "notes-") {
		t.Errorf("got %s, then %s", before, after)
	}
}

func TestSupportingFilesStopAtTheNextSkillAndAtPrivateFiles(t *testing.T) {
	files := build(t, "-- s/SKILL.md --\n-- s/.env --\nA=1\n-- s/a/b.md --\nText\n-- s/inner/SKILL.md --\n-- s/keys.md -> .env --\n-- "+
		"s/run.sh --\nls\n", nil).Items[0].Files
	want := []model.File{{Path: "s/a/b.md", Size: 5, Text: "Text\n"}, {Path: "s/run.sh", Size: 3, Digest: xxhash.Sum64String("ls\n")}}
	if !slices.Equal(files, want) {
		t.Errorf("got %v, want %v", files, want)
	}
}

func TestSupportingFilesAtTheLimit(t *testing.T) {
	var archive strings.Builder
	archive.WriteString("-- s/SKILL.md --\n")
	for i := range MaxSupportingFiles {
		fmt.Fprintf(&archive, "-- s/%d --\n", i)
	}
	for extra, faults := range map[string]int{"": 0, "-- s/more --\n": 1} {
		if c := build(t, archive.String()+extra, nil); len(c.Items[0].Files) != MaxSupportingFiles || len(c.Faults) != faults {
			t.Errorf("got %d files and %v", len(c.Items[0].Files), c.Faults)
		}
	}
}
