package calls_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/skillatlas/skillatlas/index/calls"
	"github.com/skillatlas/skillatlas/index/model"
)

func member(kind model.Kind, name, body string) model.Member {
	path := ".claude/skills/" + name + "/SKILL.md"
	if kind == model.Agent {
		path = ".claude/agents/" + name + ".md"
	}
	placement := model.Placement{Path: path, Name: name, Status: model.Active, Context: "root"}
	return model.Member{Placement: placement, Item: &model.Item{
		ID: name, Path: path, Kind: kind, Name: name, Status: model.Active, Placements: []model.Placement{placement},
		Source: body, Body: body, BodyLine: 1,
	}}
}

// project holds a skill with this body, and a few items for it to name.
func project(body string, more ...model.Member) ([]*model.Item, []*model.Context) {
	members := append([]model.Member{
		member(model.Skill, "caller", body), member(model.Skill, "release-notes", ""), member(model.Skill, "review", ""),
		member(model.Skill, "发布", ""), member(model.Skill, "sub-agents", ""), member(model.Agent, "critic", ""), member(model.Agent,
			"bug-finder", ""),
	}, more...)
	var items []*model.Item
	for _, m := range members {
		items = append(items, m.Item)
	}
	return items, []*model.Context{{ID: "root", Members: members}}
}

