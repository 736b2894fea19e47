package review

import (
	"slices"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/internal/testenv"
)

func remarksOf(report Report) Report {
	report.Changes = slices.DeleteFunc(slices.Clone(report.Changes), func(c Change) bool { return c.Severity == "" })
	return report
}

func TestWhatNeedsARemark(t *testing.T) {
	deploy, rollout := skill("deploy", notesHead, notesBody), skill("rollout", notesHead, notesBody)
	callers := file(".github/workflows/ci.yml", `run: claude -p "/deploy prod"`) + file("go.sh", "sh .claude/skills/deploy/run") +
		file("routes.js", `app.post("/deploy", deploy)`)
	critic := agent("critic", "")
	asks := file("ask.sh", "claude --agent critic") + file("read.sh", "cat .claude/agents/critic.md")
	says := file("CLAUDE.md", "For releases, use tag-notes.") + file("ci.sh", "claude -p /tag-notes")
	market := func(version string) string {
		return file(".claude-plugin/marketplace.json",
			`{"name": "shop", "owner": {"name": "Us"}, "plugins": [{"name": "kit", "source": "./kit"`+version+`}]}`)
	}
	kit := func(version, body string) string {
		return file("kit/.claude-plugin/plugin.json", `{"name": "kit"`+version+`}`) + definition("kit/skills/notes/SKILL.md", notesHead, body)
	}
	const one, two = `, "version": "1.0.0"`, `, "version": "1.0.1"`
	atTop := func(body string) string {
		return strings.ReplaceAll(kit(one, body), "kit/", "") + file("main.go", body)
	}
	programs := market("") + kit("", notesBody) + file("kit/hooks/hooks.json", `{"hooks": {`+hook("Stop", "make lint")+`}}`) +
		file("kit/.mcp.json", `{"mcpServers": {"db": {"command": "dbserver"}}}`)
	page := strings.Repeat("Keep each handler short and tested.\n", 100)
	for name, c := range map[string]struct {
		before, after string
		want          []string
	}{
		"CI and a script": {deploy + callers, rollout + callers,
			[]string{"broken-call! ci.yml:1 It still names deploy, which this change renames to rollout.", "broken-call! go.sh:1"}},
		"an agent's name alone": {critic + asks, strings.Replace(critic, "name: critic", "name: judge", 1) + asks,
			[]string{"broken-call! ask.sh:1"}},
		"an agent's file alone": {critic + asks, strings.Replace(critic, "critic.md", "judge.md", 1) + asks, []string{"broken-call! read.sh:1"}},
		"made manual": {notes + says, skill("tag-notes", notesHead+"\ndisable-model-invocation: true", notesBody) + says,
			[]string{"broken-call!…only a person can start"}},
		"moved out of reach": {notes + says, strings.Replace(notes, ".claude", "api/.claude", 1) + says,
			[]string{"broken-call!…tag-notes", "status!", "broken-call! ci.sh:1 It still says to use tag-notes"}},
		"no working tool": {agent("critic", "\ntools: Read"), agent("critic", "\ntools: Read\ndisallowedTools: Read"),
			[]string{"finding!! critic"}},
		"a guard": {settings(`{"hooks": {` + hook("PermissionRequest", "make check") + `}}`), settings("{}"),
			[]string{"grant!…make check"}},
		"a prompt's guard": {settings(`{"hooks": {` + hook("UserPromptSubmit", "make check") + `}}`), settings("{}"),
			[]string{"grant!…make check"}},
		"no guard": {settings(`{"hooks": {` + hook("Notification", "make check") + `}}`), settings("{}"), nil},
		"an enabled plugin": {programs + settings("{}"), programs + settings(`{"enabledPlugins": {"kit@shop": true}}`),
			[]string{"grant!…It enables kit@shop.", "grant!…make lint"}},
		"a pinned version":    {kit(one, "A."), kit(one, "B."), []string{"version! kit:1 Its version stays 1.0.0…skills/notes/SKILL.md"}},
		"a raised version":    {kit(one, "A."), kit(two, "B."), nil},
		"an entry's version":  {market(one) + kit("", "A."), market(one) + kit("", "B."), []string{"version! kit"}},
		"a plugin's readme":   {kit(one, "A."), kit(one, "A.") + file("kit/README.md", "Hello."), nil},
		"a plugin at the top": {atTop("A."), atTop("B."), []string{"version!…the change to skills/notes/SKILL.md. Raise"}},
		"a subfolder's tokens": {file("api/CLAUDE.md", "Be brief."), file("api/CLAUDE.md", page),
			[]string{"status!…A session in api now always loads"}},
	} {
		t.Run(name, func(t *testing.T) {
			dir := changed(t, c.before, c.after)
			wantChanges(t, remarksOf(reviewOf(t, "", dir)), c.want...)
			commit(t, dir)
			wantChanges(t, remarksOf(reviewOf(t, "work", dir)), c.want...)
		})
	}
}

func TestANewSubmoduleIsARemarkAndIsNotRead(t *testing.T) {
	dir := changed(t, notes, notes)
	testenv.Git(t, dir, "update-index", "--add", "--cacheinfo", "160000,"+strings.Repeat("1", 40)+",.claude/skills/shared")
	report := reviewOf(t, "", dir)
	wantChanges(t, report, "grant! shared:1 It adds a submodule")
	testenv.Contains(t, Markdown(report, false), "was not read, because it is a submodule")
}

func TestNoRemarksSaysWhatWasNotLookedAt(t *testing.T) {
	same := file(".skillatlas.yaml", "version: 1\nexclude: [hush]") + file("hush/same.md", "A.")
	dir := changed(t, same+file("hush/edited.md", "A.")+file("hush/gone.md", "A."), same+file("hush/edited.md", "B.")+
		file("commands/ship.md", "Ship it."))
	report := reviewOf(t, "", dir)
	const leftOut = "Not looked at: 1 place and 2 excluded files that changed."
	testenv.Equal(t, "the headline", report.Headline(), "No remarks. "+leftOut)
	testenv.Contains(t, Findings(report, nil, false).Findings[0].Message, leftOut+" commands was not read")
	testenv.Equal(t, "it names what is excluded", strings.Contains(Markdown(report, false), "hush"), false)
}
