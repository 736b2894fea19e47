package edit_test

import (
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/patch"
	"github.com/skillatlas/skillatlas/internal/edit"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

// In these archives, «x» is a name that a rename must change. The same word without the marks must stay.
const skillAndUsers = `
-- .claude/skills/«review»/SKILL.md --
---
name: "«review»" # as typed
description: Use when the user says "review".
---
Run .claude/skills/«review»/scripts/review.sh, and review what it prints.
-- .claude/skills/«review»/scripts/review.sh --
echo reviewing
-- .claude/skills/«review»/evals/evals.json --
{"skill_name": "«review»", "evals": []}
-- .claude/skills/ship/SKILL.md --
---
description: Ships.
allowed-tools: Skill(«review»)
---
Run /«review» to review the diff, as [its steps](../«review»/SKILL.md) say.
Do not run /other:review, and do not read docs/review/index.md.
-- .claude/agents/checker.md --
---
name: checker
description: Checks.
skills:
  - ship
  - «review»
---
Use the «review» skill. A code review takes time.
-- .claude/settings.json --
{"permissions": {"allow": ["Skill(«review»)", "Bash(gh pr review:*)"]}, "skillOverrides": {"«review»": "on"}}
-- .skillatlas.triggers.yaml --
version: 1
tests:
  - request: Please review this.
    expect: [ship, «review»]
-- .github/workflows/ci.yml --
jobs:
  review:
    steps:
      - run: claude -p "/«review»"
-- docs/review/index.md --
Review is a habit. The review command of the shell — review skill — is another.
See [«review»](../../.claude/skills/«review»/SKILL.md).
Label it **review**.
-- server.js --
app.get("/review", handler)
`

const agentAndUsers = `
-- .claude-plugin/marketplace.json --
{"name": "shop", "owner": {"name": "Us"}, "plugins": [{"name": "kit", "source": "./kit"},
  {"name": "box", "source": "./box", "agents": ["./agents/code-critic.md"]}]}
-- kit/.claude-plugin/plugin.json --
{"name": "kit", "agents": ["./agents/«code-critic».md"]}
-- kit/agents/«code-critic».md --
---
name: «code-critic»
description: Finds weak points.
---
You are the code critic.
-- kit/hooks/hooks.json --
{"hooks": {"SubagentStop": [{"matcher": "kit:«code-critic»", "hooks": [{"type": "command", "command": "echo done"}]}]}}
-- kit/commands/ship.md --
Task(subagent_type: "kit:«code-critic»")
Ask @agent-kit:«code-critic», since «code-critic» knows. Then run npx code-critic and code-critic.py from acme/code-critic.
-- box/.claude-plugin/plugin.json --
{"name": "box"}
-- box/agents/code-critic.md --
---
name: code-critic
description: Praises.
---
Praise.
-- box/commands/wrap.md --
Launch the code-critic agent, and then launch kit:«code-critic».
`

const pluginAndUsers = `
-- .claude-plugin/marketplace.json --
{"name": "kit", "owner": {"name": "Us"}, "plugins": [{"name": "«kit»", "source": "./plugins/«kit»"}]}
-- .claude/settings.json --
{"enabledPlugins": {"«kit»@kit": true}, "permissions": {"allow": ["mcp__plugin_«kit»_db__query"]}}
-- plugins/«kit»/.claude-plugin/plugin.json --
{"name": "«kit»"}
-- plugins/«kit»/.mcp.json --
{"mcpServers": {"db": {"command": "db"}}}
-- plugins/«kit»/commands/notes.md --
Write notes.
-- README.md --
This kit has /«kit»:notes.
`

const commandAndUsers = `
-- .claude/commands/git/«tidy».md --
Keep branches tidy.
-- .claude/commands/ship.md --
Run /git:«tidy» first. See @.claude/commands/git/«tidy».md.
`

var renames = []struct{ archive, name, word string }{
	{skillAndUsers, "review", "review"}, {agentAndUsers, "kit:code-critic", "code-critic"},
	{pluginAndUsers, "plugins/kit/.claude-plugin/plugin.json", "kit"}, {commandAndUsers, "git:tidy", "tidy"},
}

func withName(archive, word, name string) string {
	return strings.ReplaceAll(archive, "«"+word+"»", name)
}

func snapshotOfDirs(t *testing.T, dirs ...string) *index.Snapshot {
	t.Helper()
	s, err := index.Build(t.Context(), index.Options{Sources: dirs})
	testenv.Must(t, err)
	return s
}

func proposeRename(t *testing.T, from, to string, dirs ...string) (edit.Rename, error) {
	t.Helper()
	s := snapshotOfDirs(t, dirs...)
	query, err := edit.RenameByName(s, from, to, "")
	if err != nil {
		return edit.Rename{}, err
	}
	return query.Answer(t.Context(), s)
}

func applyRename(t *testing.T, dir, from, to string) edit.Rename {
	t.Helper()
	rename, err := proposeRename(t, from, to, dir)
	testenv.Must(t, err)
	if rename.Patch == nil {
		t.Fatalf("%s is not renamed to %s: %v", from, to, rename.Objections)
	}
	testenv.Must(t, rename.Patch.Write(dir))
	return rename
}

// everyByte gives the mode and the content of each file, and the target of each link.
func everyByte(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	testenv.Must(t, filepath.WalkDir(dir, func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Name() == ".git" {
			return err
		}
		info, err := entry.Info()
		data, _ := os.ReadFile(file)
		target, _ := os.Readlink(file)
		files[strings.TrimPrefix(file, dir)] = fmt.Sprint(info.Mode(), target, " ", string(data))
		return err
	}))
	return files
}

