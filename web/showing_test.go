package web

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/internal/testenv"
	"github.com/skillatlas/skillatlas/views/link"
)

func TestACopiedCommandKeepsItsArguments(t *testing.T) {
	const program = `"command": "my tools/sh", "args": ["-c", "a && echo 'true'", "", "$HOME", "${ROOT}/x y", "a,b"]`
	s := repoSite(t, "-- .mcp.json --\n"+`{"mcpServers": {"db": {`+program+"}}}\n-- .claude/settings.json --\n"+
		`{"hooks": {"Stop": [{"hooks": [{"type": "command", `+program+`}]}], "Setup": [{"hooks": [{"type": "command", "command": "a | b"}]}]}}`)
	const quoted = `'my tools/sh' -c "a && echo 'true'" '' '$HOME' "${ROOT}"'/x y' a,b`
	for name, want := range map[string]string{"db": quoted, "Stop": quoted, "Setup": "a | b"} {
		if got := s.page(link.Item(s.id(name))).Find(".copy-block button").AttrOr("data-copy", ""); got != want {
			t.Errorf("%s copies %s, want %s", name, got, want)
		}
	}
}

func TestPluginsThatAdaptOneSkillAreHitsOfTheirOwn(t *testing.T) {
	var archive string
	for plugin, channel := range map[string]string{"discord": "Discord", "telegram": "Telegram", "vendored": "Telegram"} {
		archive += "-- " + plugin + "/.claude-plugin/plugin.json --\n{\"name\": \"" + plugin + "\"}\n" +
			"-- " + plugin + "/skills/access/SKILL.md --\n---\ndescription: Manage " + channel + " access.\n---\n" +
			"Approve pairings, edit the allowlist and set the policy for groups.\n"
	}
	page := repoSite(t, archive).page("/browse?q=access&kind=skill")
	if got := slices.Sorted(slices.Values(page.texts("#results .row-text"))); !slices.Equal(got,
		[]string{"Manage Discord access.", "Manage Telegram access."}) {
		t.Errorf("the hits are %q", got)
	}
	page.lists("#results .row-meta a", "3 copies", "3 copies")
	page.lists(`.choice:contains("Skills") .count`, "2")
}

func TestPackagesAreListedLargestFirst(t *testing.T) {
	s := repoSite(t, "-- CLAUDE.md --\nx\n-- a/.claude/commands/one.md --\nx\n"+
		"-- b/.claude/commands/two.md --\ny\n-- b/.claude/commands/three.md --\nz\n")
	s.page("/browse?kind=command").lists(`section:has(h2:contains("Package")) .clipped`, "b", "a")
	s.page("/health/loads?context="+s.snapshot.Contexts[0].ID).lists(`section:has(h2:contains("Subfolders with")) .clipped`, "b", "a")
}

func TestSuggestionsOfOneNameSayWhereTheyAre(t *testing.T) {
	rule := func(folder, text string) string {
		return "-- " + folder + ".claude/commands/deploy.md --\n" + text + "\n"
	}
	s := newSite(t, Options{}, testenv.Repo(t, rule("", "Ships it.")+rule("web/", "Uploads pages.")), testenv.Repo(t, rule("", "Rolls out.")))
	if places := slices.Compact(slices.Sorted(slices.Values(s.page("/suggest?q=deploy").texts("a .path")))); len(places) != 3 {
		t.Errorf("the places are %q, want three", places)
	}
}

func TestFrontmatterThatIsNotReadIsShownAsCode(t *testing.T) {
	const text = "---\ntitle: Notes\n---\n# Real\n"
	s := repoSite(t, "-- CLAUDE.md --\n"+text+"-- .claude/skills/a/SKILL.md --\nx\n-- .claude/skills/a/notes.md --\n"+text)
	for _, address := range []string{link.File(s.id("a"), ".claude/skills/a/notes.md"), link.Item(s.snapshot.ItemAt("repo", "CLAUDE.md").ID)} {
		page := s.page(address)
		page.lists(".prose h2, .prose h3", "Real")
		page.lists(".prose pre", "title: Notes")
	}
}

func TestADescriptionsExamplesKeepTheirTurnsApart(t *testing.T) {
	s := repoSite(t, "-- .claude/agents/a.md --\n---\nname: a\n"+
		`description: 'Reviews.\n\n<example>Context: Done.\nuser: "Look" assistant: "Yes" <commentary>Why</commentary></example>'`+"\n---\n")
	const want = "Reviews.\n\n<example>\nContext: Done.\nuser: \"Look\"\nassistant: \"Yes\"\n<commentary>Why</commentary>\n</example>"
	if got := s.page(link.Item(s.id("a"))).Find(".item-description").Text(); got != want {
		t.Errorf("got %q", got)
	}
}

func TestHooksSayWhoseTheyAreAndWhyTheyAreOff(t *testing.T) {
	const hooks = `"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "true"}]}]}`
	owned := repoSite(t, "-- .claude/agents/guard.md --\n---\nname: guard\ndescription: d\n"+hooks+"\n---\n").page("/health/hooks")
	owned.has(".hook", "only while the agent guard runs")
	owned.has(".hook .item-link", "guard")

	s := repoSite(t, "-- .claude/settings.json --\n{\"disableAllHooks\": true, "+hooks+"}")
	off := s.page("/health/hooks")
	off.has(".hook", "disableAllHooks")
	off.lists(".hook > span", "does not run")
	s.page(link.Item(s.id("PreToolUse"))).lists(`dt:contains("Can block") + dd`, "No, it does not run")
}

