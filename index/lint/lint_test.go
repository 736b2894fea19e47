package lint

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index/cache"
	"github.com/skillatlas/skillatlas/index/config"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

func TestWhatIsAndIsNotReported(t *testing.T) {
	const skillFolder = ".claude/skills/notes/"
	for example, want := range map[string]string{
		skill(describes + "\ntools: Read, Bash"):                                   "inert-field:3",
		skill(describes + "\ntools: [cursor, codex]"):                              "unknown-key:3",
		skill(describes + "\nagent: Explore"):                                      "inert-field:3",
		skill(describes + "\nmemory: project"):                                     "inert-field:3",
		skill(describes + "\nbackground:\nversion: 2"):                             "",
		skill(describes + "\ncontent: a\nagents: b"):                               "unknown-key:3",
		skill(describes + "\nuser_invocable: true"):                                "unknown-key:3",
		skill(describes + "\nmodle: opus"):                                         "misspelt-key:3",
		skill("Description: Write release notes."):                                 "misspelt-key:2",
		skill(describes + "\ndisallowed-tools: Bash(rm *)"):                        "",
		skill(describes + "\nallowed-tools: Bash(git log, Read"):                   "unknown-tool:3",
		skill(describes + "\nallowed-tools: Bash"):                                 "blanket-permission:3",
		skill("description: " + strings.Repeat("字", 1536)):                         "",
		skill("description: " + strings.Repeat("字", 1537)):                         "cut-description:2",
		agent(criticAgent + "\ndisallowed-tools: Bash"):                            "misspelt-key:4",
		agent(criticAgent + "\nmodel: claude-opus-4-1"):                            "",
		file(".claude/rules/go.md", "---\nglobs: '*.go'\n---"):                     "inert-field:2",
		definition(".kiro/agents/a.md", criticAgent+"\nallowedTools: read", ""):    "",
		definition("agents/a.md", criticAgent+"\nskills: [absent]", ""):            "external-target:4",
		hook("PreToolUse", "bash", "a"):                                            "hook-cannot-fire:2",
		hook("PreToolUse", "mcp__db", "a"):                                         "hook-cannot-fire:2",
		hook("PreToolUse", "*.go", "a"):                                            "hook-cannot-fire:2",
		hook("PreToolUse", "Bash:git", "a"):                                        "hook-cannot-fire:2",
		hook("preToolUse", "Bash", "a"):                                            "hook-cannot-fire:2",
		hook("SessionStart", "Bash", "a"):                                          "hook-cannot-fire:2",
		hook("PreToolUse", "tool == 'Edit' || tool == 'Write'", "a"):               "ignored-matcher:2",
		hook("PreToolUse", "mcp__db__.*", "a"):                                     "",
		hook("PreToolUse", "^(?!Read).*", "a"):                                     "",
		hook("PreToolUse", "Edit, NewTool", "a"):                                   "",
		hook("PreToolUse", "NewTool", "a"):                                         "",
		hook("SessionStart", "startup|resume", "a"):                                "",
		hook("Stop", "", "node dist/a.js") + file(".gitignore", "dist/"):           "",
		hook("Stop", "", "$CLAUDE_PLUGIN_ROOT/a.sh"):                               "unset-variable:3",
		hook("Stop", "", "TOOL_NAME=$(jq .a); echo $TOOL_NAME"):                    "",
		settings(`{"permissions": {"deny": ["Write(a)", "Edit(a)"]}}`):             "",
		skillSaying("´´´\n[a](references/a.md)\n´´´\n´[b](b.md)´ [c](URL)"):        "",
		skillSaying("[a](https://example.com/a.md) [b](#b) [c](../../../../c.md)"): "",
		skillSaying("[a](my%20a.md#top)") + file(skillFolder+"my a.md", ""):        "",
		skillSaying("\nRun ´${CLAUDE_SKILL_DIR}/run.sh´."):                         "broken-link:5",
		skillSaying("[a](../other/SKILL.md), [b](src/b.go)"):                       "unresolved-link:4",
		skillSaying("## Examples\n´´´\ngit push\n´´´"):                             "",
		skillSaying("## Step 1\n´´´\ngit push\n´´´\nDo not ask the user."):         "unconfirmed-action:6",
		skillSaying("Run ${CLAUDE_SKILL_DIR}/scripts/SCRIPT.py."):                  "",
		skillSaying("Read [it](references/TOPIC_NAME.md)."):                        "",
		skillSaying("Read [it](references/FORMS.md)."):                             "broken-link:4",
		skillSaying("Never run ´rm -rf´.") + hook("PreToolUse", "Bash", "guard"):   "",
	} {
		var got []string
		for _, f := range Run(input(t, example)) {
			got = append(got, fmt.Sprintf("%s:%d", f.Rule, f.Line))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%.300s\ngives %v, want %q", example, got, want)
		}
	}
}