func wantSameFiles(t *testing.T, got, want map[string]string) {
	t.Helper()
	for _, name := range slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(slices.Collect(maps.Keys(got)), maps.Keys(want))))) {
		if got[name] != want[name] {
			t.Errorf("%s is\n%s\nwant\n%s", name, got[name], want[name])
		}
	}
}

func TestARenameChangesEveryReferenceAndNothingElse(t *testing.T) {
	for _, c := range renames {
		dir := testenv.Repo(t, withName(c.archive, c.word, c.word))
		applyRename(t, dir, c.name, "fresh")
		wantSameFiles(t, everyByte(t, dir), everyByte(t, testenv.Repo(t, withName(c.archive, c.word, "fresh"))))
	}
}

func TestARenameListsWhatItLeaves(t *testing.T) {
	user := testenv.Repo(t, "-- CLAUDE.md --\nAsk kit:code-critic.")
	rename, err := proposeRename(t, "kit:code-critic", "judge",
		testenv.Repo(t, withName(agentAndUsers, "code-critic", "code-critic")), user)
	testenv.Must(t, err)
	var left []string
	for _, line := range rename.Left {
		left = append(left, fmt.Sprintf("%s %s:%d", line.Why, line.Path, line.Line.Line))
	}
	testenv.Equal(t, "left", strings.Join(left, ", "), "unsure kit/commands/ship.md:2, spelling kit/agents/code-critic.md:5, "+
		"other-path .claude-plugin/marketplace.json:2, other-name box/agents/code-critic.md:2, other-name box/commands/wrap.md:1")
	testenv.Equal(t, "lines elsewhere", len(rename.Elsewhere), 1)
}

func TestARenameRefusesABadName(t *testing.T) {
	skills := testenv.Repo(t, withName(skillAndUsers, "review", "review")+"-- .claude/skills/empty/notes.txt --\n")
	agents := testenv.Repo(t, withName(agentAndUsers, "code-critic", "code-critic"))
	for _, c := range [][4]string{
		{skills, "review", "ship", "is taken"}, {skills, "review", "empty", "is taken"}, {skills, "review", "compact", "is taken"},
		{skills, "review", "../up", "lower-case"}, {skills, "review", "Big Name", "lower-case"}, {skills, "review", "true", "YAML"},
		{skills, "review", "review", "already"}, {agents, "code-critic", "judge", "2 items"},
		{agents, "kit:code-critic", "box:judge", "prefix"},
	} {
		if _, err := proposeRename(t, c[1], c[2], c[0]); err == nil || !strings.Contains(err.Error(), c[3]) {
			t.Errorf("renaming %s to %s gives %v, want %q", c[1], c[2], err, c[3])
		}
	}
}

