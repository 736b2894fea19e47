package graph_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/skillatlas/skillatlas/index/internal/graph"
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
		member(model.Skill, "发布", ""), member(model.Agent, "critic", ""), member(model.Agent, "bug-finder", ""),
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
		"写完后，调用 release-notes 技能。",
		"`release-notes`スキルを使用して下書きを作る。",
	},
	"invoke 发布": {"调用 `发布` 技能。"},
	"dispatch critic": {
		"Spawn `critic` on the draft.",
		"Delegate to the critic agent.",
		"## Next steps\n1. Spawn the critic agent.",
		"```python\nTask(\n  subagent_type=\"critic\",\n)\n```",
		`Task("Check", "Read the draft", "critic")`,
		"Launch these agents:\n\n- **critic** - reads the draft",
		"## Routing\n| Job | Agent |\n|---|---|\n| Prose | critic |",
		"criticエージェントを呼び出します。",
	},
	"dispatch critic, dispatch bug-finder": {
		"Spawn both `critic` and `bug-finder` in parallel.",
		"## Workflow\n```\ncritic -> bug-finder\n```",
	},
	"dispatch Explore builtin":     {"Launch an Explore agent.", `subagent_type: "Explore"`},
	"dispatch link-tester missing": {`Task(subagent_type="link-tester")`, "- subagent_type: link-tester"},
	"mention release-notes": {
		"## Related skills\n- Use `release-notes` for tags",
		"## Next steps\n- Run `/release-notes`",
		"Do not invoke release-notes.",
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
		"其他技能可能引用 release-notes",
		"不要调用 release-notes。",
		"## 相关技能\n- 使用 release-notes",
		"`release-notes`を使用しないでください。",
	},
	"mention critic": {"Reports to `critic`.", "| Peer | Why |\n|---|---|\n| `critic` | Prose |"},
	"": {
		"Review the code, run review checks and open /api/review. A critic would plan it.",
		"Run `/unheard-of` with the `left-pad` skill.",
		`subagent_type: "<agent-name>"`, `subagent_type: "my-agent"`, `subagent_type="{kind}"`, `subagent_type=chosen_kind`,
		`subagent_type: "team-${role}"`, "subagent_type: the one that fits", `Skill("skill-name")`,
		"## Example\n" + `Task(subagent_type="link-tester")`,
		`Task("Plan the work", "Write it down")`, "Using a general-purpose tool is fine.",
		"Install `@release-notes/<tool>`.",
		"https://example.com/agents/critic.md",
	},
}

func TestCallsAreToldFromMentions(t *testing.T) {
	for want, bodies := range wordings {
		for _, body := range bodies {
			var got []string
			for _, edge := range graph.Edges(project(body)) {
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
		edges := graph.Edges(project(body))
		if !reflect.DeepEqual(edges, graph.Edges(project(body))) {
			t.Error("two runs differ")
		}
		lines := strings.Split(body, "\n")
		for _, edge := range edges {
			if edge.Line < 1 || edge.Line > len(lines) || !strings.Contains(lines[edge.Line-1], edge.Target) {
				t.Errorf("the line does not hold the target: %+v", edge)
			}
			if edge.To == edge.From || !utf8.ValidString(edge.Sentence) || (edge.To == "") != (edge.State == model.Missing || edge.State == model.Builtin) {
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
				graph.Edges(items, contexts)
			}
		})
	}
	for _, n := range []int{1000, 10000} {
		run(fmt.Sprint("skills=", n), "", many(n, func(i int) string { return fmt.Sprint("job-", i) }))
		run(fmt.Sprint("copies=", n), "", many(n, func(int) string { return "one-name" }))
		run(fmt.Sprint("names-on-a-line=", n), strings.Repeat("use `bug-finder` and ", n), nil)
	}
}
