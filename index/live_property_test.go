package index_test

import (
	"encoding/json"
	"flag"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/disk"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

var (
	editedDefinitions = []string{
		".claude/skills/clock/SKILL.md", ".claude/skills/clock/notes.md", ".claude/skills/ledger/SKILL.md", ".claude/agents/clock.md",
		".claude/commands/ledger.md", "app/.claude/skills/clock/SKILL.md", "app/.claude/agents/helper.md", "kit/skills/ledger/SKILL.md",
	}
	editedSettings = []string{
		testenv.File(".gitignore", "app/"), testenv.File(".gitignore", "kit/"), testenv.File("CLAUDE.md", "Run /ledger. @.claude/skills/clock/notes.md"),
		testenv.File(".skillatlas.yaml", "version: 1\nexclude: [.claude/agents/]"),
		testenv.File(".skillatlas.yaml", "version: 1\nabbreviations: {gl: ledger}"),
		testenv.File("kit/.claude-plugin/plugin.json", `{"name": "kit"}`),
		testenv.File(".claude/settings.json", `{"skillOverrides": {"clock": "off"}}`),
		testenv.File(".claude/settings.json", `{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "./stop.sh"}]}]}}`),
		testenv.File("stop.sh", ""),
	}
	editedPlaces = append([]string{
		".claude", ".claude/skills", ".claude/skills/clock", ".claude/skills/ledger", "app", "app/.claude", "kit",
		".gitignore", ".skillatlas.yaml",
	}, editedDefinitions...)
)

// editAtRandom ignores errors, since an edit that cannot be made is as good as any.
func editAtRandom(t *rapid.T, dir string) {
	pick := func(label string, from ...string) string { return rapid.SampledFrom(from).Draw(t, label) }
	place := func() string { return filepath.Join(dir, pick("place", editedPlaces...)) }
	switch pick("edit", "save", "rename", "save", "settings", "save", "delete") {
	case "save":
		file := pick("file", editedDefinitions...)
		_ = disk.ExtractTxtar(dir, testenv.Definition(file, pick("description", testenv.TellsTime, "Exports the ledger.", `"unclosed`),
			"name: "+pick("name", strings.TrimSuffix(path.Base(file), ".md"), "clock", "helper"),
			pick("body", "Feed the walrus.", `Task(subagent_type="helper")`, "Use the `clock` skill on the ledger.")))
	case "settings":
		_ = disk.ExtractTxtar(dir, pick("settings", editedSettings...))
	case "rename":
		_ = os.Rename(place(), place())
	case "delete":
		_ = os.RemoveAll(place())
	}
}

func (w watched) exportAndSearches(s *index.Snapshot) string {
	text := exportOf(s)
	for _, query := range []string{"walrus", "what time is it", "gl"} {
		results, err := s.Search(w.t.Context(), index.SearchQuery{Text: query})
		data, _ := json.Marshal([]any{results, err})
		text += string(data) + "\n"
	}
	return text
}

// afterRestart is exportAndSearches of a Live that starts, and stops again.
func afterRestart(t *testing.T, options index.Options) string {
	t.Helper()
	live, err := index.Start(t.Context(), options)
	testenv.Must(t, err)
	defer func() { testenv.Must(t, live.Close()) }()
	s, err := live.Wait(t.Context())
	testenv.Must(t, err)
	return watched{live, t}.exportAndSearches(s)
}

// Run it longer with -rapid.checks and another -rapid.seed.
func TestAfterAnyEditsLiveEqualsAFreshBuild(t *testing.T) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "12", "rapid.nofailfile": "true"} {
		if f := flag.Lookup(name); f.Value.String() == f.DefValue {
			testenv.Must(t, f.Value.Set(value))
			t.Cleanup(func() { testenv.Must(t, f.Value.Set(f.DefValue)) })
		}
	}
	t.Setenv("CLAUDE_CONFIG_DIR", "")
	rapid.Check(t, func(r *rapid.T) {
		dirs := testenv.Repos(t, bareSkill("ledger"), testenv.TimeSkill, bareSkill("clock"))
		t.Setenv("HOME", dirs[2])
		t.Setenv("USERPROFILE", dirs[2])
		options := index.Options{Sources: dirs[:2], User: true}
		cached := options
		cached.CacheDir = t.TempDir()
		w := startFollowing(t, options)
		defer func() { _ = w.Close() }()
		for range 3 {
			for range rapid.IntRange(2, 8).Draw(r, "edits") {
				editAtRandom(r, rapid.SampledFrom(dirs).Draw(r, "repository"))
				// Some edits land while the last is being read.
				time.Sleep(time.Duration(rapid.SampledFrom([]int{0, 0, 3, 45}).Draw(r, "pause")) * time.Millisecond)
			}
			want := afterRestart(t, options)
			if _, got := w.awaitValue(want, w.exportAndSearches); got != want {
				r.Fatalf("live:\n%s\nfresh:\n%s", got, want)
			}
			if got := afterRestart(t, cached); got != want {
				r.Fatalf("restarted:\n%s\nfresh:\n%s", got, want)
			}
		}
	})
}
