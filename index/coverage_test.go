package index_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/testenv"
	"github.com/skillatlas/skillatlas/internal/testenv/indextest"
)

func unreadPaths(s *index.Snapshot) string {
	var paths []string
	for _, entry := range s.Unread {
		paths = append(paths, "<"+entry.Path+">")
	}
	return strings.Join(paths, "")
}

func TestWhatMayHoldExtensionsAndIsSkippedIsNamed(t *testing.T) {
	agent := testenv.Definition("agents/scout.md", "Maps a codebase.", "name: scout", "Look.")
	for want, files := range map[string]string{
		"":                             testenv.File("docs/guide.md", "Read.") + testenv.File("src/commands/README.md", "Read."),
		"<.claude/commands/binary.md>": testenv.File(".claude/commands/binary.md", strings.Repeat("\x00\x01\x02", 40)),
		"<.claude/commands/large.md>":  testenv.File(".claude/commands/large.md", strings.Repeat("word ", 1<<20)),
		"<.claude/agents>":             "-- .claude/agents -> ../../elsewhere --\n",
		"<lib>":                        testenv.File(".gitmodules", "[submodule \"lib\"]\npath = lib"),
		"<out>":                        testenv.File(".gitignore", "out/\ndist/") + skillsAt("out/.claude/a") + testenv.File("dist/a", ""),
		"<>":                           testenv.File(".skillatlas.yaml", "version: 1\nexclude: [old/]") + skillsAt("old/skills/a"),
		"<agents/notes.md>":            agent + testenv.File("agents/notes.md", "Take notes."),
		"<commands>":                   testenv.File("commands/ship.md", "Ship it."),
		"<.claude/agents/README.md>":   testenv.File(".claude/agents/README.md", "Our agents."),
		"<.claude/agents/scout.yaml>":  testenv.File(".claude/agents/scout.yaml", "name: scout"),
		"<.claude/skills/ship>":        testenv.File(".claude/skills/ship/ship.md", "Ship it."),
		"<testdata>":                   skillsAt("testdata/.claude/skills/a", "testdata/.claude/skills/b"),
		"<kit@acme>":                   testenv.File(".claude/settings.json", `{"enabledPlugins": {"kit@acme": true}}`),
	} {
		testenv.Equal(t, "unread", unreadPaths(indextest.Snapshot(t, skillsAt(".claude/skills/sound")+files)), want)
	}
}

func TestABrokenDefinitionInACollectionIsListedWithItsFinding(t *testing.T) {
	const keys = "name: analyst\ndescription: Reads tables."
	for _, text := range []string{"---\n" + keys + "\nLoose prose\n---\nAdd.", "---\n" + keys + "\nAdd.", "\n---\n" + keys + "\n---\n"} {
		s := indextest.Snapshot(t, testenv.File("agents/analyst.md", text))
		if len(s.Items) != 1 || len(s.Findings) == 0 {
			t.Errorf("%q gives %d items and %d findings", text, len(s.Items), len(s.Findings))
		}
	}
}

func TestOthersGetOnlyACountOfWhatIsKeptFromThem(t *testing.T) {
	dir := checkout(t, "-- .skillatlas.yaml --\nversion: 1\nexclude: [hush1/]\n-- .gitignore --\nhush2/\nhush3/\n"+
		skillsAt(".claude/skills/notes", "hush1/skills/a"),
		skillsAt("hush2/.claude/skills/a", ".claude/skills/hush3")+testenv.File(".claude/commands/hush4.local.md", "Mine."))
	for audience, want := range map[model.Audience]string{
		model.ForUser: "<hush2><>", model.ForTeam: "<><><><>", model.ForVisitors: "<><><><>", model.ForPublic: "<>",
	} {
		s, err := index.Build(t.Context(), index.Options{Sources: []string{dir}, Audience: audience})
		testenv.Must(t, err)
		testenv.Equal(t, "unread", unreadPaths(s), want)
		var export bytes.Buffer
		testenv.Must(t, s.Export(&export))
		testenv.Equal(t, "the export names them", strings.Contains(export.String(), "hush"), audience == model.ForUser)
	}
}
