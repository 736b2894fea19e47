package health_test

import (
	"fmt"
	"path"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/index/vocab"
	"github.com/skillatlas/skillatlas/internal/health"
	"github.com/skillatlas/skillatlas/internal/testenv"
	"github.com/skillatlas/skillatlas/internal/testenv/indextest"
)

func settingsFile(text string) string { return testenv.File(".claude/settings.json", text) }

// eventWith writes one event of a hook map. The matcher is JSON.
func eventWith(event, matcher, command string) string {
	return fmt.Sprintf(`%q: [{"matcher": %s, "hooks": [{"type": "command", "command": %q}]}]`, event, matcher, command)
}

func hooksFile(events ...string) string {
	return settingsFile(`{"hooks": {` + strings.Join(events, ",\n") + `}}`)
}

func rulesFired(s *index.Snapshot) string {
	return testenv.ListOf(s.Findings, func(f model.Finding) string { return f.Rule })
}

func itemStatuses(s *index.Snapshot) string {
	return testenv.ListOf(s.Items, func(it *model.Item) string { return path.Base(it.Name) + " " + string(it.Status) })
}

func TestMatchersThatCannotMatch(t *testing.T) {
	for hook, dead := range map[string]bool{
		"PreToolUse:Edit Write": true, "PreToolUse:Edit, Write": false, "PreToolUse:Edit | Write": false, "PreToolUse:Bash|Edit Write": false,
		"SessionStart:startup resume": true, "Notification:Bash|Edit": true, "Notification:idle_prompt": false, "Notification:new_type": false,
		"StopFailure:rate_limit,unknown": true, "StopFailure:rate_limit|unknown": false, "SubagentStop:Code Critic": false,
	} {
		event, matcher, _ := strings.Cut(hook, ":")
		s := indextest.Snapshot(t, hooksFile(eventWith(event, `"`+matcher+`"`, "exit 2")))
		testenv.Equal(t, hook, rulesFired(s) == "hook-cannot-fire", dead)
		timeline, err := health.HooksQuery{}.Answer(t.Context(), s)
		testenv.Must(t, err)
		for _, on := range timeline.Events {
			if on.Event == event {
				testenv.Equal(t, hook+" can block", on.Hooks[0].CanBlock, on.Blocks && !dead)
			}
		}
	}
}

func TestScriptsThatCannotRun(t *testing.T) {
	stuck := "script-not-executable"
	if runtime.GOOS == "windows" {
		stuck = ""
	}
	scripts := testenv.File("bin/plain.sh", "exit 2") + testenv.File("bin/ready.sh", "#!/bin/sh") + "-- bin/empty.sh --\n-- bin/link.sh -> plain.sh --\n"
	for command, want := range map[string]string{
		"@/plain.sh": stuck, "@/link.sh": stuck, "exec @/plain.sh": stuck, "env A=b @/plain.sh": stuck,
		"@/ready.sh": "", "@/empty.sh": "", "env bash @/plain.sh": "", "chmod +x @/plain.sh && @/plain.sh": "", "@/plain.sh || sh @/plain.sh": "",
		"bin/ready.sh; sh bin/plain.sh": "relative-script", "cd $CLAUDE_PROJECT_DIR && bin/ready.sh": "", "bin/gone.sh": "missing-script",
	} {
		s := indextest.Snapshot(t, scripts+hooksFile(eventWith("Stop", `""`, strings.ReplaceAll(command, "@", "$CLAUDE_PROJECT_DIR/bin"))))
		testenv.Equal(t, command, rulesFired(s), want)
	}
}

func TestSettingsWithoutEffect(t *testing.T) {
	for mode, want := range map[string]string{"bypassPermissions": "inert-setting", "auto": "inert-setting", "plan": ""} {
		testenv.Equal(t, mode, rulesFired(indextest.Snapshot(t, settingsFile(`{"permissions": {"defaultMode": "`+mode+`"}}`))), want)
	}
}

func TestOnlyAPluginsServersMayLackTheWrapper(t *testing.T) {
	servers := testenv.File(".mcp.json", `{"db": {"command": "db-mcp"}}`)
	s := indextest.Snapshot(t, servers)
	testenv.Equal(t, "in a project", itemStatuses(s)+", "+rulesFired(s), "db ignored, invalid-mcp-server")
	testenv.Equal(t, "in a plugin", rulesFired(indextest.Snapshot(t, servers+testenv.File(".claude-plugin/plugin.json", `{"name": "kit"}`))), "")
}

func TestDenyRulesBlockCalls(t *testing.T) {
	files := testenv.TimeAgent + testenv.Invoices + testenv.Command("close", "Closes the month.", testenv.Manual,
		"Use the Agent tool with subagent_type: \"time-agent\".\n\nInvoke the `invoices` skill.")
	for rule, want := range map[string]string{
		"Agent(time-agent)": "time-agent", "Task(time-agent)": "time-agent", "Agent": "time-agent", "Agent(time)": "", "Agent(model:opus)": "",
		"Skill(invoices)": "invoices", "Skill(invoices *)": "invoices", "Skill": "invoices", "Skill(invoices 2024)": "", "Skill(time-agent)": "",
	} {
		s := indextest.Snapshot(t, files+settingsFile(`{"permissions": {"deny": ["`+rule+`"]}}`))
		blocked := slices.DeleteFunc(slices.Clone(s.Edges), func(e model.Edge) bool { return e.State != model.Blocked })
		testenv.Equal(t, rule, testenv.ListOf(blocked, func(e model.Edge) string { return e.Target }), want)
		skill, err := s.Find("invoices", "")
		testenv.Must(t, err)
		testenv.Equal(t, rule+": offered", vocab.Offered(skill), want != "invoices")
		testenv.Equal(t, rule+": typed", vocab.Typed(skill), true)
	}
}

