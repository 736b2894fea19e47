package calls_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// decisions maps what is decided of each name, and on which basis, to bodies that must yield just that.
var decisions = map[string][]string{
	"mention by logic": {
		"2. Never launch the `critic` agent for a typo.",
		"2. Do not use the `critic` agent here.",
		"2. There is no need to run the `critic` agent.",
		"2. Skip the `critic` agent.",
		"2. Publish it without the `critic` agent.",
		"2. Publish it without running the `critic` agent.",
		"2. Do not send drafts to the `critic` agent.",
		"2. Never, for any reason, launch the `critic` agent.",
		"2. The `critic` agent must not be used.",
		"2. Read it yourself instead of the `critic` agent.",
		"2. Do NOT call `Task(subagent_type=\"critic\")`.",
		"**DO NOT USE:**\n```\nTask(subagent_type=\"critic\")\n```",
		"You must not:\n\n1. Launch the `critic` agent",
		"2. 不要调用 `critic` 代理。", "2. 跳过 `critic` 代理。", "2. 严禁启动 `critic`。",
		"2. `critic` エージェントを起動しないでください。", "2. `critic` を呼び出してはいけません。", "2. `critic` は使わない。",
		"**Long post** = anything that went through `critic`.",
		"You are started in two ways:\n\n1. **By a mention:** `@agent-critic look`",
		"You are invoked in two ways:\n\n1. **Dispatch skill:** `/release-notes [path]`",
		"## Used by\n\n| Who | When |\n|---|---|\n| `critic` | At its end |",
		"## Example\n\n1. Launch the `critic` agent.",
		"## Sample session\n\nTask(subagent_type=\"critic\")",
	},
	"mention by logic, mention by logic": {"Never launch the `critic` agent or the `bug-finder` agent."},
	"call by logic":                      {`Task(subagent_type="critic")`, `<parameter name="subagent_type">critic</parameter>`},
	"call by wording": {
		"Don't forget to use the `release-notes` skill.",
		"Do not continue until you have run the `critic` agent.",
		"Never skip the `critic` agent.",
		"Load skill references:\n- `release-notes` for the format",
		"## Context\n\n**You must load the following skills before you start.**\n\n### Skills\n- `release-notes` - The format",
		"Never publish without running the `critic` agent.",
		"The whole post must go through the `release-notes` skill.",
		"When you are invoked:\n\n1. Launch the `critic` agent.",
		"If there is no draft:\n\n1. Launch the `critic` agent.",
		"## Step 2: Scope\n\nLaunch the `critic` agent.",
		"不要忘记调用 `critic` 代理。", "不要自己审查，调用 `critic` 代理。",
		"問題がないことを確かめて `critic` を起動する。", "`critic` を起動して、結果は変更しない。", "`critic` を起動しなければならない。",
		"下書きがない場合:\n- `critic` を起動する",
	},
	"call by wording, call by wording": {
		"Run the critic agent, then the release-notes skill.",
		"Spawn `critic` → `bug-finder`.",
	},
	"call by wording, mention by logic": {"Launch `critic`, not `bug-finder`."},
	"may call by wording": {
		"Do not launch the `critic` agent unless the draft is long.",
		"2. Skip the `critic` agent if it has run.",
		"## Step 2: Read (critic agent)",
		"2. The `critic` agent reads the draft.",
		"## Context\n\nLoad the following skills.\n\n## Skills\n- `release-notes` - The format",
		"With no arguments launch the `critic` agent.",
		"More on this: `Skill(release-notes)`.",
		"For tags, use the `release-notes` skill.",
		"## Step 4\n\n```\nDone. Run /release-notes to sum it up.\n```",
		"After you launch the `critic` agent, wait.",
		"It complements `Skill(release-notes)`.",
	},
}

func TestLogicComesBeforeWording(t *testing.T) {
	for want, bodies := range decisions {
		for _, body := range bodies {
			var got []string
			for _, edge := range edgesInBody(body) {
				decided := "mention"
				if edge.Type.Call() {
					decided = "call"
				} else if edge.Doubtful {
					decided = "may call"
				}
				got = append(got, fmt.Sprint(decided, " by ", edge.Basis))
			}
			if strings.Join(got, ", ") != want {
				t.Errorf("%q: got %q, want %q", body, got, want)
			}
		}
	}
}

func TestAHandOffBetweenAgentsIsADoubt(t *testing.T) {
	edges, _ := edgesOf(t, agent(".claude", "writer", "", "## When to escalate\n\n- A weak draft → hand off to `fact-checker`")+
		agent(".claude", "fact-checker", "", ""))
	if len(edges) != 1 || !edges[0].Doubtful {
		t.Errorf("got %+v", edges)
	}
}

func TestARepeatedCallShowsEachTime(t *testing.T) {
	for body, want := range map[string][]int{
		"Spawn `critic`.\n\nFix it.\n\nSpawn `critic` again.":                                      {1, 5},
		"## Step 1: Spawn `critic`\n- Spawn `critic` on the start\n- Spawn `critic` on the end":    {1, 3},
		"Spawn `critic`:\n\n```\nTask(subagent_type=\"critic\")\n```\n\nNever spawn `critic` now.": {1},
	} {
		var got []int
		for _, seen := range edgesInBody(body)[0].Occurrences() {
			got = append(got, seen.Line)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q: the calls are on lines %v, want %v", body, got, want)
		}
	}
}
