package web

import (
	"fmt"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/internal/testenv"
	"github.com/skillatlas/skillatlas/views/link"
)

func skillsAt(folders ...string) (archive string) {
	for _, folder := range folders {
		archive += testenv.Definition(folder+"/SKILL.md", "Does the work of "+folder+".")
	}
	return archive
}

// twoPluginsShareASkill has the plugins kit and lab, which both list the skill "shared".
var twoPluginsShareASkill = skillsAt("skills/shared", "skills/own") + testenv.File(".claude-plugin/marketplace.json",
	`{"name": "shop", "owner": {"name": "Us"}, "plugins": [
{"name": "kit", "source": "./", "strict": false, "skills": ["./skills/shared"]},
{"name": "lab", "source": "./", "strict": false, "skills": ["./skills/shared", "./skills/own"]}]}`)

func TestOtherAssistantsFilesAreListedUnderTheirPackage(t *testing.T) {
	s := repoSite(t, skillsAt(".claude/skills/top", "api/.claude/skills/serve", "api/.agents/skills/route", "web/.agents/skills/paint")+
		testenv.File("api/GEMINI.md", "Be brief.")+testenv.File("web/.cursor/rules/style.mdc", "Use tabs."))
	const parts = "#filters a[href*='context=']"
	page := s.page("/browse")
	page.lists(parts+" .clipped", "api", "web (loose files)", "Top folder")
	page.lists(parts+" .count", "3", "2", "1")
	item := s.page(link.Item(s.id("route")))
	s.page(item.href(".crumbs a[href*='context=']")).has("#results [role=status]", "3 items")
}

func TestEachItemIsInOnePart(t *testing.T) {
	s := repoSite(t, twoPluginsShareASkill)
	page := s.page("/browse")
	var listed int
	for _, part := range page.Find("#filters a[href*='context=']").EachIter() {
		listed += len(s.page(part.AttrOr("href", "")).texts(hitNames))
	}
	testenv.Equal(t, "items in all parts", listed, len(page.texts(hitNames)))
}

func TestAPluginsCountsOpenItsContents(t *testing.T) {
	archive := twoPluginsShareASkill + testenv.File("big/.claude-plugin/plugin.json", `{"name": "big"}`)
	for i := range 60 {
		archive += skillsAt(fmt.Sprint("big/skills/job", i))
	}
	s := repoSite(t, archive)
	for plugin, want := range map[string]string{"kit": "1", "lab": "2", "big": "60"} {
		links := s.page(link.Item(s.id(plugin))).Find("main section a[href^='/browse']")
		testenv.Equal(t, plugin+" has counts", links.Length() > 0, true)
		for _, a := range links.EachIter() {
			testenv.Contains(t, a.Text(), want)
			total := s.page(a.AttrOr("href", "")).texts("#results [role=status]")[0]
			testenv.Equal(t, plugin+": "+a.Text(), strings.Fields(total)[0], want)
		}
	}
}