func TestADroppedRuleEnforcesNoProhibition(t *testing.T) {
	for rule, enforces := range map[string]bool{"Bash(rm:*)": true, "Bash": true, "Bash()": false, "Bash(:*)": false, "Bash(rm:*": false} {
		for _, list := range []string{"deny", "ask"} {
			findings := Run(input(t, skillSaying("Never run ´rm -rf´.")+settings(`{"permissions": {"`+list+`": ["`+rule+`"]}}`)))
			if reported := strings.Contains(fmt.Sprint(findings), "No deny rule or hook stops"); reported == enforces {
				t.Errorf("%s under %s gives %v", rule, list, findings)
			}
		}
	}
}

func TestAMissingTargetComesWithASuggestion(t *testing.T) {
	findings := Run(input(t, agent(criticAgent+"\nskills: [note]")+skill(describes)))
	if len(findings) != 1 || findings[0].Message != "It preloads the skill note, which was not found. Did you mean notes?" {
		t.Errorf("got %+v", findings)
	}
}

func TestAFaultInASupportingFileBelongsToItsSkill(t *testing.T) {
	in := input(t, skill(describes)+file(".claude/skills/notes/a.md", "ghp_"+"Zr7qK2mXw9Lp4TbN8vYc3HdF6sJa1GeU5oRi"))
	if findings := Run(in); len(findings) != 1 || findings[0].Item != in.Items[0].ID {
		t.Errorf("got %+v", findings)
	}
}

