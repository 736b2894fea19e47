package health_test

import (
	"fmt"
	"testing"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/health"
	"github.com/skillatlas/skillatlas/internal/testenv"
	"github.com/skillatlas/skillatlas/internal/testenv/indextest"
)

var stopHook = eventWith("Stop", `""`, "b")

func TestOneWrongValueRejectsTheSettings(t *testing.T) {
	for pair, rejected := range map[string]bool{
		`"permissions": {"defaultMode": "ask"}`: true, `"permissions": {"deny": "Bash"}`: true, `"enabledPlugins": {"a@b": "true"}`: true,
		`"attribution": "none"`: true, `"attribution": {"commit": false}`: true, `"attribution": {"sessionUrl": ""}`: true,
		`"attribution": false`: false, `"attribution": {"commit": "", "pr": "", "other": 1}`: false,
		`"model": null`: true, `"cleanupPeriodDays": 0`: true, `"skillListingBudgetFraction": 2`: true, `"PreToolUse": [{}]`: true,
		`"permissions": {"deny": [1], "newKey": 1}`: false, `"env": {"A": 4, "B": {}}`: false, `"newKey": null`: false,
		`"extraKnownMarketplaces": {"a": 1}`: false, `"disabledMcpjsonServers": "a"`: false,
		// These values are masked.
		`"statusLine": "made-up 4821"`: true, `"cleanupPeriodDays": "madeup4821"`: true, `"cleanupPeriodDays": 99999999`: false,
	} {
		s := indextest.Snapshot(t, testenv.Invoices+settingsFile(`{"skillOverrides": {"invoices": "off"}, "hooks": {`+stopHook+"},\n"+pair+"}"))
		want := map[bool]string{true: "Stop ignored, invoices active; invalid-settings", false: "Stop active, invoices ignored; "}
		testenv.Equal(t, pair, itemStatuses(s)+"; "+rulesFired(s), want[rejected])
	}
}

func TestAHookThatCannotLoadCostsTheFileOnlyUnderAGuardEvent(t *testing.T) {
	for _, group := range []string{
		`{"matcher": ["Edit"], "hooks": [{"type": "command", "command": "a"}]}`,
		`{"matcher": null, "hooks": [{"type": "command", "command": "a"}]}`,
		`{"hooks": [{"type": "command", "command": "a", "timeout": "30"}]}`,
		`{"hooks": [{"type": "command", "command": "a", "shell": "zsh"}]}`,
		`{"hooks": [{"type": "script", "command": "a"}]}`,
		`{"type": "command", "command": "a"}`,
	} {
		for event, want := range map[string]string{
			"PostToolUse": "active; invalid-hook", "PreToolUse": "ignored; invalid-settings", "PermissionRequest": "ignored; invalid-settings",
		} {
			s := indextest.Snapshot(t, hooksFile(fmt.Sprintf("%q: [%s]", event, group), stopHook))
			testenv.Equal(t, group, itemStatuses(s)+"; "+rulesFired(s), event+" ignored, Stop "+want)
		}
	}
}

func TestHooksInAListRejectTheSettings(t *testing.T) {
	s := indextest.Snapshot(t, settingsFile(`{"hooks": [{"event": "Stop", "command": "a"}]}`))
	testenv.Equal(t, "rules", rulesFired(s), "invalid-settings")
}

func TestAnswersLeadWithRejectedFiles(t *testing.T) {
	s := indextest.Snapshot(t, settingsFile("{\n\"model\": 4}")+testenv.File(".claude/settings.local.json", "{},"))
	loading, err := health.LoadingQuery{}.Answer(t.Context(), s)
	testenv.Must(t, err)
	timeline, err := health.HooksQuery{}.Answer(t.Context(), s)
	testenv.Must(t, err)
	for _, context := range []*model.Context{loading.Context, timeline.Context} {
		testenv.Contains(t, testenv.ListOf(context.Rejected, func(f model.RejectedFile) string {
			return fmt.Sprintf("%s:%d %s", f.Path, f.Line, f.Cause)
		}), `.claude/settings.json:2 "model" must be a string, .claude/settings.local.json:1`)
	}
}

func TestDroppedPermissionRules(t *testing.T) {
	for rule, dropped := range map[string]bool{
		"bash(ls)": true, "Skill(invoices": true, "Skill()": true, "WebFetch(https://example.com)": true, "mcp__db__query(all)": true,
		"Bash(echo ())": false, "propose_skills": false, "WebFetch(domain:example.com)": false, "mcp__db__query(table:users)": false,
	} {
		s := indextest.Snapshot(t, testenv.Invoices+settingsFile(fmt.Sprintf(`{"permissions": {"deny": [%q]}}`, rule)))
		testenv.Equal(t, rule, rulesFired(s) == "inert-permission", dropped)
		testenv.Equal(t, rule, s.Items[0].Placements[0].Barred, "")
	}
}

func TestRefusedMarketplaceNames(t *testing.T) {
	for name, refused := range map[string]bool{
		"claude-plugins-acme": true, "acme-official-claude": true, "a..b": true, "café": true, "acme-claude-plugins": false, "official": false,
	} {
		s := indextest.Snapshot(t, testenv.File(".claude-plugin/marketplace.json",
			fmt.Sprintf(`{"name": %q, "owner": {"name": "Acme"}, "plugins": []}`, name)))
		testenv.Equal(t, name, rulesFired(s) == "invalid-manifest" && s.Items[0].Status == model.Ignored, refused)
	}
}

func TestServersOfAPluginWithoutAManifest(t *testing.T) {
	for dir, want := range map[string]string{"plugins/db": "db library; ", "web": "db ignored; invalid-mcp-server"} {
		s := indextest.Snapshot(t, testenv.File(dir+"/.mcp.json", `{"db": {"command": "db-mcp"}}`))
		testenv.Equal(t, dir, itemStatuses(s)+"; "+rulesFired(s), want)
	}
}
