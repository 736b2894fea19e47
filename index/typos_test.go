package index_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/testenv"
	"github.com/skillatlas/skillatlas/internal/testenv/indextest"
)

const deployDefinition = "---\nname: deploy\ndescription: Deploys to staging. Use when asked to ship.\n---\nSteps."

func settingsFile(text string) string { return testenv.File(".claude/settings.json", text) }

func stopHook(group string) string { return settingsFile(`{"hooks": {"Stop": [` + group + `]}}`) }

func findingsIn(t *testing.T, archive string) string {
	t.Helper()
	return testenv.ListOf(indextest.Snapshot(t, archive).Findings, func(f model.Finding) string {
		return fmt.Sprintf("%s %s:%d %s", f.Rule, f.Path, f.Line, f.Message)
	})
}

func TestATypoIsReportedWithItsCause(t *testing.T) {
	const skill, own, excludes = ".claude/skills/deploy/SKILL.md", ".skillatlas.yaml", "version: 1\nexclude:\n"
	for _, c := range []struct{ archive, where, cause string }{
		{testenv.File(skill, "```markdown\n"+deployDefinition+"\n```"), "frontmatter-not-first " + skill + ":1", "code fence"},
		{testenv.File(skill, "Here it is:\n\n~~~\n"+deployDefinition+"\n~~~"), "frontmatter-not-first " + skill + ":3", "code fence"},
		{testenv.File(".claude/agents/a.md", "```\n"+deployDefinition+"\n```"), ".claude/agents/a.md:1", "code fence"},
		{testenv.Skill("deploy", "Deploys.", "name: “deploy”", "Steps."), "curly-quotes " + skill + ":3", "In name"},
		{testenv.Agent("a", "Reviews.", "tools:\n  - ‘Read’", "Steps."), "curly-quotes .claude/agents/a.md:5", "In tools"},
		{testenv.File(skill, "---\nname:a\ndescription: Use for a\n---"), "invalid-frontmatter " + skill + ":2", "space after its colon"},

		{settingsFile(`{"Hooks": {}}`), "misspelt-key .claude/settings.json:1", "spelt `hooks`"},
		{settingsFile(`{"permissions": {"Deny": []}}`), "misspelt-key", "spelt `deny`"},
		{settingsFile(`{"Stop": []}`), "misplaced", `inside a "hooks" key`},
		{stopHook(`{"matchers": "a", "hooks": [{"type": "command", "command": "true"}]}`), "misspelt-key", "spelt `matcher`"},
		{stopHook(`{"hooks": [{"type": "command", "command": "true", "Timeout": 3}]}`), "misspelt-key", "spelt `timeout`"},
		{testenv.File(".mcp.json", `{"mcpServers": {"a": {"command": "a", "arg": []}}}`), "misspelt-key .mcp.json", "spelt `args`"},
		{testenv.File(".claude-plugin/plugin.json", `{"name": "a", "Hooks": {}}`), "misspelt-key .claude-plugin/plugin.json", "spelt `hooks`"},
		{settingsFile("{\n“hooks”: {}}"), "invalid-settings .claude/settings.json:2", "curly quote"},
		{settingsFile("{\"model\": \"opus”\n}"), "invalid-settings", "curly quote"},
		{settingsFile("{\u00a0\"hooks\": {}}"), "invalid-settings", "U+00A0"},
		{settingsFile("{'hooks': {}}"), "invalid-settings", "single quote"},
		{settingsFile("```json\n{}\n```"), "invalid-settings", "code fence"},

		{testenv.File(".skillatlas.yml", excludes), "misnamed-file .skillatlas.yml", "Save it as " + own},
		{testenv.File("skillatlas.yaml", excludes), "misnamed-file skillatlas.yaml", "Save it as " + own},
		{testenv.File(".claude/settings.json.txt", "{}"), "misnamed-file", "Save it as settings.json"},
		{testenv.File(own, excludes+"  - “fixtures/”"), "invalid-config " + own + ":3", "curly quotes"},
		{testenv.File(own, excludes+"\t- fixtures/"), "invalid-config " + own + ":3", "tab"},
		{testenv.File(own, "version:1"), "invalid-config " + own + ":1", "space after its colon"},
	} {
		got := findingsIn(t, c.archive)
		testenv.Contains(t, got, c.where)
		testenv.Contains(t, got, c.cause)
	}
}

func TestWhatOnlyLooksLikeATypoIsNotReported(t *testing.T) {
	for _, archive := range []string{
		testenv.Skill("deploy", "“Ship it” starts a deploy to staging. Use when asked to ship.", "Steps."),
		testenv.File(".claude/commands/new.md", "Write a skill like this:\n```\n"+deployDefinition+"\n```"),
		testenv.File("skillatlas.yaml", "version: 1\nsources: [.]"),
		settingsFile(`{"aNewerKey": 1}`) + testenv.File(".claude/settings.example.json", "{}"),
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
	testenv.Contains(t, findingsIn(t, archive), "past-limit .claude/settings.json:1 This Stop matcher is longer than the limit of 4 KiB")
	testenv.Equal(t, "hooks", len(indextest.Snapshot(t, archive).Items), 1)
}

func TestASearchSaysWhenItsQueryIsAtFault(t *testing.T) {
	_, s := indextest.Live(t, shop, depot)
	for _, c := range []struct{ text, cause, unfiltered string }{
		{"order kind:skil1", `The filter kind does not take "skil1". It takes skill`, "order"},
		{"-status:broken", `The filter status does not take "broken".`, ""},
		{"repo:nowhere ship", `No item has the repo "nowhere".`, "ship"},
		{"invoices kind:agent", "The filters hide the skill invoices in two, which matches.", "invoices"},
		{"kind:agent repo:two", "No item meets all the filters.", ""},
		{"???", "The query holds no word", ""},
		{`"`, "The query holds no word", ""},
	} {
		results, err := s.Search(t.Context(), index.SearchQuery{Text: c.text})
		testenv.Must(t, err)
		testenv.Contains(t, results.Cause, c.cause)
		testenv.Equal(t, c.text, results.Unfiltered, c.unfiltered)
		if c.unfiltered == "" && c.text[0] != '-' {
			testenv.Equal(t, c.text, results.Total, 0)
		}
	}
	for _, text := range []string{"", "invoices kind:skill", "zebra kind:agent", "kind:", "kind:skill -", "-invoices", "C++"} {
		results, err := s.Search(t.Context(), index.SearchQuery{Text: text})
		testenv.Must(t, err)
		testenv.Equal(t, text, results.Cause, "")
	}
}
