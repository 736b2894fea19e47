package discover

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index/source"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

const described = "---\nname: a\ndescription: b\n---\n"

// outline gives a line for each site and each fault, sorted.
func outline(layout *Layout) string {
	var lines []string
	for _, site := range layout.Sites {
		line := fmt.Sprintf("%s %s %s", site.Root.Type, site.Kind, site.Path)
		if v := site.Verdict; v != nil {
			line += fmt.Sprintf(" %s %s", v.Status, v.Rule)
		}
		lines = append(lines, strings.TrimSpace(line))
	}
	for _, f := range layout.Faults {
		lines = append(lines, fmt.Sprintf("! %s %s", f.Rule, f.Path))
	}
	slices.Sort(lines)
	return "\n" + strings.Join(slices.Compact(lines), "\n")
}

func TestScan(t *testing.T) {
	for _, c := range []struct{ name, archive, want string }{
		{"every kind of a project", `
-- .claude/agents/team/a.md --
-- .claude/commands/git/a.md --
-- .claude/output-styles/a.md --
-- .claude/rules/a.md --
-- .claude/settings.json --
{"hooks": {}}
-- .claude/skills/a/SKILL.md --
-- .claude/skills/a/agents/part.md --
` + described + `-- .claude/workflows/a.js --
-- .mcp.json --
-- CLAUDE.md --
`, `
project agent .claude/agents/team/a.md
project command .claude/commands/git/a.md
project hook .claude/settings.json
project instructions CLAUDE.md
project mcp .mcp.json
project output-style .claude/output-styles/a.md
project rule .claude/rules/a.md
project skill .claude/skills/a/SKILL.md
project workflow .claude/workflows/a.js`},
		{"wrong places and names", `
-- .claude/.mcp.json --
-- .claude/agent/a.md --
-- .claude/commands/a.md.txt --
-- .claude/skills/README.md --
-- .claude/skills/a/SKILL.md.txt --
-- .claude/skills/archive/b/SKILL.md --
-- .claude/skills/c/skill.md --
-- .claude/skills/loose.md --
-- .claude/skills/team/d/SKILL.md --
-- .mcp.json --
{"servers": {"a": {"command": "a"}}}
`, `
! misplaced-file .claude/commands/a.md.txt
project agent .claude/agent/a.md ignored misplaced-file
project mcp .claude/.mcp.json ignored misplaced-file
project mcp .mcp.json ignored invalid-mcp-server
project skill .claude/skills/a/SKILL.md.txt ignored misplaced-file
project skill .claude/skills/archive/b/SKILL.md ignored not-loaded
project skill .claude/skills/c/skill.md conditional file-name-case
project skill .claude/skills/loose.md ignored misplaced-file
project skill .claude/skills/team/d/SKILL.md ignored misplaced-file`},
		{"links between skills, and loops", `
-- .claude/skills/a/SKILL.md --
-- .claude/skills/a/shared -> ../b --
-- .claude/skills/a/up -> .. --
-- .claude/skills/b/SKILL.md --
-- .claude/skills/loop -> loop --
-- .claude/skills/out -> ../../../x --
`, `
! dangling-symlink .claude/skills/loop
! symlink-leaves-source .claude/skills/out
project skill .claude/skills/a/SKILL.md
project skill .claude/skills/b/SKILL.md`},
		{"only the top .claude escapes the ignore rules", `
-- .gitignore --
.claude/
-- .claude/commands/a.md --
-- app/.claude/CLAUDE.md --
-- app/.claude/commands/a.md --
`, `
project command .claude/commands/a.md`},
		{"a manifest adds skills and replaces commands", `
-- .claude-plugin/plugin.json --
{"name": "kit", "skills": "./more", "commands": ["./a.md", "./gone.md", "../out.md"]}
-- a.md --
-- commands/b.md --
-- hooks/hooks.json --
{"Stop": []}
-- more/a/SKILL.md --
-- skills/b/SKILL.md --
`, `
! invalid-manifest .claude-plugin/plugin.json
plugin command a.md
plugin command commands/b.md ignored not-loaded
plugin hook hooks/hooks.json ignored invalid-hook
plugin plugin .claude-plugin/plugin.json
plugin skill more/a/SKILL.md
plugin skill skills/b/SKILL.md`},
		{"a plugin in .claude/plugins needs a marketplace", `
-- .claude-plugin/marketplace.json --
{"name": "shop", "owner": {"name": "team"}, "plugins": [{"name": "b", "source": "./.claude/plugins/b"}]}
-- .claude/plugins/a/.claude-plugin/plugin.json --
{"name": "a"}
-- .claude/plugins/a/commands/a.md --
-- .claude/plugins/b/commands/b.md --
`, `
collection marketplace .claude-plugin/marketplace.json
plugin command .claude/plugins/a/commands/a.md ignored
plugin command .claude/plugins/b/commands/b.md
plugin plugin .claude-plugin/marketplace.json
plugin plugin .claude/plugins/a/.claude-plugin/plugin.json ignored misplaced-file`},
		{"bare collections", `
-- agents/a.md --
` + described + `-- docs/commands/page.md --
---
title: A page
description: b
---
-- skills/a/SKILL.md --
`, `
collection agent agents/a.md
collection skill skills/a/SKILL.md`},
	} {
		tree, err := source.Open(testenv.Repo(t, c.archive))
		if err != nil {
			t.Fatal(err)
		}
		if got := outline(Scan(tree, "repo")); got != c.want {
			t.Errorf("%s: got%s\nwant%s", c.name, got, c.want)
		}
		tree.Close()
	}
}
