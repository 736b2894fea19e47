package index

import (
	"fmt"
	"path"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/vocab"
)

// eventWith writes one event of a hook map. The matcher is JSON.
func eventWith(event, matcher, command string) string {
	return fmt.Sprintf(`%q: [{"matcher": %s, "hooks": [{"type": "command", "command": %q}]}]`, event, matcher, command)
}

func hooksFile(events ...string) string {
	return settingsFile(`{"hooks": {` + strings.Join(events, ",\n") + `}}`)
}

func rulesFired(s *Snapshot) string {
	return listOf(s.Findings, func(f model.Finding) string { return f.Rule })
}

func itemStatuses(s *Snapshot) string {
	return listOf(s.Items, func(it *model.Item) string { return path.Base(it.Name) + " " + string(it.Status) })
}

func TestAListAsMatcherCostsHooksAlone(t *testing.T) {
	for event, want := range map[string]string{"PostToolUse": "active", "PreToolUse": "ignored", "PermissionRequest": "ignored"} {
		s := snapshotOf(t, invoices+settingsFile(`{"skillOverrides": {"invoices": "off"}, "hooks": {`+
			eventWith(event, `["Edit"]`, "a")+",\n"+eventWith("Stop", `""`, "b")+`}}`))
		equal(t, event, itemStatuses(s), event+" ignored, Stop "+want+", invoices ignored")
		equal(t, event, rulesFired(s), "invalid-hook")
	}
}

func TestMatchersThatCannotMatch(t *testing.T) {
	for hook, dead := range map[string]bool{
		"PreToolUse:Edit Write": true, "PreToolUse:Edit, Write": false, "PreToolUse:Edit | Write": false, "PreToolUse:Bash|Edit Write": false,
		"SessionStart:startup resume": true, "Notification:Bash|Edit": true, "Notification:idle_prompt": false, "Notification:new_type": false,
		"StopFailure:rate_limit,unknown": true, "StopFailure:rate_limit|unknown": false, "SubagentStop:Code Critic": false,
	} {
		event, matcher, _ := strings.Cut(hook, ":")
		s := snapshotOf(t, hooksFile(eventWith(event, `"`+matcher+`"`, "exit 2")))
		equal(t, hook, rulesFired(s) == "hook-cannot-fire", dead)
		timeline, err := s.Timeline("")
		must(t, err)
		for _, on := range timeline.Events {
			if on.Event == event {
				equal(t, hook+" can block", on.Hooks[0].CanBlock, on.Blocks && !dead)
			}
		}
	}
}

func TestScriptsThatCannotRun(t *testing.T) {
	stuck := "script-not-executable"
	if runtime.GOOS == "windows" {
		stuck = ""
	}
	scripts := fileAt("bin/plain.sh", "exit 2") + fileAt("bin/ready.sh", "#!/bin/sh") + "-- bin/empty.sh --\n-- bin/link.sh -> plain.sh --\n"
	for command, want := range map[string]string{
		"@/plain.sh": stuck, "@/link.sh": stuck, "exec @/plain.sh": stuck, "env A=b @/plain.sh": stuck,
		"@/ready.sh": "", "@/empty.sh": "", "env bash @/plain.sh": "", "chmod +x @/plain.sh && @/plain.sh": "", "@/plain.sh || sh @/plain.sh": "",
		"bin/ready.sh; sh bin/plain.sh": "relative-script", "cd $CLAUDE_PROJECT_DIR && bin/ready.sh": "", "bin/gone.sh": "missing-script",
	} {
		s := snapshotOf(t, scripts+hooksFile(eventWith("Stop", `""`, strings.ReplaceAll(command, "@", "$CLAUDE_PROJECT_DIR/bin"))))
		equal(t, command, rulesFired(s), want)
	}
}

func TestSettingsWithoutEffect(t *testing.T) {
	for mode, want := range map[string]string{"bypassPermissions": "inert-setting", "auto": "inert-setting", "plan": ""} {
		equal(t, mode, rulesFired(snapshotOf(t, settingsFile(`{"permissions": {"defaultMode": "`+mode+`"}}`))), want)
	}
}

func TestOnlyAPluginsServersMayLackTheWrapper(t *testing.T) {
	servers := fileAt(".mcp.json", `{"db": {"command": "db-mcp"}}`)
	s := snapshotOf(t, servers)
	equal(t, "in a project", itemStatuses(s)+", "+rulesFired(s), "db ignored, invalid-mcp-server")
	equal(t, "in a plugin", rulesFired(snapshotOf(t, servers+fileAt(".claude-plugin/plugin.json", `{"name": "kit"}`))), "")
}

func TestDenyRulesBlockCalls(t *testing.T) {
	files := timeAgent + invoices + commandFile("close", "Closes the month.", manual,
		"Use the Agent tool with subagent_type: \"time-agent\".\n\nInvoke the `invoices` skill.")
	for rule, want := range map[string]string{
		"Agent(time-agent)": "time-agent", "Task(time-agent)": "time-agent", "Agent": "time-agent", "Agent(time)": "", "Agent(model:opus)": "",
		"Skill(invoices)": "invoices", "Skill(invoices *)": "invoices", "Skill": "invoices", "Skill(invoices 2024)": "", "Skill(time-agent)": "",
	} {
		s := snapshotOf(t, files+settingsFile(`{"permissions": {"deny": ["`+rule+`"]}}`))
		blocked := slices.DeleteFunc(slices.Clone(s.Edges), func(e model.Edge) bool { return e.State != model.Blocked })
		equal(t, rule, listOf(blocked, func(e model.Edge) string { return e.Target }), want)
		skill, err := s.Find("invoices", "")
		must(t, err)
		equal(t, rule+": offered", vocab.Offered(skill), want != "invoices")
		equal(t, rule+": typed", vocab.Typed(skill), true)
	}
}

