package health_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/internal/health"
	"github.com/skillatlas/skillatlas/internal/testenv"
	"github.com/skillatlas/skillatlas/internal/testenv/indextest"
)

func loadedIn(t *testing.T, s *index.Snapshot, filter health.LoadingQuery) (health.Loading, string) {
	t.Helper()
	loading, err := filter.Answer(t.Context(), s)
	testenv.Must(t, err)
	return loading, testenv.ListOf(loading.Items, func(item health.LoadedItem) string {
		return fmt.Sprintf("%s %s (%s)", item.Name, item.Status, item.From)
	})
}

func TestWhatLoadsDependsOnTheFolder(t *testing.T) {
	s := indextest.Snapshot(t, testenv.Agent("critic", "Reviews plans.")+testenv.Skill("deep/lost", "Lies too deep.")+
		testenv.Definition("web/.claude/agents/critic.md", "Reviews pages.", "name: critic", "")+
		testenv.Definition("api/.claude/commands/seed.md", "Seeds data."))
	top, seats := loadedIn(t, s, health.LoadingQuery{})
	testenv.Equal(t, "at the top", seats, "lost ignored (top folder), critic active (top folder)")
	testenv.Contains(t, top.Items[0].Fix, "Move its folder")
	testenv.Equal(t, "below", testenv.ListOf(top.Below, func(p index.Part) string { return p.Name }), "api, web")

	web, seats := loadedIn(t, s, health.LoadingQuery{Context: indextest.ContextID(t, s, "web"), Kind: model.Agent})
	testenv.Equal(t, "in web", seats, "critic shadowed (top folder), critic active (web)")
	testenv.Equal(t, "winner", web.Items[0].Winner.ID, web.Items[1].ID)
	testenv.Equal(t, "loser", web.Items[1].Beats[0].ID, web.Items[0].ID)
	testenv.Equal(t, "kinds", indextest.Counts(web.Kinds), "skill 1, agent 2")
}

func TestTheHomeFolderIsReadOnlyWhenAskedFor(t *testing.T) {
	dirs := testenv.Repos(t, testenv.Invoices, testenv.Invoices, testenv.Definition("commands/moved.md", "Lives elsewhere."))
	t.Setenv("HOME", dirs[1])
	t.Setenv("USERPROFILE", dirs[1])
	for _, c := range []struct {
		user            bool
		configDir, want string
	}{
		{false, "", "invoices active (top folder)"},
		{true, "", "invoices shadowed (top folder), invoices active (your home folder)"},
		{true, dirs[2], "invoices active (top folder), moved active (your home folder)"},
	} {
		t.Setenv("CLAUDE_CONFIG_DIR", c.configDir)
		s, err := index.Build(t.Context(), index.Options{Sources: dirs[:1], User: c.user})
		testenv.Must(t, err)
		_, seats := loadedIn(t, s, health.LoadingQuery{})
		testenv.Equal(t, fmt.Sprint(c.user, c.configDir), seats, c.want)
	}
	t.Setenv("CLAUDE_CONFIG_DIR", filepath.Join(dirs[2], "gone"))
	_, err := index.Build(t.Context(), index.Options{Sources: dirs[:1], User: true})
	testenv.Contains(t, fmt.Sprint(err), "CLAUDE_CONFIG_DIR")
}

func TestAnEmptyRepositoryHasNoContextAndNoError(t *testing.T) {
	s := indextest.Snapshot(t, testenv.File("README.md", "Nothing here."))
	loading, seats := loadedIn(t, s, health.LoadingQuery{})
	testenv.Equal(t, "seats", seats, "")
	timeline, err := health.HooksQuery{}.Answer(t.Context(), s)
	testenv.Must(t, err)
	cost, err := health.CostOf(s, "", 0, question.Page{})
	testenv.Must(t, err)
	testenv.Equal(t, "no context", loading.Context == nil && timeline.Context == nil && cost.Context == nil, true)
}

func TestTheTimelineFollowsASession(t *testing.T) {
	timeline, err := health.HooksQuery{}.Answer(t.Context(), indextest.Snapshot(t, testenv.File(".claude/settings.json", `{"hooks": {
"OnCoffee": [{"hooks": [{"type": "command", "command": "true"}]}],
"Stop": [{"hooks": [{"type": "prompt", "prompt": "Is it done?"}]}],
"PreToolUse": [{"matcher": "Bash", "hooks": [
  {"type": "command", "command": "sh $CLAUDE_PROJECT_DIR/.claude/gone.sh"},
  {"type": "command", "command": "true", "async": true}]}],
"SessionStart": [{"hooks": [{"type": "command", "command": "date"}]}]}}`)))
	testenv.Must(t, err)
	var got []string
	for _, moment := range timeline.Events {
		for _, hook := range moment.Hooks {
			got = append(got, fmt.Sprintf("%s(%s) blocks=%t problems=%d", moment.Event, hook.Handler.Matcher, hook.CanBlock, hook.Problems))
		}
	}
	testenv.Equal(t, "hooks", strings.Join(got, "\n"), `SessionStart() blocks=false problems=0
PreToolUse(Bash) blocks=true problems=1
PreToolUse(Bash) blocks=false problems=0
Stop() blocks=true problems=0
OnCoffee() blocks=false problems=0`)
}

func TestAKeyOutlastsARenamedCheckout(t *testing.T) {
	items := indextest.Snapshot(t, testenv.Invoices, testenv.Invoices).Items
	testenv.Equal(t, "the same key under two ids", items[0].StableKey == items[1].StableKey && items[0].ID != items[1].ID, true)
}