func TestPersonalPathsStartAtTheHomeFolder(t *testing.T) {
	const skill = "skills/notes/SKILL.md --\n---\ndescription: Takes notes.\n---\n"
	home, moved := testenv.Repo(t, "-- .claude/"+skill), testenv.Repo(t, "-- "+skill)
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	for configDir, want := range map[string]string{"": "~/.claude/skills/notes/SKILL.md", moved: "$CLAUDE_CONFIG_DIR/skills/notes/SKILL.md"} {
		t.Setenv("CLAUDE_CONFIG_DIR", configDir)
		s := siteOf(t, Options{}, index.Options{User: true, Sources: []string{testenv.Repo(t, "-- .claude/"+skill)}})
		id := s.id("notes")
		s.page(link.Item(id)).has(".copyable", want)
		s.page("/browse?repo=~").lists("#results .path", want)
		s.page("/compare?id="+id).has("#picked td", want)
		s.page("/health/loads?context="+s.snapshot.Contexts[1].ID).has("a.path", want)
	}
}

func TestTheGuideSaysWhenItsPathOrNameIsTaken(t *testing.T) {
	s := repoSite(t, "-- .claude/skills/notes/SKILL.md --\nTakes notes.\n")
	for _, answers := range []string{"nnnnynn", "nnyn"} { // a skill, and a command
		page := s.page("/new/guide?name=Notes&answers=" + answers)
		if got := page.href("#starter .callout a"); got != link.Item(s.id("notes")) {
			t.Errorf("%s leads to %s", answers, got)
		}
		s.page("/new/guide?name=Other&answers=" + answers).lists("#starter .callout")
	}
}

func TestTheGuideSaysWhatIsWrongWithAName(t *testing.T) {
	const skill, agent, pluginSkill, rule = "nnnnynn", "nnnnnynn", "nnnnyny", "nyy"
	s := repoSite(t, testenv.File(".claude/skills/notes/SKILL.md", "---\nname: jot\n---\nTakes notes.")+
		testenv.File("tools/.claude-plugin/plugin.json", `{"name": "kit"}`))
	for _, c := range []struct{ answers, name, want string }{
		{skill, "init", "/init is a"}, {agent, "general-purpose", "built-in agent"}, {skill, "synced", "loads no skill"},
		{skill, "null", "YAML"}, {agent, "No", "YAML"}, {skill, "1e3", "YAML"}, {skill, "2025-01-31", "YAML"}, {skill, "!!!", "no letter"},
		{skill, "jot", "in use"}, {"nnyn", "notes", "in use"}, {pluginSkill, "kit", "in use"},
		{agent, "init", ""}, {pluginSkill, "init", ""}, {rule, "init", ""}, {rule, "null", ""}, {skill, "3d-print", ""}, {skill, "", ""},
	} {
		page := s.page(link.To(link.GuidePage, "answers", c.answers, "name", c.name))
		if c.want == "" {
			page.lists("#starter .callout")
		} else {
			page.has("#starter .callout", c.want)
		}
	}
	s.page(link.To(link.GuidePage, "answers", skill, "name", "null")).has("#starter pre", `name: "null"`)
}

func TestALinkToALineOpensThatLine(t *testing.T) {
	s := repoSite(t, testenv.Skill("notes", "Takes notes.", "[a](more.md#L2-L3) [b](../other/SKILL.md#L2) [c](#L2) [d](more.md)")+
		testenv.File(".claude/skills/notes/more.md", "[e](#L2)\nsecond line")+testenv.Skill("other", "Does other things."))
	item := s.page(link.Item(s.id("notes")))
	more := s.page(item.href(".prose a:contains(d)"))
	for address, want := range map[string]string{
		item.href(".prose a:contains(a)"): "second line", item.href(".prose a:contains(b)"): "other",
		item.href(".prose a:contains(c)"): "notes", more.href(".prose a:contains(e)"): "second line",
	} {
		page, line, _ := strings.Cut(address, "#")
		s.page(cmp.Or(page, link.Item(s.id("notes")))).has("#"+line, want)
	}
}

func TestEachViewOfAFlowDownloadsUnderItsOwnName(t *testing.T) {
	s := demoSite(t, Options{})
	id := s.id("release-notes-crafter")
	for query, want := range map[string]string{"": ".svg", "&view=sequence": "-sequence.svg", "&direction=in": "-callers.svg"} {
		testenv.Contains(t, s.get(link.Fill(link.FlowAPI, id)+"?format=svg"+query).header.Get("Content-Disposition"), id+want)
	}
}

func TestADescriptionFromAHeadingLosesItsMarksButNotInTheExport(t *testing.T) {
	s := repoSite(t, "-- .claude/commands/a.md --\n## Ship C# ##\nbody\n-- .claude/commands/b.md --\n---\ndescription: '# of bugs'\n---\n")
	for name, want := range map[string]string{"a": "Ship C#", "b": "# of bugs"} {
		s.page(link.Item(s.id(name))).lists(".item-description", want)
		s.page("/compare?id="+s.id(name)).lists(`#picked th:contains("Typical use") + td`, want)
		if got := s.snapshot.Item(s.id(name)).Ref().Description; got != want {
			t.Errorf("lists show %q, want %q", got, want)
		}
	}
	if !strings.Contains(s.get("/api/v1/export").body, `"## Ship C# ##"`) {
		t.Error("the export lacks the line as Claude Code reads it")
	}
}