// wordings maps the expected edges to bodies that must yield just those.
var wordings = map[string][]string{
	"invoke release-notes": {
		"Use the `release-notes` skill.",
		"If it is a tag, invoke\nrelease-notes first.",
		"1. Run `/release-notes` on the range.",
		"Never write them by hand (use release-notes).",
		"Use release-notes instead of git log.",
		"This command invokes release-notes on each tag.",
		"In a single message, invoke release-notes.",
		"Fix the cause, not the symptom:\n\n1. Write it down\n   - Use release-notes",
		"## Step 2\nRun:\n```bash\n/release-notes v2\n```",
		`Skill(skill: "release-notes")`,
		"Read .claude/skills/release-notes/SKILL.md and do as it says.",
		"## Step 1\nRead it.\n## Step 2\nRun `/release-notes`.",
		"## 1. Read\n## 2. Write\nRun `/release-notes`.",
		"- [ ] Run `/release-notes`",
		"If the tag is new, use `/release-notes`.",
		"Route to /release-notes.",
		"## Next steps\nIf they agree, invoke `/release-notes`.",
		"Consider the whole range, then invoke release-notes.",
		"If the user can wait, invoke release-notes.",
		"He said \"go\" and\nso you run `/release-notes`.",
		"Load the `release-notes` skill before you start.",
		"Call the Skill tool with `release-notes`.",
		"Use the Skill tool to run `/release-notes`.",
		"You MUST use the release-notes skill.",
		"Hand the draft over to the `release-notes` skill.",
		"Proceed with the `release-notes` skill.",
		"Continue with the `release-notes` skill.",
		"Leverage the release-notes skill for tags.",
		"Activate skill: release-notes",
		"skill: release-notes\n\nRun the skill `release-notes`.",
		"## Step 3\n**Skill**: `release-notes`",
		"## Step 3: Output\nUse the release-notes skill.",
		"## Usage\nAlways invoke the release-notes skill first.",
		"用可用的模型，使用 release-notes 技能。",
		"写完后，调用 release-notes 技能。",
		"`release-notes`スキルを使用して下書きを作る。",
		"Finally, format the text with the release-notes skill.",
		"1. Run the commits through the `release-notes` skill.",
		"2. After that use the `release-notes` skill.",
		"2. Ask the user to confirm, then use the `release-notes` skill.",
		"If the log is good, use the `release-notes` skill.",
		"2. Use [`release-notes`](../release-notes/SKILL.md) for the last pass.",
		"2. Run [skill:release-notes] on the log.",
		"Tag it.\n\nOnce done, use /release-notes to sum it up.",
		"- For long logs, apply the house style and the\n  `release-notes` skill where relevant.",
		"1. Read the full instructions in `.claude/skills/release-notes/SKILL.md`.\n2. Follow them exactly.",
		"## Usage\n\n1. Tag it.\n2. Use the `release-notes` skill.",
		"- 下書きがない場合: `/release-notes` を実行して作る",
		"如果还没有草稿，则使用 `release-notes` 技能。",
	},
	"invoke 发布": {"调用 `发布` 技能。"},
	"dispatch critic": {
		"Spawn `critic` on the draft.",
		"2. Pass the result to `critic`.",
		"2. Let the `critic` agent look for gaps.",
		"Follow these steps. Do not skip any:\n\n1. `Agent(subagent_type=\"critic\")`",
		"Launch the agents that apply:\n\n- **Always**: critic (general quality)",
		"Delegate to the critic agent.",
		"## Next steps\n1. Spawn the critic agent.",
		"```python\nTask(\n  subagent_type=\"critic\",\n)\n```",
		`Task("Check", "Read the draft", "critic")`,
		"Launch these agents:\n\n- **critic** - reads the draft",
		"## Routing\n| Job | Agent |\n|---|---|\n| Prose | critic |",
		"Send the draft to the `critic` agent.",
		"Pass the draft to the critic subagent.",
		"Delegate the reading of it to `critic`.",
		"Ask the critic agent to read it.",
		"Have @critic read it.",
		"Use the Task tool with the critic agent.",
		"Use the Task tool to launch the critic agent.",
		"Launch the Task tool with subagent `critic`.",
		"- Task critic(the draft)",
		"Run these in parallel:\n- `critic`: reads the draft",
		"## Step 2\n**Agent**: `critic`",
		"Don't read it yourself; spawn `critic`.",
		"Instead of reading it yourself, spawn `critic`.",
		"将草稿交给 critic 代理。",
		"让 `critic` 智能体审查草稿。",
		"criticエージェントを呼び出します。",
	},
	"dispatch critic, dispatch bug-finder": {
		"Spawn both `critic` and `bug-finder` in parallel.",
		"Spawn critic and bug-finder in parallel.",
		"2. Take doubtful claims to `critic`; check each sample with `bug-finder`.",
	},
	"dispatch bug-finder, dispatch critic": {"```dot\n\"Spawn `critic`\"\n```\nSpawn bug-finder.\nSpawn `critic`."},
	"dispatch Explore builtin":             {"Launch an Explore agent.", `subagent_type: "Explore"`},
	"dispatch link-tester missing": {`Task(subagent_type="link-tester")`, "- subagent_type: link-tester",
		"Use the Agent tool to launch `link-tester`.", "Spawn the link-tester agent."},
	"invoke tag-notes missing": {"2. If one fails, invoke the `tag-notes` skill.", "Use the `tag-notes` skill."},
	"mention release-notes": {
		"## Related skills\n- Use `release-notes` for tags",
		"## Next steps\n- Run `/release-notes`",
		"Do not invoke release-notes.",
		"Its title is “release-notes”",
		"2. We no longer use the `release-notes` skill.",
		"For tags, use `/release-notes` instead.",
		"Suggest that they run `/release-notes`.",
		"Tell the user:\n- Run `/release-notes`",
		"> No notes yet. Run `/release-notes` first.",
		`Stop with "No notes yet. Run /release-notes first."`,
		"This is invoked by the release-notes skill.",
		"After running `/release-notes`, the file exists.",
		"```markdown\nRun /release-notes\n```",
		"See [the notes](../release-notes/SKILL.md).",
		"The hook invokes release-notes.",
		"The file was written via `/release-notes`.",
		"## Using the release-notes skill",
		"Stop with \"No notes yet.\nRun `/release-notes` first.\"",
		"Leave the line `No notes yet: run /release-notes`.",
		"Flag it as `No notes yet.\nRun /release-notes to get some.`",
		"user: 'Tag it' assistant: 'I'll use the release-notes skill'",
		"If you want notes, use `/release-notes`.",
		"- [A] Run `/release-notes`",
		"The notes must exist (run `/release-notes`).",
		"For a tag, run `/release-notes` (the long form) instead.",
		"## Reminder\nRun `/release-notes`.",
		"Tell the user, politely, to invoke release-notes.",
		"If there are none, stop and ask the user to run `/release-notes`.",
		"Direct the user to the release-notes skill.",
		"This skill is used with the release-notes skill.",
		"Use this before running the release-notes skill.",
		"## 步骤 4\n说明如何使用 `/release-notes`。",
		"其他技能可能引用 release-notes",
		"不要调用 release-notes。",
		"## 相关技能\n- 使用 release-notes",
		"`release-notes`を使用しないでください。",
	},
	"mention critic": {"Reports to `critic`.",
		"| Peer | Why |\n|---|---|\n| `critic` | Prose |"},
	"": {
		"Review the code, run review checks and open /api/review. A critic would plan it.",
		"Use `/load` in its console.",
		"Use whatever subagent your harness provides.", "Replace it with the local agent runner.", "A pointer to the repo-wide agent guidance",
		`subagent_type: "<agent-name>"`, `subagent_type: "my-agent"`, `subagent_type="{kind}"`, `subagent_type=chosen_kind`,
		`subagent_type: "team-${role}"`, "subagent_type: the one that fits", `Skill("skill-name")`,
		"## Example\n" + `Task(subagent_type="link-tester")`,
		`Task("Plan the work", "Write it down")`, "Using a general-purpose tool is fine.",
		"## Example\n" + `Task(subagent_type="Explore")`,
		"Name : left-pad",
		"Spawn new sub-agents as needed.", "1. Run it on `release-notes/`.",
		"<!-- Use the `release-notes` skill. -->\nWrite.", "Write. <!-- Use the `release-notes` skill. -->",
		"Suggest these settings:\n\n```json\n[\n  \"Skill(release-notes)\"\n]\n```",
		"1. Run `markdown-lint`.\n2. Use the `--dry-run` flag.\n3. Set the `user-agent` header.",
		"Spawn a read-only agent.", "End with a **reviewer-class** agent.", "Use the highest-level command.", "Launch `doc-analysis` agents.",
		"Do NOT call it via `Task(subagent_type=\"link-tester\")`.", "Invoke the `my-skill` skill.",
		"Install `@release-notes/<tool>`.",
		"https://example.com/agents/critic.md",
	},
}

