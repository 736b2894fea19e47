package calls_test

import (
	"slices"
	"strings"
	"testing"
)

func TestNamesResolveAsInClaudeCode(t *testing.T) {
	const c = ".claude"
	says := func(body string) string { return skill(c, "a", "", body) }
	command := func(name, body string) string {
		return "-- .claude/commands/" + name + ".md --\n---\ndescription: Does a job.\n---\n" + body + "\n"
	}
	critic, digest := agent(c, "critic", "", ""), skill(c, "digest", "", "Run scripts/sum.py.")+"-- .claude/skills/digest/scripts/sum.py --\n"
	for name, test := range map[string]struct{ archive, want string }{
		"a dot":                   {says("1. Invoke `/post.draft`.") + skill(c, "post.draft", "", ""), "a invoke post.draft"},
		"a dot, renamed":          {says("1. Invoke `/post.plan`.") + skill(c, "post.draft", "", ""), "a invoke post.plan missing"},
		"a file is no name":       {says("1. Run `/setup.sh`."), ""},
		"a folder's command":      {says("1. Invoke the `gate:critic` agent.") + command("gate/critic", "") + critic, "a invoke gate:critic"},
		"another plugin":          {says("1. Invoke `Skill(acme:preflight)`."), "a invoke acme:preflight external"},
		"no local namesake":       {says("1. Launch the `acme:critic` agent.") + critic, "a dispatch acme:critic external"},
		"a package's script":      {says("1. Run `test:unit`."), ""},
		"one word":                {says("1. Ask the `researcher` agent for sources."), "a dispatch researcher missing"},
		"one word, as a role":     {says("1. Ask the main agent for sources."), ""},
		"one word, unmarked":      {says("1. Launch the researcher agent."), "a dispatch researcher missing"},
		"one word, moved":         {says("1. Dispatch the critic agent.") + agent("web/"+c, "critic", "", ""), "a dispatch critic"},
		"one word, described":     {says("1. Invoke the update agent chosen above.\n2. Invoke the lint agent named above."), ""},
		"one word, as an input":   {says("1. Reads the input skill"), ""},
		"one word, then its name": {says("Launch the design agent:\n\n```\nsubagent_type: \"critic\"\n```") + critic, "a dispatch critic"},
		"a kind further on":       {says("* 使用 `/load` 进行动态技能加载"), ""},
		"not used":                {says("手动创建摘要（未使用 analyze skill 时）："), ""},
		"its own file's name":     {command("tree/tree-switch", "1. To go back, run `/tree-switch` again."), ""},
		"a wrapper's namesake":    {command("tree", "Use the tree skill."), "tree invoke tree missing"},
		"a command's own name":    {command("tree", "Use the tree command."), ""},
		"a plugin's namesake": {plugin("big-repos", "") + skill("big-repos", "a", "", "Activate the big-repos skill."),
			"big-repos:a invoke big-repos missing"},
		"before a placeholder":   {says("1. Run `/tag-notes {version}`."), "a invoke tag-notes missing"},
		"in a list to load":      {plugin("p", "") + skill("p", "a", "", "Load these skills:\n- `p:core` - Rules"), "p:a invoke p:core missing"},
		"an argument":            {says("1. Invoke it with `task-file`."), ""},
		"tagged with its kind":   {says("1. Load [skill:tag-notes]."), "a invoke tag-notes missing"},
		"a slash in a code span": {says("1. Run `/tag-notes`."), "a invoke tag-notes missing"},
		"a prefix like a key":    {says("1. Invoke `Skill(acme-tools:scan)`."), "a invoke acme-tools:scan external"},
		"among called items": {says("Launch these agents:\n\n- `critic`\n- `scout`\n- `judge`\n- `gh pr view`") + critic + agent(c, "scout", "", ""),
			"a dispatch critic, a dispatch scout, a dispatch judge missing"},
		"after @agent-":        {says("Start these agents:\n\n- @agent-fact-checker"), "a dispatch fact-checker missing"},
		"@agent- of any name":  {says("1. Start @agent-name."), ""},
		"the path of its file": {says("1. Read and follow `.claude/skills/notes/SKILL.md`."), "a invoke notes missing"},
		"a manual skill": {says("1. Then use the wipe-data skill.") +
			skill(c, "wipe-data", "disable-model-invocation: true", ""), "a invoke wipe-data blocked"},
		"a skill's script":      {says("```sh\npython3 ${CLAUDE_SKILL_DIR}/../digest/scripts/sum.py\n```") + digest, "a uses digest"},
		"an installed script":   {says("Run `~/.claude/skills/digest/scripts/sum.py`.") + digest, "a uses digest"},
		"a forbidden script":    {says("Never run `.claude/skills/digest/scripts/sum.py`.") + digest, ""},
		"a script that is gone": {says("Run `.claude/skills/digest/scripts/old.py`.") + digest, ""},
		"included Markdown": {command("go", "@docs/one.md") + critic + "-- docs/one.md --\n@two.md\n" +
			"-- docs/two.md --\n@one.md\n\nSpawn the `critic` agent.\n", "go dispatch critic"},
	} {
		t.Run(name, func(t *testing.T) {
			if _, got := edgesOf(t, test.archive); strings.Join(got, ", ") != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}

func TestAnExternalCallSaysWhichSourceToAdd(t *testing.T) {
	edges, got := edgesOf(t, skill(".claude", "a", "", "1. Invoke `acme:preflight`.")+`-- .claude/settings.json --
{"enabledPlugins": {"acme@shop": true}, "extraKnownMarketplaces": {"shop": {"source": {"source": "github", "repo": "acme/shop"}}}}`)
	if !slices.Equal(got, []string{"a invoke acme:preflight external"}) || !strings.Contains(edges[0].Reason, "acme/shop") {
		t.Errorf("got %+v", edges)
	}
}
