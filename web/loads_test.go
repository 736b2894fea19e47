package web

import (
	"net/http"
	"testing"

	"github.com/skillatlas/skillatlas/internal/testenv"
	"github.com/skillatlas/skillatlas/views/link"
)

func TestWhatLoadsInAFolderWithoutFilesOfItsOwn(t *testing.T) {
	s := repoSite(t, testenv.Agent("critic", "Reviews plans.")+testenv.File("AGENTS.md", "Be brief.")+
		testenv.Definition("packages/api/.claude/agents/critic.md", "Reviews routes.", "name: critic", "")+
		testenv.Definition("packages/api/.claude/skills/seed/SKILL.md", "Seeds data.")+testenv.File("packages/api/CLAUDE.md", "Use Go.")+
		testenv.File("packages/api/.claude/settings.json",
			`{"skillOverrides": {"seed": "off"}, "hooks": {"Stop": [{"hooks": [{"type": "command", "command": "date"}]}]}}`))
	for _, folder := range []string{"packages/api/src", "./packages/api/src/", `packages\api\src`} {
		page := s.page(link.To(link.LoadsPage, "folder", folder, "status", "active"))
		page.has("#bare-folder", "packages/api/src")
		page.lists(".row [data-target]", "seed", "critic", "packages/api/CLAUDE.md")
	}
	failing := s.page(link.To(link.LoadsPage, "folder", "packages/api/src", "status", "ignored"))
	failing.has(".row", "not from a parent's")
	failing.has(".row", "packages/api/CLAUDE.md exists")
	own := s.page(link.To(link.LoadsPage, "folder", "packages/api/"))
	own.lists("#bare-folder")
	own.has("option[selected]", "packages/api")
	s.page(link.To(link.LoadsPage, "folder", "packages")).has("#filters", "packages/api")
	s.page(link.To(link.LoadsPage, "folder", "packages", "kind", "agent")).lists(".row .count", "top folder")
}

func TestWhatLoadsSaysWhichNamesakeRuns(t *testing.T) {
	s := repoSite(t, testenv.Skill("deploy", "Deploys all.")+
		testenv.Definition("packages/api/.claude/skills/deploy/SKILL.md", "Deploys the API."))
	top := s.page(link.LoadsPage)
	top.has(".namesake", "/deploy runs this one")
	top.has(".namesake", "/packages/api:deploy")
	inner := s.page(link.To(link.LoadsPage, "folder", "packages/api"))
	testenv.Equal(t, "rows that say so", inner.Find(".namesake:contains('is not documented')").Length(), 2)

	twins := testenv.Agent("critic", "Reviews plans.") + testenv.Definition(".claude/agents/other.md", "Reviews code.", "name: critic", "")
	tied := repoSite(t, twins).page(link.LoadsPage)
	testenv.Equal(t, "rows of a tie", tied.Find(".row:contains('which one is arbitrary')").Length(), 2)
	tied.lists(".row:contains('instead')")
}

func TestAFolderGetsThePluginsThatLocalSettingsEnable(t *testing.T) {
	kit := testenv.File(".claude-plugin/marketplace.json",
		`{"name": "shop", "owner": {"name": "Us"}, "plugins": [{"name": "kit", "source": "./kit"}]}`) +
		testenv.Definition("kit/skills/notes/SKILL.md", "Takes notes.")
	for file, want := range map[string][]string{"settings.local.json": {"kit:notes"}, "settings.json": nil} {
		s := repoSite(t, kit+testenv.File(".claude/"+file, `{"enabledPlugins": {"kit@shop": true}}`))
		s.page(link.To(link.LoadsPage, "folder", "src", "kind", "skill")).lists(".row [data-target]", want...)
	}
}

func TestAFolderOutsideTheRepositoryIsRefused(t *testing.T) {
	s := repoSite(t, twoClocks)
	for _, folder := range []string{"../other", "/src", "a/../.."} {
		testenv.Equal(t, folder, s.send(http.MethodGet, link.To(link.LoadsPage, "folder", folder), "").status, http.StatusBadRequest)
	}
}