func TestCallsAreToldFromMentions(t *testing.T) {
	for want, bodies := range wordings {
		for _, body := range bodies {
			var got []string
			for _, edge := range edgesInBody(body) {
				got = append(got, strings.TrimSuffix(fmt.Sprint(edge.Type, " ", edge.Target, " ", edge.State), " resolved"))
			}
			if strings.Join(got, ", ") != want {
				t.Errorf("%q: got %q, want %q", body, got, want)
			}
		}
	}
}

func FuzzEdges(f *testing.F) {
	for _, bodies := range wordings {
		for _, body := range bodies {
			f.Add(body)
		}
	}
	f.Fuzz(func(t *testing.T, body string) {
		body = strings.ToValidUTF8(body, "?") // as reading a file leaves it
		edges := edgesInBody(body)
		if !reflect.DeepEqual(edges, edgesInBody(body)) {
			t.Error("two runs differ")
		}
		lines := strings.Split(body, "\n")
		for _, edge := range edges {
			if edge.Line < 1 || edge.Line > len(lines) || !strings.Contains(lines[edge.Line-1], edge.Target) {
				t.Errorf("the line does not hold the target: %+v", edge)
			}
			if edge.To == edge.From || !utf8.ValidString(edge.Sentence) ||
				(edge.To == "") != (edge.State == model.Missing || edge.State == model.External || edge.State == model.Builtin) {
				t.Errorf("malformed: %+v", edge)
			}
		}
	})
}

func BenchmarkEdges(b *testing.B) {
	prose := strings.Repeat("Review the change, then write down what it does and why it is needed.\n", 60)
	many := func(n int, name func(int) string) (members []model.Member) {
		for i := range n {
			m := member(model.Skill, name(i), fmt.Sprintf("Use the `%s` skill, step %d.\n%s", name(i*7%n), i, prose))
			m.Item.ID = fmt.Sprint(i)
			members = append(members, m)
		}
		return members
	}
	run := func(name, body string, members []model.Member) {
		b.Run(name, func(b *testing.B) {
			items, contexts := project(body, members...)
			for b.Loop() {
				calls.Edges(items, contexts, nil)
			}
		})
	}
	for _, n := range []int{1000, 10000} {
		run(fmt.Sprint("skills=", n), "", many(n, func(i int) string { return fmt.Sprint("job-", i) }))
		run(fmt.Sprint("copies=", n), "", many(n, func(int) string { return "one-name" }))
		run(fmt.Sprint("names-on-a-line=", n), strings.Repeat("use `bug-finder` and ", n), nil)
	}
}

func edgesInBody(body string) []model.Edge {
	items, contexts := project(body)
	return calls.Edges(items, contexts, nil)
}
