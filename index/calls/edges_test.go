package calls_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/skillatlas/skillatlas/index/calls"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/resolve/resolvetest"
)

func skill(dir, name, frontmatter, body string) string {
	return fmt.Sprintf("-- %s/skills/%s/SKILL.md --\n---\ndescription: Does a job.\n%s\n---\n%s\n", dir, name, frontmatter, body)
}

func agent(dir, name, frontmatter, body string) string {
	return fmt.Sprintf("-- %s/agents/%s.md --\n---\nname: %[2]s\ndescription: Does a job.\n%s\n---\n%s\n", dir, name, frontmatter, body)
}

func plugin(name, more string) string {
	return fmt.Sprintf("-- %s/.claude-plugin/plugin.json --\n{\"name\": %[1]q%s}\n", name, more)
}

// edgesOf returns a repository's edges, and each as "from type to state".
func edgesOf(t *testing.T, archive string) ([]model.Edge, []string) {
	t.Helper()
	catalog := resolvetest.Archive(t, archive)
	names := map[string]string{}
	for _, item := range catalog.Items {
		names[item.ID] = item.Name
		if !item.Kind.Callable() {
			names[item.ID] = "<" + string(item.Kind) + ">"
		}
	}
	edges := calls.Edges(catalog.Items, catalog.Contexts, nil)
	var lines []string
	for _, edge := range edges {
		to := edge.Target
		if edge.To != "" {
			to = names[edge.To]
		}
		lines = append(lines, strings.TrimSuffix(fmt.Sprint(names[edge.From], " ", edge.Type, " ", to, " ", edge.State), " resolved"))
	}
	return edges, lines
}

func TestEdges(t *testing.T) {
	const c = ".claude"
	notes, manual := skill(c, "release-notes", "", ""), skill(c, "wipe-data", "disable-model-invocation: true", "")
	critic := agent(c, "critic", "", "")
	server := "-- .mcp.json --\n{\"mcpServers\": {\"db\": {\"command\": \"db\"}}}\n"
	tests := map[string]struct {
		archive string
		want    []string
	}{
		"preloads": {agent(c, "a", "skills: [release-notes, wipe-data, absent]", "Use the release-notes skill.") + notes + manual,
			[]string{"a preload release-notes", "a preload wipe-data blocked", "a preload absent missing"}},
		"preload from a subfolder": {agent(c, "a", "skills: [team/notes]", "") + skill(c, "team/notes", "name: notes", ""),
			[]string{"a preload notes blocked"}},
		"forks": {skill(c, "a", "context: fork\nagent: Explore", "") + skill(c, "b", "context: fork\nagent: critic", "") +
			skill(c, "d", "agent: critic", "") + critic,
			[]string{"a fork Explore builtin", "b fork critic"}},
		"permissions": {skill(c, "a", "allowed-tools: Skill(release-notes *), Task(critic), mcp__db__query, mcp__mine__x", "") + notes + critic +
			server,
			[]string{"a permit release-notes", "a permit critic", "a uses <mcp>"}},
		"an agent's servers": {agent(c, "a", "mcpServers: [db, personal]", "") + server, []string{"a uses <mcp>"}},
		"hooks": {critic + server + `-- .claude/settings.json --
{"hooks": {"SubagentStop": [{"matcher": "critic|nobody", "hooks": [{"type": "mcp_tool", "server": "db", "tool": "log"}]}],
"PreToolUse": [{"matcher": "mcp__db__.*", "hooks": [{"type": "command", "command": "true"}]}]}}`,
			[]string{"<hook> uses <mcp>", "<hook> hook critic", "<hook> hook <mcp>"}},
		"a hook's owner": {skill(c, "a", "hooks:\n  Stop:\n    - hooks:\n        - {type: command, command: date}", ""),
			[]string{"a hook <hook>"}},
		"dependencies": {plugin("p", `, "dependencies": ["q@shop", "r"]`) + plugin("q", ""), []string{"<plugin> uses <plugin>"}},
		"imports": {"-- CLAUDE.md --\n@docs/a.md and `@docs/b.md`\n-- docs/a.md --\nA\n-- docs/b.md --\nB\n",
			[]string{"<instructions> import <instructions>"}},
		"the right copy": {plugin("p", "") + plugin("q", "") + agent("p", "critic", "", "") + agent("q", "critic", "", "") +
			skill("q", "own", "", "Launch the `critic` agent.") + skill("q", "other", "", `Task(subagent_type="p:critic")`),
			[]string{"q:own dispatch q:critic", "q:other dispatch p:critic"}},
		"the right kind": {critic + skill(c, "critic", "", "") + skill(c, "a", "", "Use the critic skill.") +
			skill(c, "b", "", "Use the critic agent."),
			[]string{"a invoke critic", "b dispatch critic"}},
		"an agent without the tool": {agent(c, "a", "tools: Read", "Spawn the critic agent. Invoke the release-notes skill.") + critic + notes,
			[]string{"a dispatch critic blocked", "a invoke release-notes blocked"}},
		"an agent with the tool": {agent(c, "a", "tools: Task", "Spawn the critic agent.") + critic, []string{"a dispatch critic"}},
		"a file needs no tool": {agent(c, "a", "tools: Read", "Read .claude/skills/wipe-data/SKILL.md first.") + manual,
			[]string{"a invoke wipe-data"}},
		"a manual skill, invoked":  {skill(c, "a", "", "Invoke the wipe-data skill.") + manual, []string{"a invoke wipe-data blocked"}},
		"a manual skill, for them": {skill(c, "a", "", "Run /wipe-data.") + manual, []string{"a mention wipe-data"}},
		"an agent by its file": {skill(c, "a", "", "Spawn `bug-finder`.") + skill(c, "b", "", `subagent_type: "bug-finder"`) +
			"-- .claude/agents/bug-finder.md --\n---\nname: hunter\ndescription: Finds bugs.\n---\n",
			[]string{"a dispatch hunter", "b dispatch bug-finder missing"}},
		"a hand-off goes through the parent": {agent(c, "a", "tools: Read", "Stop and hand off to `critic`.") + critic,
			[]string{"a mention critic"}},
		"a manual skill, in a guide": {"-- CLAUDE.md --\nInvoke the wipe-data skill.\n" + manual,
			[]string{"<instructions> mention wipe-data"}},
		"a folder of phases": {skill(c, "a", "", "Read one file of `phases/` at a time.") + critic +
			"-- .claude/skills/a/phases/1.md --\nSpawn agent `critic`.\n", []string{"a dispatch critic"}},
		"a workflow script": {critic + notes + "-- .claude/workflows/w.js --\n// Invoke release-notes.\n" +
			"await agent('Check', { agentType: 'critic' })\nawait agent('Fix', { agentType: 'bug-fixer' })\n",
			[]string{"<workflow> dispatch critic", "<workflow> dispatch bug-fixer missing"}},
		"a renamed plugin": {plugin("p", "") + skill("p", "notes", "", "") + skill("p", "a", "", "Invoke the `old:notes` skill."),
			[]string{"p:a invoke p:notes blocked"}},
		"its own prefix":    {plugin("p", "") + skill("p", "a", "", "1. Invoke p:notes."), []string{"p:a invoke p:notes missing"}},
		"no edge to itself": {skill(c, "go-on", "", "Invoke the go-on skill."), nil},
		"supporting files": {skill(c, "a", "", "Read [the steps](steps.md).\n\n## Resources\n- notes.md") + critic + notes +
			"-- .claude/skills/a/steps.md --\nSpawn the critic agent. Read steps.md again.\n-- .claude/skills/a/notes.md --\nUse " +
			"release-notes.\n",
			[]string{"a dispatch critic"}},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			_, got := edgesOf(t, test.archive)
			if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(test.want))) {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}

