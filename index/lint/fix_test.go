package lint

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index/calls"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/patch"
)

// fixed applies the fixes of one rule's findings, and returns the files that changed and the findings that are left.
func fixed(t *testing.T, rule, example string) (changed string, left []model.Finding) {
	t.Helper()
	in := input(t, example)
	editor, findings := patch.NewEditor(in.Tree), Run(in)
	if !slices.ContainsFunc(findings, func(f model.Finding) bool { return f.Rule == rule }) {
		t.Fatalf("%s\ngives no %s, but %+v", example, rule, findings)
	}
	for _, f := range findings {
		if f.Rule == rule && Fix(patch.NewEditor(in.Tree), in.Items, in.Edges, f) == nil {
			must(t, Fix(editor, in.Items, in.Edges, f))
		}
	}
	p, err := editor.Patch()
	must(t, err)
	for _, f := range p.Files() {
		changed += file(f.To, strings.TrimSuffix(string(f.After), "\n"))
		to := filepath.Join(in.Tree.Dir(), f.To)
		must(t, os.Remove(filepath.Join(in.Tree.Dir(), f.From)))
		must(t, os.MkdirAll(filepath.Dir(to), 0o700))
		must(t, os.WriteFile(to, f.After, map[bool]os.FileMode{false: 0o600, true: 0o700}[f.Executable]))
	}
	after := read(t, in.Tree.Dir())
	after.Edges = calls.Edges(after.Items, after.Contexts, nil)
	return changed, slices.DeleteFunc(Run(after), func(f model.Finding) bool { return f.Rule != rule && f.Severity == model.Note })
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestEveryFixMendsItsFailingExample(t *testing.T) {
	for _, doc := range Rules() {
		if HasFix(doc.ID) {
			t.Run(doc.ID, func(t *testing.T) {
				if changed, left := fixed(t, doc.ID, doc.Failing); len(left) > 0 || doc.Fix == "" {
					t.Errorf("the fix gives\n%s\nand leaves %+v", changed, left)
				}
			})
		}
	}
}

func TestWhatFixesWrite(t *testing.T) {
	manifest := func(json string) string { return file("kit/.claude-plugin/plugin.json", json) }
	kitHooks := func(json string) string { return file("kit/hooks/hooks.json", json) }
	nested := func(name, body string) string { return definition(".claude/skills/"+name+"/SKILL.md", describes, body) }
	kitCritic := func(head string) string { return definition("kit/agents/critic.md", criticAgent+head, "") }
	// An empty result means that the finding needs a choice.
	for _, c := range []struct{ rule, before, after string }{
		{"invalid-frontmatter",
			agent("name: a # ours\ndescription: Use when: asked\n\n<example>\nContext: A\nuser: \"Hi\"\n</example>\n\ntools: [Read]\nnote: @a"),
			agent("name: a # ours\ndescription: |-\n  Use when: asked\n\n  <example>\n  Context: A\n  user: \"Hi\"\n  </example>\n\n" +
				"tools: [Read]\nnote: \"@a\"")},
		{"invalid-frontmatter", skill(`description: "Say "hi" to all"` + "\nmodel:opus\npaths:\n\t- *.go\nargument-hint: [a] [b]"),
			skill(`description: "Say \"hi\" to all"` + "\nmodel: opus\npaths:\n  - \"*.go\"\nargument-hint: \"[a] [b]\"")},
		{"invalid-frontmatter", skill(`description: "Use for „ship", and so on."`), skill(`description: "Use for „ship\", and so on."`)},
		{"invalid-frontmatter", skill(`description: "Ship" or "tag"`), skill(`description: '"Ship" or "tag"'`)},
		{"invalid-frontmatter", skill("description: Write notes.\n  Use when: asked"),
			skill("description: >-\n  Write notes.\n  Use when: asked")},
		{"invalid-frontmatter", skill("description: |\n  Write notes.\nBe brief."), skill("description: |\n  Write notes.\n  Be brief.")},
		{"invalid-frontmatter", file(notesSkill, "---\n"+describes+"\n\n# Notes"), file(notesSkill, "---\n"+describes+"\n---\n\n# Notes")},
		{"invalid-frontmatter", skill(describes + "\n\n# Notes\nList the commits."), ""},
		{"inert-field", agent(criticAgent + "\nallowedTools:\n  - Read # only"), agent(criticAgent + "\ntools:\n  - Read # only")},
		{"inert-field", agent(criticAgent + "\nallowedTools: read, shell"), ""},
		{"inert-field", agent(criticAgent + "\nallowedTools: AskUserQuestion, mcp__a__b"), ""},
		{"inert-field", skill(describes + "\ntools: Read, Bash(git log *)"), skill(describes + "\nallowed-tools: Read, Bash(git log *)")},
		{"inert-field", skill(describes + "\ntools: Read, Bash"), ""},
		{"inert-field", skill(describes + "\nagent: Explore"), ""},
		{"lost-in-plugin", kitPlugin + kitCritic("\npermissionMode: plan"), ""},
		{"ignored-matcher", hook("Stop", "deploy", "a"), ""},
		{"ignored-matcher", hook("PreToolUse", "tool == 'Edit' || tool == 'Write'", "a"), hook("PreToolUse", "Edit|Write", "a")},
		{"hook-cannot-fire", hook("PreToolUse", "edit write", "a"), hook("PreToolUse", "Edit|Write", "a")},
		{"hook-cannot-fire", hook("preToolUse", "Bash", "a"), hook("PreToolUse", "Bash", "a")},
		{"script-not-executable", hook("Stop", "", "$CLAUDE_PROJECT_DIR/a.py") + file("a.py", "print()"), ""},
		{"invalid-manifest", manifest(`{"name": "kit", "version": 1.10, "author": "Ann <a@example.com>", "keywords": "a, b",}`),
			manifest(`{"name": "kit", "version": "1.10", "author": {"name": "Ann", "email": "a@example.com"}, "keywords": ["a", "b"]}`)},
		{"invalid-manifest", manifest(`{"name": "kit", "agents": ["agents/"], "repository": {"url": "a"}}`) + kitCritic(""),
			manifest(`{"name": "kit", "agents": ["./agents/critic.md"], "repository": "a"}`)},
		{"invalid-manifest", manifest(`{"name": "kit", "commands": ["./gone"]}`), ""},
		{"invalid-manifest", kitPlugin + marketplace(`{"name": "kit", "source": "kit"}`), marketplace(kitEntry)},
		{"two-versions", kitVersion2 + marketplace(`{"name": "kit", "source": "./kit", "version": "10.0.0"}`), ""},
		{"invalid-hook", kitPlugin + kitHooks(`{"hooks": [{"event": "PostToolUse", "matcher": ["Edit", "Write"], "command": "a"}]}`),
			kitHooks(`{"hooks": {"PostToolUse": [{"matcher": "Edit|Write", "hooks": [{"type": "command", "command": "a"}]}]}}`)},
		{"invalid-hook", kitPlugin + kitHooks("{\n\t\"hooks\": {\n\t\t\"Stop\": {\n\t\t\t\"command\": \"a\",\n"+
			"\t\t\t\"timeout\": \"5\"\n\t\t}\n\t}\n}"), kitHooks(`{
	"hooks": {
		"Stop": [
			{
				"hooks": [
					{
						"type": "command",
						"command": "a",
						"timeout": 5
					}
				]
			}
		]
	}
}`)},
		{"invalid-hook", kitPlugin + kitHooks(`{"Stop": [{"hooks": [{"type": "command", "command": "a"}]}]}`),
			kitHooks(`{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "a"}]}]}}`)},
		{"invalid-hook", settings(`{"hooks": {"PostToolUse": [{"tools": ["Edit"], "command": "a"}]}}`), ""},
		{"misplaced-file",
			file("README.md", "See .claude/skills/team/a/SKILL.md, not crew/a.") + nested("team/b", "Be brief.") +
				nested("team/a", "Read [b](../b/SKILL.md) and [it](../../../../README.md). Run $CLAUDE_PROJECT_DIR/.claude/skills/team/b."),
			nested("a", "Read [b](../b/SKILL.md) and [it](../../../README.md). Run $CLAUDE_PROJECT_DIR/.claude/skills/b.") +
				nested("b", "Be brief.") + file("README.md", "See .claude/skills/a/SKILL.md, not crew/a.")},
		{"misplaced-file", definition(".claude/skills/a.md", describes, "[Style](style.txt)") + file(".claude/skills/style.txt", "Brief."),
			nested("a", "[Style](../style.txt)")},
		{"misplaced-file", nested("team/a", "One.") + agent(criticAgent+"\nskills: [team/a]"),
			agent(criticAgent+"\nskills: [a]") + nested("a", "One.")},
		{"misplaced-file", nested("team/web/a", "See web/a.") + file("keys.json", `["team/web/a"]`), nested("a", "See a.")},
		{"unlisted-plugin", kitPlugin + basePlugin + marketplace("  {\n       \"name\": \"kit\", \"source\": \"./kit\"\n    }"),
			marketplace("  {\n       \"name\": \"kit\", \"source\": \"./kit\"\n    },\n" +
				"    {\n       \"name\": \"base\",\n       \"source\": \"./base\"\n    }")},
		{"misplaced-file", nested("team/a", "One.") + nested("crew/a", "Two."), ""},
		{"misplaced-file", nested("team/a", "One.") + file(".claude/skills/team/a/run.sh", "cd ../../../.."), ""},
		{"misplaced-file", manifest(`{"name": "kit", "skills": ["./skills/public/a"]}`) +
			definition("kit/skills/public/a/SKILL.md", describes, "") + definition("kit/skills/mine/b/SKILL.md", describes, ""), ""},
	} {
		if changed, left := fixed(t, c.rule, c.before); changed != c.after || changed != "" && len(left) > 0 {
			t.Errorf("%s\nbecomes\n%s\nand leaves %+v, want\n%s", c.before, changed, left, c.after)
		}
	}
}

func TestAdviceDoesNoHarm(t *testing.T) {
	for example, want := range map[string]string{
		agent(criticAgent + "\nallowedTools: read, grep"):              "correct the list before you rename it: read is not a tool's name.",
		skill("description: Examples:\n\n<example>\nA: b\n</example>"): "indent them all below `description: |`.",
	} {
		if findings := Run(input(t, example)); len(findings) != 1 || !strings.HasSuffix(findings[0].Message, want) {
			t.Errorf("%s\ngives %+v", example, findings)
		}
	}
}