func TestDenyRulesReachPluginsAndServers(t *testing.T) {
	s := indextest.Snapshot(t, testenv.File(".claude/skills/kit/.claude-plugin/plugin.json", `{"name": "kit"}`)+
		testenv.Definition(".claude/skills/kit/agents/critic.md", "Reviews a design.", "Find the weak points.")+
		testenv.File(".mcp.json", `{"mcpServers": {"db": {"command": "a"},`+"\n"+`"docs": {"command": "b"}}}`)+
		settingsFile(`{"permissions": {"deny": ["Agent(kit:critic)", "mcp__db", "mcp__docs__delete"]}}`))
	testenv.Equal(t, "statuses", itemStatuses(s), "kit active, kit:critic ignored, db active, docs active")
	testenv.Equal(t, "barred", testenv.ListOf(s.Items[2:], func(it *model.Item) string { return fmt.Sprint(it.Placements[0].Barred != "") }), "true, false")
}

func TestALibraryIsNeitherOfferedNorTyped(t *testing.T) {
	item := indextest.Snapshot(t, testenv.Definition("shelf/notes/SKILL.md", "Writes release notes.", "List the commits.")).Items[0]
	testenv.Equal(t, "offered", vocab.Capabilities["auto"].Test(item), false)
	testenv.Equal(t, "typed", vocab.Capabilities["typed"].Test(item), false)
}

func TestWhichInstructionsAreCounted(t *testing.T) {
	excluding := func(pattern string) string { return settingsFile(`{"claudeMdExcludes": ["` + pattern + `"]}`) }
	chain := testenv.File("CLAUDE.md", "@a.md") + testenv.File("a.md", "@b.md") + testenv.File("b.md", "@a.md")
	for _, c := range []struct{ name, archive, context, want string }{
		{"any text file", testenv.File("CLAUDE.md", "@README @package.json @logo.png @.env") + testenv.File("README", "Hello") +
			testenv.File("package.json", "{}") + testenv.File("logo.png", "\x00") + testenv.File(".env", "A=1"), ".", "CLAUDE.md, README, package.json"},
		{"a bare pattern", chain + excluding("CLAUDE.md"), ".", "CLAUDE.md, a.md, b.md"},
		{"an excluded file's imports", chain + excluding("**/one/CLAUDE.md"), ".", ""},
		{"another importer", chain + testenv.File("CLAUDE.local.md", "@b.md") + excluding("**/CLAUDE.md"), ".", "CLAUDE.local.md, a.md, b.md"},
		{"AGENTS.md above a CLAUDE.md", testenv.File("AGENTS.md", "@a.md") + testenv.File("a.md", "A") + testenv.File("web/CLAUDE.md", "B"), "web", "web/CLAUDE.md"},
		{"AGENTS.md imported from below", testenv.File("AGENTS.md", "A") + testenv.File("web/CLAUDE.md", "@../AGENTS.md"), "web", "AGENTS.md, web/CLAUDE.md"},
		{"AGENTS.md above its like", testenv.File("AGENTS.md", "A") + testenv.File("web/AGENTS.md", "B"), "web", "AGENTS.md, web/AGENTS.md"},
	} {
		s := indextest.Snapshot(t, c.archive)
		cost, err := health.CostOf(s, indextest.ContextID(t, s, c.context), 0, question.Page{})
		testenv.Must(t, err)
		slices.SortFunc(cost.LargestAlways, func(a, b health.Weight) int { return strings.Compare(a.Path, b.Path) })
		testenv.Equal(t, c.name, testenv.ListOf(cost.LargestAlways, func(w health.Weight) string { return w.Path }), c.want)
	}
	testenv.Equal(t, "a nested file", itemStatuses(indextest.Snapshot(t, testenv.File("team/CLAUDE.md", "A")+excluding("**/team/CLAUDE.md"))), "CLAUDE.md ignored")
}

func TestImportedSettingsAreMasked(t *testing.T) {
	s := indextest.Snapshot(t, testenv.File("CLAUDE.md", "@ci.json")+testenv.File("ci.json", `{"env": {"DEPLOY": "made-up-4821"}}`))
	testenv.Equal(t, "the secret shows", strings.Contains(s.Items[1].Source+s.Items[1].Body+s.Items[1].Description, "made-up"), false)
}

func TestACommentInCodeIsCounted(t *testing.T) {
	code := "```html\n<!-- " + strings.Repeat("a", 100*model.CharsPerToken-1) + " -->\n```"
	cost, err := health.CostOf(indextest.Snapshot(t, testenv.File("CLAUDE.md", "<!--\n"+strings.Repeat("a", 500*model.CharsPerToken-1)+"\n-->\n"+code)), "", 0, question.Page{})
	testenv.Must(t, err)
	testenv.Equal(t, "tokens", cost.Always[0].Tokens, model.Tokens(code+"\n"))
}

func TestASubfolderSaysWhyItSkipsAParentsHook(t *testing.T) {
	s := indextest.Snapshot(t, hooksFile(eventWith("Stop", `""`, "make"))+testenv.File("web/CLAUDE.md", "A"))
	timeline, err := health.HooksQuery{Context: indextest.ContextID(t, s, "web")}.Answer(t.Context(), s)
	testenv.Must(t, err)
	stop := timeline.Events[slices.IndexFunc(timeline.Events, func(e health.HookEvent) bool { return e.Event == "Stop" })]
	testenv.Equal(t, "in web", stop.Hooks[0].Status, model.Ignored)
	testenv.Contains(t, stop.Hooks[0].Reason, "not from a parent's")
	testenv.Equal(t, "at the top", s.Items[0].Status, model.Active)
}