func TestARenameKeepsLinksWorking(t *testing.T) {
	build := func(name string) string {
		dir := testenv.Repo(t, "-- .agents/skills/"+name+"/SKILL.md --\n---\ndescription: Writes notes.\n---\nWrite.\n"+
			"-- .claude/skills/.keep --\n")
		if err := os.Symlink("../../.agents/skills/"+name, filepath.Join(dir, ".claude/skills", name)); err != nil {
			t.Skip(err)
		}
		return dir
	}
	dir := build("notes")
	applyRename(t, dir, "notes", "minutes")
	wantSameFiles(t, everyByte(t, dir), everyByte(t, build("minutes")))
}

func TestASkillAtTheTopOfAPluginLeavesThePluginsFolder(t *testing.T) {
	archive := strings.ReplaceAll(pluginAndUsers, "«kit»", "kit") +
		"-- plugins/kit/SKILL.md --\n---\nname: «kit»\ndescription: Packs.\n---\n"
	dir := testenv.Repo(t, withName(archive, "kit", "kit"))
	applyRename(t, dir, "plugins/kit/SKILL.md", "pack")
	wantSameFiles(t, everyByte(t, dir), everyByte(t, testenv.Repo(t, withName(archive, "kit", "pack"))))
}

func TestRenamingThereAndBackRestoresEveryByte(t *testing.T) {
	savedAs := []func(string) string{
		func(text string) string { return text },
		func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") },
		func(text string) string { return strings.Replace(text, "\n", "\r\n", 2) },
		func(text string) string { return "\uFEFF" + strings.TrimSuffix(text, "\n") },
		func(text string) string {
			encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
			return encoded
		},
	}
	for seed := range uint64(24) {
		random, c := rand.New(rand.NewPCG(seed, 0)), renames[int(seed)%len(renames)]
		names := []string{c.word, "old-" + c.word, "zebra", "q2-plan-b", "x9"}
		random.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
		// A name that becomes an everyday word cannot be told from one afterwards, so the way there leads to a hyphenated name.
		from, to := names[0], fmt.Sprintf("new-%c%d", 'a'+random.IntN(26), random.IntN(1000))
		dir := testenv.Repo(t, withName(c.archive, c.word, from))
		for _, name := range slices.Sorted(maps.Keys(everyByte(t, dir))) {
			if data, err := os.ReadFile(dir + name); err == nil {
				testenv.Must(t, os.WriteFile(dir+name, []byte(savedAs[random.IntN(len(savedAs))](string(data))), 0))
				testenv.Must(t, os.Chmod(dir+name, []fs.FileMode{0o644, 0o755, 0o600}[random.IntN(3)]))
			}
		}
		before := everyByte(t, dir)
		applyRename(t, dir, strings.Replace(c.name, c.word, from, 1), to)
		if maps.Equal(before, everyByte(t, dir)) {
			t.Errorf("with seed %d, nothing changed", seed)
		}
		applyRename(t, dir, strings.Replace(c.name, c.word, to, 1), from)
		if wantSameFiles(t, everyByte(t, dir), before); t.Failed() {
			t.Fatalf("seed %d: %s to %s and back", seed, from, to)
		}
	}
}

func TestRepointingGivesTheCallersTheOtherName(t *testing.T) {
	archive := testenv.Skill("notes", "Writes notes.", "These are the /notes steps.") + testenv.Skill("minutes", "Writes minutes.") +
		testenv.Command("ship", "Ships.", "Run /«notes», then read the notes and .claude/skills/«notes»/SKILL.md.")
	dir := testenv.Repo(t, withName(archive, "notes", "notes"))
	s := snapshotOfDirs(t, dir)
	tree, err := s.Repo(s.Repos[0].Name).Open()
	testenv.Must(t, err)
	defer tree.Close()
	from, _ := s.Find("notes", "")
	to, _ := s.Find("minutes", "")
	editor := patch.NewEditor(tree)
	_, err = edit.Repoint(editor, s, from, to)
	testenv.Must(t, err)
	repointed, err := editor.Patch()
	testenv.Must(t, err)
	testenv.Must(t, repointed.Write(dir))
	wantSameFiles(t, everyByte(t, dir), everyByte(t, testenv.Repo(t, withName(archive, "notes", "minutes"))))
}
