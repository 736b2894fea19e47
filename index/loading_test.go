package index

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index/model"
)

func seatsIn(t *testing.T, s *Snapshot, filter LoadingFilter) (model.Loading, string) {
	t.Helper()
	loading, err := s.Loading(filter)
	must(t, err)
	return loading, listOf(loading.Seats, func(seat model.LoadedItem) string {
		return fmt.Sprintf("%s %s (%s)", seat.Name, seat.Status, seat.From)
	})
}

func TestWhatLoadsDependsOnTheFolder(t *testing.T) {
	s := snapshotOf(t, agentFile("critic", "Reviews plans.")+skillFile("deep/lost", "Lies too deep.")+
		definitionAt("web/.claude/agents/critic.md", "Reviews pages.", "name: critic", "")+
		definitionAt("api/.claude/commands/seed.md", "Seeds data."))
	top, seats := seatsIn(t, s, LoadingFilter{})
	equal(t, "at the top", seats, "lost ignored (top folder), critic active (top folder)")
	contains(t, top.Seats[0].Fix, "Move its folder")
	equal(t, "below", listOf(top.Below, func(p model.Part) string { return p.Name }), "api, web")

	web, seats := seatsIn(t, s, LoadingFilter{Context: contextOf(t, s, "web"), Kind: model.Agent})
	equal(t, "in web", seats, "critic shadowed (top folder), critic active (web)")
	equal(t, "winner", web.Seats[0].Winner.ID, web.Seats[1].ID)
	equal(t, "loser", web.Seats[1].Beats[0].ID, web.Seats[0].ID)
	equal(t, "kinds", countsOf(web.Kinds), "skill 1, agent 2")
}

func TestTheHomeFolderIsReadOnlyWhenAskedFor(t *testing.T) {
	dirs := layOut(t, invoices, invoices, definitionAt("commands/moved.md", "Lives elsewhere."))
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
		s, err := Build(t.Context(), Options{Sources: dirs[:1], User: c.user})
		must(t, err)
		_, seats := seatsIn(t, s, LoadingFilter{})
		equal(t, fmt.Sprint(c.user, c.configDir), seats, c.want)
	}
	t.Setenv("CLAUDE_CONFIG_DIR", filepath.Join(dirs[2], "gone"))
	_, err := Build(t.Context(), Options{Sources: dirs[:1], User: true})
	contains(t, fmt.Sprint(err), "CLAUDE_CONFIG_DIR")
}

func TestAnEmptyRepositoryHasNoContextAndNoError(t *testing.T) {
	s := snapshotOf(t, fileAt("README.md", "Nothing here."))
	loading, seats := seatsIn(t, s, LoadingFilter{})
	equal(t, "seats", seats, "")
	timeline, err := s.Timeline("")
	must(t, err)
	cost, err := s.Cost("", 0, model.Window{})
	must(t, err)
	equal(t, "no context", loading.Context == nil && timeline.Context == nil && cost.Context == nil, true)
}

func TestTheTimelineFollowsASession(t *testing.T) {
	timeline, err := snapshotOf(t, fileAt(".claude/settings.json", `{"hooks": {
"OnCoffee": [{"hooks": [{"type": "command", "command": "true"}]}],
"Stop": [{"hooks": [{"type": "prompt", "prompt": "Is it done?"}]}],
"PreToolUse": [{"matcher": "Bash", "hooks": [
  {"type": "command", "command": "sh $CLAUDE_PROJECT_DIR/.claude/gone.sh"},
  {"type": "command", "command": "true", "async": true}]}],
"SessionStart": [{"hooks": [{"type": "command", "command": "date"}]}]}}`)).Timeline("")
	must(t, err)
	var got []string
	for _, moment := range timeline.Events {
		for _, hook := range moment.Hooks {
			got = append(got, fmt.Sprintf("%s(%s) blocks=%t problems=%d", moment.Event, hook.Handler.Matcher, hook.CanBlock, hook.Problems))
		}
	}
	equal(t, "hooks", strings.Join(got, "\n"), `SessionStart() blocks=false problems=0
PreToolUse(Bash) blocks=true problems=1
PreToolUse(Bash) blocks=false problems=0
Stop() blocks=true problems=0
OnCoffee() blocks=false problems=0`)
}

func TestMembersAreWholeUnlessSharingIsAskedFor(t *testing.T) {
	dirs := layOut(t, timeSkill+invoices+fileAt("apps/web/CLAUDE.md", "Notes."))
	for share, want := range map[bool]int{false: 3, true: 1} {
		s, err := Build(t.Context(), Options{Sources: dirs, ShareMembers: share})
		must(t, err)
		loading, err := s.Loading(LoadingFilter{Context: contextOf(t, s, "apps/web")})
		must(t, err)
		equal(t, "members", [3]int{len(s.Contexts[1].Members), len(loading.Context.Members), loading.Total}, [3]int{want, want, 3})
	}
}

func TestAKeyOutlastsARenamedCheckout(t *testing.T) {
	items := snapshotOf(t, invoices, invoices).Items
	equal(t, "the same key under two ids", items[0].StableKey == items[1].StableKey && items[0].ID != items[1].ID, true)
}