func TestACallReplacesEarlierMentions(t *testing.T) {
	long := strings.Repeat("字", 500)
	edges, _ := edgesOf(t, skill(".claude", "a", "",
		"Never call `release-notes` early.\n\n"+long+"。调用 release-notes。"+long+"\nInvoke release-notes again.")+
		skill(".claude", "release-notes", "", ""))
	if len(edges) != 1 || edges[0].Type != model.Invoke || edges[0].Line != 7 || edges[0].Declared {
		t.Fatalf("got %+v, want one inferred call on line 7", edges)
	}
	if sentence := edges[0].Sentence; !strings.Contains(sentence, "调用 release-notes") || utf8.RuneCountInString(sentence) > 242 {
		t.Errorf("sentence is %q", sentence)
	}
}

func TestMissingTargetsAreExplained(t *testing.T) {
	edges, _ := edgesOf(t, agent(".claude", "a", "skills:\n  - relase-notes\n  - kit:charts\n  - unheard-of", "")+
		skill(".claude", "release-notes", "", ""))
	if len(edges) != 3 {
		t.Fatalf("got %+v", edges)
	}
	if typo := edges[0]; typo.Suggestion != "release-notes" || typo.Reason != "" || typo.Line != 5 || typo.Sentence != "- relase-notes" {
		t.Errorf("typo: %+v", typo)
	}
	if foreign := edges[1]; foreign.State != model.External || !strings.Contains(foreign.Reason, "kit") {
		t.Errorf("another plugin's skill: %+v", foreign)
	}
	if unknown := edges[2]; unknown.Suggestion != "" {
		t.Errorf("nothing close: %+v", unknown)
	}
}

func TestHomeItemsAreTargetsOnly(t *testing.T) {
	items, contexts := project("Invoke the home-notes skill.")
	home := member(model.Skill, "home-notes", "Invoke the release-notes skill.")
	contexts[0].Members = append(contexts[0].Members, home)
	if edges := calls.Edges(items, contexts, nil); len(edges) != 1 || edges[0].To != home.Item.ID {
		t.Errorf("got %+v", edges)
	}
}

func TestARepeatedNameDoesNotCrowdOutTheNext(t *testing.T) {
	body := strings.Repeat("never `a` ", 400_000) + "\n\nInvoke the `b` skill."
	_, got := edgesOf(t, skill(".claude", "a", "", "")+skill(".claude", "b", "", "")+skill(".claude", "c", "", body))
	if !slices.Contains(got, "c invoke b") || slices.Contains(got, "c invoke a") {
		t.Errorf("edges are %q", got)
	}
}

func TestACallIsRepeatedOnlyByAnotherStep(t *testing.T) {
	const body = "Always spawn `critic`.\n## Step 1\nSpawn `critic`.\nsubagent_type: \"critic\"\n## Step 2\nFix.\n## Step 3\nSpawn `critic`."
	edges, _ := edgesOf(t, skill(".claude", "a", "", body)+agent(".claude", "critic", "", ""))
	if all := edges[0].Occurrences(); len(all) != 2 || all[0].Line != 7 || all[1].Line != 12 || edges[0].Why == "" {
		t.Errorf("got %+v, because %q", all, edges[0].Why)
	}
}

func TestARenamedTargetIsSuggested(t *testing.T) {
	edges, _ := edgesOf(t, skill(".claude", "a", "", "Launch the `draft-critic` agent.")+agent(".claude", "essay-critic", "", ""))
	if len(edges) != 1 || edges[0].State != model.Missing || edges[0].Suggestion != "essay-critic" || edges[0].Reason == "" {
		t.Errorf("got %+v", edges)
	}
}
