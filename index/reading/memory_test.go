package reading

import (
	"bytes"
	"os"
	"path/filepath"
	"reflect"
	"testing"
	"time"

	"github.com/skillatlas/skillatlas/index/disk"
	"github.com/skillatlas/skillatlas/index/resolve"
	"github.com/skillatlas/skillatlas/index/source"
	"github.com/skillatlas/skillatlas/internal/demo"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

const (
	secret    = "ghp_" + "k3Jd8sLq0ZxW7vBn2MfT5yHc9RgA4eUi6PoX"
	skillPath = ".claude/skills/clock/SKILL.md"
	project   = `
-- .claude/skills/clock/SKILL.md --
---
description: Tells the time.
user-invocable: false
---
Sign in with ` + secret + `.
-- .claude/skills/clock/notes.md --
` + secret + `
-- .claude/settings.json --
{"env": {"API_TOKEN": "` + secret + `"},
 "hooks": {"Stop": [{"hooks": [{"type": "command", "command": "$CLAUDE_PROJECT_DIR/src/stop.sh"}]}]}}
-- .claude/commands/linked.md -> ../../src/target.md --
-- .git/HEAD --
ref: refs/heads/main
-- .git/objects/keep --
-- .git/refs/keep --
-- .git/info/exclude --
-- src/main.ts --
-- app/.claude/commands/ship.md --
Ships.
-- kit/agents/README.txt --
`
)

func originAt(dir string) Origin { return Origin{Source: source.Source{Name: "shop", Dir: dir}} }

// read reads once the files are old enough for their stamps to be trusted.
func read(t *testing.T, m *Memory, o Origin, home *resolve.Catalog) (*Content, *source.Trace) {
	t.Helper()
	time.Sleep(source.ClockTick + 5*time.Millisecond)
	content, trace, err := m.readOrReuseContent(o, home)
	testenv.Must(t, err)
	return content, trace
}

// restart reads with a new memory, and reports whether the saved reading served.
func restart(t *testing.T, file string, o Origin, home *resolve.Catalog) (restored bool) {
	t.Helper()
	m := NewMemory(file)
	got, _ := read(t, m, o, home)
	if want, _, _ := o.readContent(home, resolve.Supply{}, source.Earlier{}); !reflect.DeepEqual(got, want) {
		t.Errorf("%s differs from a fresh reading", o.Dir)
	}
	restored = m.unsaved.Load() == nil
	testenv.Must(t, m.Save())
	return restored
}

func TestASavedReadingEqualsAFreshOne(t *testing.T) {
	dirs, err := demo.Extract(t.TempDir())
	testenv.Must(t, err)
	for _, dir := range append(dirs, testenv.Repo(t, project)) {
		file := filepath.Join(t.TempDir(), "reading")
		if restart(t, file, originAt(dir), nil) || !restart(t, file, originAt(dir), nil) {
			t.Errorf("%s was not read first, and restored then", dir)
		}
		if data, _ := os.ReadFile(file); bytes.Contains(data, []byte(secret)) {
			t.Error("the cache holds a secret")
		}
	}
}

func TestASavedReadingGoesWithItsHomeAndFolder(t *testing.T) {
	home := originAt(testenv.Repo(t, project))
	home.Name, home.ConfigDir = source.HomeName, ".claude"
	personal := func() *resolve.Catalog {
		content, _ := read(t, nil, home, nil)
		return content.Catalog
	}
	o, file := originAt(testenv.Repo(t, project)), filepath.Join(t.TempDir(), "reading")
	restart(t, file, o, personal())
	again := personal()
	if saved, _ := read(t, NewMemory(file), o, again); saved.home != again || !restart(t, file, o, again) {
		t.Error("it was not restored beside an equal home")
	}
	testenv.Must(t, disk.ExtractTxtar(home.Dir, "-- .claude/commands/ship.md --\nMine.\n"))
	if restart(t, file, o, personal()) {
		t.Error("it was restored beside another home")
	}
	if restart(t, file, originAt(testenv.Repo(t, project)), personal()) {
		t.Error("it was restored for another folder")
	}
}

func TestOnlyAChangeThatMattersCallsForAReading(t *testing.T) {
	write := func(name, text string) func(string) error {
		return func(dir string) error { return disk.ExtractTxtar(dir, "-- "+name+" --\n"+text+"\n") }
	}
	const definition = "---\nname: new\ndescription: Does more.\n---"
	for name, c := range map[string]struct {
		change  func(dir string) error
		matters bool
	}{
		"a new source file":     {write("src/new.ts", ""), false},
		"a new file at the top": {write("notes.md", ""), false},
		"an edited source file": {write("src/main.ts", "x"), false},
		"a removed source file": {func(dir string) error { return os.Remove(filepath.Join(dir, "src/main.ts")) }, false},
		"a hook's script":       {write("src/stop.sh", ""), true},
		"a link's target":       {write("src/target.md", definition), true},
		"a skill":               {write("src/SKILL.md", definition), true},
		"a skill in lower case": {write("src/skill.md", definition), true},
		"a bare agent":          {write("kit/agents/new.md", definition), true},
		"a nested project":      {write("src/web/.claude/commands/new.md", definition), true},
		"instructions":          {write("src/CLAUDE.md", "Be brief."), true},
		"a supporting file":     {write(".claude/skills/clock/run.ts", ""), true},
		"an ignore file":        {write(".gitignore", "app/"), true},
		"git's exclude file":    {write(".git/info/exclude", "app/"), true},
		"a configuration":       {write(".skillatlas.yaml", "version: 1\nexclude: [app/]"), true},
		"an edit that keeps size and time": {func(dir string) error {
			file := filepath.Join(dir, skillPath)
			before, _ := os.Stat(file)
			data, _ := os.ReadFile(file)
			_ = os.WriteFile(file, bytes.Replace(data, []byte("time"), []byte("date"), 1), 0o600)
			return os.Chtimes(file, time.Time{}, before.ModTime())
		}, true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			o, file := originAt(testenv.Repo(t, project)), filepath.Join(t.TempDir(), "reading")
			m := NewMemory(file)
			before, trace := read(t, m, o, nil)
			testenv.Must(t, m.Save())
			testenv.Must(t, c.change(o.Dir))

			m.Touched = map[string]bool{}
			stale := trace.Stale(m.Touched)
			after, _ := read(t, m, o, nil)
			if fresh, _, _ := o.readContent(nil, resolve.Supply{}, source.Earlier{}); !reflect.DeepEqual(after, fresh) {
				t.Error("the next reading differs from a fresh one")
			}
			differs, restored := !after.equals(before), restart(t, file, o, nil)
			if stale != c.matters || differs != stale || restored == stale {
				t.Errorf("stale: %t, differs: %t, restored: %t", stale, differs, restored)
			}
		})
	}
}
