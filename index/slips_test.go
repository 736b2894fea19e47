package index

import (
	"fmt"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index/model"
)

const deployDefinition = "---\nname: deploy\ndescription: Deploys to staging. Use when asked to ship.\n---\nSteps."

func settingsFile(text string) string { return fileAt(".claude/settings.json", text) }

func stopHook(group string) string { return settingsFile(`{"hooks": {"Stop": [` + group + `]}}`) }

func findingsIn(t *testing.T, archive string) string {
	t.Helper()
	return listOf(snapshotOf(t, archive).Findings, func(f model.Finding) string {
		return fmt.Sprintf("%s %s:%d %s", f.Rule, f.Path, f.Line, f.Message)
	})
}

func TestASlipIsReportedWithItsCause(t *testing.T) {
	const skill, own, excludes = ".claude/skills/deploy/SKILL.md", ".skillatlas.yaml", "version: 1\nexclude:\n"
	for _, c := range []struct{ archive, where, cause string }{
		{fileAt(skill, "```markdown\n"+deployDefinition+"\n```"), "frontmatter-not-first " + skill + ":1", "code fence"},
		{fileAt(skill, "Here it is:\n\n~~~\n"+deployDefinition+"\n~~~"), "frontmatter-not-first " + skill + ":3", "code fence"},
		{fileAt(".claude/agents/a.md", "```\n"+deployDefinition+"\n```"), ".claude/agents/a.md:1", "code fence"},
		{skillFile("deploy", "Deploys.", "name: “deploy”", "Steps."), "curly-quotes " + skill + ":3", "In name"},
		{agentFile("a", "Reviews.", "tools:\n  - ‘Read’", "Steps."), "curly-quotes .claude/agents/a.md:5", "In tools"},
		{fileAt(skill, "---\nname:a\ndescription: Use for a\n---"), "invalid-frontmatter " + skill + ":2", "space after its colon"},

		{settingsFile(`{"Hooks": {}}`), "misspelt-key .claude/settings.json:1", "spelt hooks"},
		{settingsFile(`{"permissions": {"Deny": []}}`), "misspelt-key", "spelt deny"},
		{settingsFile(`{"Stop": []}`), "misplaced", `inside a "hooks" key`},
		{stopHook(`{"matchers": "a", "hooks": [{"type": "command", "command": "true"}]}`), "misspelt-key", "spelt matcher"},
		{stopHook(`{"hooks": [{"type": "command", "command": "true", "Timeout": 3}]}`), "misspelt-key", "spelt timeout"},
		{fileAt(".mcp.json", `{"mcpServers": {"a": {"command": "a", "arg": []}}}`), "misspelt-key .mcp.json", "spelt args"},
		{fileAt(".claude-plugin/plugin.json", `{"name": "a", "Hooks": {}}`), "misspelt-key .claude-plugin/plugin.json", "spelt hooks"},
		{settingsFile("{\n“hooks”: {}}"), "invalid-settings .claude/settings.json:2", "curly quote"},
		{settingsFile("{\"model\": \"opus”\n}"), "invalid-settings", "curly quote"},
		{settingsFile("{\u00a0\"hooks\": {}}"), "invalid-settings", "U+00A0"},
		{settingsFile("{'hooks': {}}"), "invalid-settings", "single quote"},
		{settingsFile("```json\n{}\n```"), "invalid-settings", "code fence"},

		{fileAt(".skillatlas.yml", excludes), "misnamed-file .skillatlas.yml", "Save it as " + own},
		{fileAt("skillatlas.yaml", excludes), "misnamed-file skillatlas.yaml", "Save it as " + own},
		{fileAt(".claude/settings.json.txt", "{}"), "misnamed-file", "Save it as settings.json"},
		{fileAt(own, excludes+"  - “fixtures/”"), "invalid-config " + own + ":3", "curly quotes"},
		{fileAt(own, excludes+"\t- fixtures/"), "invalid-config " + own + ":3", "tab"},
		{fileAt(own, "version:1"), "invalid-config " + own + ":1", "space after its colon"},
	} {
		got := findingsIn(t, c.archive)
		contains(t, got, c.where)
		contains(t, got, c.cause)
	}
}

func TestWhatOnlyLooksLikeASlipIsNotReported(t *testing.T) {
	for _, archive := range []string{
		skillFile("deploy", "“Ship it” starts a deploy to staging. Use when asked to ship.", "Steps."),
		fileAt(".claude/commands/new.md", "Write a skill like this:\n```\n"+deployDefinition+"\n```"),
		fileAt("skillatlas.yaml", "version: 1\nsources: [.]"),
		settingsFile(`{"aNewerKey": 1}`) + fileAt(".claude/settings.example.json", "{}"),
	} {
		for _, rule := range []string{"curly-quotes", "frontmatter-not-first", "misnamed-file", "misspelt-key"} {
			if got := findingsIn(t, archive); strings.Contains(got, rule) {
				t.Errorf("%s gives %s", archive, got)
			}
		}
	}
}

func TestAMatcherPastTheLimitCostsOnlyItsOwnHooks(t *testing.T) {
	group := func(length int) string {
		return `{"matcher": "` + strings.Repeat("a", length) + `", "hooks": [{"type": "command", "command": "true"}]}`
	}
	archive := stopHook(group(4096) + "," + group(4097))
	contains(t, findingsIn(t, archive), "past-limit .claude/settings.json:1 This Stop matcher is longer than the limit of 4 KiB")
	equal(t, "hooks", len(snapshotOf(t, archive).Items), 1)
}

func TestASearchSaysWhenItsQueryIsAtFault(t *testing.T) {
	live, s := liveOf(t, shop, depot)
	for _, c := range []struct{ text, cause, unfiltered string }{
		{"order kind:skil1", `The filter kind does not take "skil1". It takes skill`, "order"},
		{"-status:broken", `The filter status does not take "broken".`, ""},
		{"repo:nowhere ship", `No item has the repo "nowhere".`, "ship"},
		{"invoices kind:agent", "The filters hide the skill invoices in two, which matches.", "invoices"},
		{"kind:agent repo:two", "No item meets all the filters.", ""},
		{"???", "The query holds no word", ""},
		{`"`, "The query holds no word", ""},
	} {
		results, err := live.Search(t.Context(), s, model.Query{Text: c.text})
		must(t, err)
		contains(t, results.Cause, c.cause)
		equal(t, c.text, results.Unfiltered, c.unfiltered)
		if c.unfiltered == "" && c.text[0] != '-' {
			equal(t, c.text, results.Total, 0)
		}
	}
	for _, text := range []string{"", "invoices kind:skill", "zebra kind:agent", "kind:", "kind:skill -", "-invoices", "C++"} {
		results, err := live.Search(t.Context(), s, model.Query{Text: text})
		must(t, err)
		equal(t, text, results.Cause, "")
	}
}