func TestDenyRulesReachPluginsAndServers(t *testing.T) {
	s := snapshotOf(t, fileAt(".claude/skills/kit/.claude-plugin/plugin.json", `{"name": "kit"}`)+
		definitionAt(".claude/skills/kit/agents/critic.md", "Reviews a design.", "Find the weak points.")+
		fileAt(".mcp.json", `{"mcpServers": {"db": {"command": "a"},`+"\n"+`"docs": {"command": "b"}}}`)+
		settingsFile(`{"permissions": {"deny": ["Agent(kit:critic)", "mcp__db", "mcp__docs__delete"]}}`))
	equal(t, "statuses", itemStatuses(s), "kit active, kit:critic ignored, db active, docs active")
	equal(t, "barred", listOf(s.Items[2:], func(it *model.Item) string { return fmt.Sprint(it.Placements[0].Barred != "") }), "true, false")
}

func TestALibraryIsNeitherOfferedNorTyped(t *testing.T) {
	item := snapshotOf(t, definitionAt("shelf/notes/SKILL.md", "Writes release notes.", "List the commits.")).Items[0]
	equal(t, "offered", vocab.Capabilities["auto"].Test(item), false)
	equal(t, "typed", vocab.Capabilities["typed"].Test(item), false)
}

func TestWhichInstructionsAreCounted(t *testing.T) {
	excluding := func(pattern string) string { return settingsFile(`{"claudeMdExcludes": ["` + pattern + `"]}`) }
	chain := fileAt("CLAUDE.md", "@a.md") + fileAt("a.md", "@b.md") + fileAt("b.md", "@a.md")
	for _, c := range []struct{ name, archive, context, want string }{
		{"any text file", fileAt("CLAUDE.md", "@README @package.json @logo.png @.env") + fileAt("README", "Hello") +
			fileAt("package.json", "{}") + fileAt("logo.png", "\x00") + fileAt(".env", "A=1"), ".", "CLAUDE.md, README, package.json"},
		{"a bare pattern", chain + excluding("CLAUDE.md"), ".", "CLAUDE.md, a.md, b.md"},
		{"an excluded file's imports", chain + excluding("**/one/CLAUDE.md"), ".", ""},
		{"another importer", chain + fileAt("CLAUDE.local.md", "@b.md") + excluding("**/CLAUDE.md"), ".", "CLAUDE.local.md, a.md, b.md"},
		{"AGENTS.md above a CLAUDE.md", fileAt("AGENTS.md", "@a.md") + fileAt("a.md", "A") + fileAt("web/CLAUDE.md", "B"), "web", "web/CLAUDE.md"},
		{"AGENTS.md imported from below", fileAt("AGENTS.md", "A") + fileAt("web/CLAUDE.md", "@../AGENTS.md"), "web", "AGENTS.md, web/CLAUDE.md"},
		{"AGENTS.md above its like", fileAt("AGENTS.md", "A") + fileAt("web/AGENTS.md", "B"), "web", "AGENTS.md, web/AGENTS.md"},
	} {
		s := snapshotOf(t, c.archive)
		cost, err := s.Cost(contextOf(t, s, c.context), 0, model.Window{})
		must(t, err)
		slices.SortFunc(cost.LargestAlways, func(a, b model.Weight) int { return strings.Compare(a.Path, b.Path) })
		equal(t, c.name, listOf(cost.LargestAlways, func(w model.Weight) string { return w.Path }), c.want)
	}
	equal(t, "a nested file", itemStatuses(snapshotOf(t, fileAt("team/CLAUDE.md", "A")+excluding("**/team/CLAUDE.md"))), "CLAUDE.md ignored")
}

func TestImportedSettingsAreMasked(t *testing.T) {
	s := snapshotOf(t, fileAt("CLAUDE.md", "@ci.json")+fileAt("ci.json", `{"env": {"DEPLOY": "made-up-4821"}}`))
	equal(t, "the secret shows", strings.Contains(s.Items[1].Source+s.Items[1].Body+s.Items[1].Description, "made-up"), false)
}

func TestACommentInCodeIsCounted(t *testing.T) {
	code := "```html\n<!-- " + tokensLong(100) + " -->\n```"
	cost, err := snapshotOf(t, fileAt("CLAUDE.md", "<!--\n"+tokensLong(500)+"\n-->\n"+code)).Cost("", 0, model.Window{})
	must(t, err)
	equal(t, "tokens", cost.Always[0].Tokens, model.Tokens(code+"\n"))
}

func TestASubfolderSaysWhyItSkipsAParentsHook(t *testing.T) {
	s := snapshotOf(t, hooksFile(eventWith("Stop", `""`, "make"))+fileAt("web/CLAUDE.md", "A"))
	timeline, err := s.Timeline(contextOf(t, s, "web"))
	must(t, err)
	stop := timeline.Events[slices.IndexFunc(timeline.Events, func(e model.HookEvent) bool { return e.Event == "Stop" })]
	equal(t, "in web", stop.Hooks[0].Status, model.Ignored)
	contains(t, stop.Hooks[0].Reason, "not from a parent's")
	equal(t, "at the top", s.Items[0].Status, model.Active)
}