func TestSilence(t *testing.T) {
	findings := Run(input(t, skill("description: Sorts mail #b")+agent("name: a\ndescription: Sorts mail #b")+file(config.File, `version: 1
silence:
  - {rule: cut-by-hash, path: .claude/skills, reason: Meant.}
  - {rule: cut-by-hsah, reason: Mistyped.}
  - {rule: broken-link, reason: Mended.}
  - {rule: stale-dismissal, reason: Raised elsewhere.}`)))
	var got []string
	for _, f := range findings {
		got = append(got, fmt.Sprintf("%s:%d %s", f.Rule, f.Line, f.Silenced))
	}
	if want := []string{"cut-by-hash:3 ", "cut-by-hash:2 Meant.", "invalid-config:4 ", "stale-silence:5 "}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestManyFindingsWithOneSubjectAreOneNote(t *testing.T) {
	var example strings.Builder
	for i := range gatherFrom {
		example.WriteString(definition(fmt.Sprintf(".claude/commands/%d.md", i), "owner: web\nhooks: {pre: make}", ""))
	}
	if findings := Run(input(t, example.String())); len(findings) != 1 || !strings.HasSuffix(findings[0].Message, "4 more places.") {
		t.Errorf("got %+v", findings)
	}
}

func TestSecretsReachNoItemEdgeOrFinding(t *testing.T) {
	token := "ghp_" + "madeupmXw9Lp4TbN8vYc3HdF6sJa1GeU5oRi"
	in := input(t, agent("name: a\ndescription: Uses #"+token+"\nmemory: "+token+"\nskills: ["+token+"]\n"+token+": 1")+
		command("a", "Dispatch subagent_type: absent with "+token+" and [a](docs/"+token+".md).")+
		hook("Stop", token, "API_KEY=madeup ./gone.sh $TOOL_INPUT")+
		file(".mcp.json", `{"mcpServers": {"a": {"url": "https://me:madeup@example.com"}}}`)+
		file(".claude/settings.local.json", `{"env": {"A": "madeup"} oops`)+
		file(".claude-plugin/marketplace.json", `{"plugins": [{"name": "a", "source": {"url": "https://me:madeup@example.com/a.git"}}]}`))
	held := []any{Run(in), in.Edges, in.Items, in.Sources}
	for _, item := range in.Items {
		held = append(held, item.Source, item.Body)
	}
	if text, _ := json.Marshal(held); strings.Contains(string(text), "madeup") {
		t.Errorf("a secret is held: %s", text)
	}
}

func TestReferences(t *testing.T) {
	const dir = ".claude/skills/notes/"
	example := skillSaying("Read ´a.md´, run what is in scripts/.\nSee [gone](references/gone.md), [inner](inner/x.md) and " +
		"[ours](src/main.go).")
	for name, text := range map[string]string{"a.md": "[b](deep/b.md)", "deep/b.md": "a.md", "other/b.md": "c.md", "c.md": "",
		"scripts/run.sh": "", "inner/SKILL.md": ""} {
		example += file(dir+name, text)
	}
	linked, missing := References(input(t, example).Items[0])
	want := []string{dir + "a.md", dir + "deep/b.md", dir + "scripts/run.sh"}
	if got := slices.Sorted(maps.Keys(linked)); !slices.Equal(got, want) {
		t.Errorf("linked: got %v, want %v", got, want)
	}
	if want := []Missing{{dir + "references/gone.md", 5}}; !slices.Equal(missing, want) {
		t.Errorf("missing: got %v, want %v", missing, want)
	}
}

func TestPauses(t *testing.T) {
	item := input(t, skillSaying("Ask the user for the tag.\nDon't ask the user twice.\nProceed without user confirmation.\n"+
		"Never push without user approval.\n等待用户回复")).Items[0]
	if got := Pauses(item); !slices.Equal(got, []int{4, 7, 8}) {
		t.Errorf("got %v", got)
	}
}

// monorepo lays out skills of a usual size, half of them in packages.
func monorepo(b *testing.B, skills int) string {
	b.Helper()
	body := strings.Repeat("## Step 1: collect\n\nList every commit since the last tag, as [the guide](guide.md) says.\n\n```sh\n"+
		"git log --format=%s\n```\n", 50)
	var archive strings.Builder
	for i := range skills {
		dir := fmt.Sprintf("packages/p%d/.claude/skills/s%d/", i%20, i)
		if i%2 == 0 {
			dir = fmt.Sprintf(".claude/skills/s%d/", i)
		}
		archive.WriteString(definition(dir+"SKILL.md", describes+"\nallowed-tools: Read, Grep", body) + file(dir+"guide.md", "Be brief."))
	}
	return testenv.Repo(b, archive.String())
}

func BenchmarkRepository(b *testing.B) {
	for _, skills := range []int{1000, 10000} {
		dir := monorepo(b, skills)
		b.Run(fmt.Sprint("read/", skills), func(b *testing.B) {
			for b.Loop() {
				read(b, dir)
			}
		})
		b.Run(fmt.Sprint("lint/", skills), func(b *testing.B) {
			in := read(b, dir)
			for b.Loop() {
				Run(in)
			}
		})
		b.Run(fmt.Sprint("lint again/", skills), func(b *testing.B) {
			in := read(b, dir)
			in.Memo = new(cache.Memo)
			for Run(in); b.Loop(); {
				in.Memo.Sweep()
				Run(in)
			}
		})
	}
}

func TestAFileThatASkillWritesIsNoBrokenLink(t *testing.T) {
	for line, want := range map[string]int{
		"Write the prompt to `${CLAUDE_SKILL_DIR}/tmp/prompt.txt`.": 0, "Write as ${CLAUDE_SKILL_DIR}/style.md tells you to.": 1,
	} {
		if got := findFileLinks(line, 1); len(got) != want {
			t.Errorf("%s: got %v", line, got)
		}
	}
}
