package source

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

func treeOf(t *testing.T, archive string) *Tree {
	t.Helper()
	tree, err := Open(testenv.Repo(t, archive))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(tree.Close)
	return tree
}

func TestTextAsSaved(t *testing.T) {
	for _, c := range []struct {
		data, text string
		badLine    int
	}{
		{"", "", 0}, {"é\r\nb\rc", "é\nb\nc", 0}, {"\xef\xbb\xbfa", "a", 0},
		{"\xff\xfea\x00\r\x00\n\x00", "a\n", 0}, {"\xfe\xff\x00a", "a", 0}, {"a\ncaf\xe9", "a\ncaf\ufffd", 2},
	} {
		if text, badLine := Text([]byte(c.data)); text != c.text || badLine != c.badLine {
			t.Errorf("Text(%q) = %q, %d", c.data, text, badLine)
		}
	}
}

func TestResolveStaysInside(t *testing.T) {
	tree := treeOf(t, "-- a/file --\n-- .env --\n-- a/prod.env --\n-- a/.netrc --\n-- b -> a --\n-- a/up -> ../b/file --\n"+
		"-- out -> ../x --\n-- gone -> x --\n-- ping -> pong --\n-- pong -> ping --\n-- keys -> .env --\n")
	if err := os.Symlink(filepath.Join(tree.Dir(), "a"), filepath.Join(tree.Dir(), "a", "absolute")); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]error{
		"b/up": nil, "a/absolute/file": nil, "b/../a/file": nil,
		"out": ErrOutside, "../x": ErrOutside, "ping": ErrLoop, "keys": ErrPrivate,
		"a/prod.env": ErrPrivate, "a/.netrc": ErrPrivate, "a/example.env": fs.ErrNotExist, "a/.env.example": fs.ErrNotExist,
		"gone": fs.ErrNotExist, "A/file": fs.ErrNotExist, "a/file/x": fs.ErrNotExist,
	} {
		if real, _, err := tree.Resolve(name); !errors.Is(err, want) || err == nil && real != "a/file" {
			t.Errorf("Resolve(%s) = %q, %v; want %v", name, real, err, want)
		}
	}
}

func TestReadStopsAtTheLimit(t *testing.T) {
	tree := treeOf(t, "-- big --\n")
	for size, want := range map[int64]error{MaxFileSize: nil, MaxFileSize + 1: ErrTooLarge} {
		if err := os.Truncate(filepath.Join(tree.Dir(), "big"), size); err != nil {
			t.Fatal(err)
		}
		if data, err := tree.Read("big"); !errors.Is(err, want) || err == nil && int64(len(data)) != size {
			t.Errorf("%d bytes give %d, %v", size, len(data), err)
		}
	}
}

func TestTheVerdictsHaveALimitOfTheirOwn(t *testing.T) {
	tree := treeOf(t, "-- "+VerdictsFile+" --\n")
	for size, want := range map[int64]error{MaxVerdictsSize: nil, MaxVerdictsSize + 1: ErrTooLarge} {
		if err := os.Truncate(filepath.Join(tree.Dir(), VerdictsFile), size); err != nil {
			t.Fatal(err)
		}
		if _, err := tree.Read(VerdictsFile); !errors.Is(err, want) || err != nil && !strings.Contains(err.Error(), "32 MiB") {
			t.Errorf("%d bytes give %v", size, err)
		}
	}
}

func TestWalkSkipsWhatIsNotTheRepositorys(t *testing.T) {
	tree := treeOf(t, `-- .gitignore --
.claude/
build/
gen/**
!gen/keep
-- .claude/agent-memory/a/x --
-- app/.claude/x --
-- app/.gitignore --
/tmp
-- app/tmp/x --
-- build/x --
-- gen/keep/x --
-- gen/other/x --
-- hidden/x --
-- module/.git --
gitdir: ../.git/modules/module
-- node_modules/x --
-- self -> . --
-- tmp/x --
-- try/.git --
gitdir: ../.git/worktrees/try
`)
	tree.Exclude(Excludes{Patterns: []string{"hidden"}})
	if got, want := strings.Join(tree.Walk(new(fault.List)), " "), ". .claude app gen gen/keep module tmp"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	for name, want := range map[string]bool{
		"build/a.js": true, "app/tmp/new/a": true, "x/node_modules/a": true, "tmp/a": false, "src/a.js": false,
	} {
		if tree.MayBeBuilt(name, "README.md") != want {
			t.Errorf("MayBeBuilt(%s): want %v", name, want)
		}
	}
	if tree.MayBeBuilt(".claude/hooks/a.sh", ".claude/settings.json") {
		t.Error("a script beside its ignored settings file counts as built")
	}
}

func TestAFolderLetBackInKeepsItsOwnIgnores(t *testing.T) {
	tree := treeOf(t, "-- .gitignore --\nbuild\nlib*\n!library\n-- library/build/x --\n-- library/src/x --\n-- libs/x --\n")
	if got, want := strings.Join(tree.Walk(new(fault.List)), " "), ". library library/src"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestEveryFormOfNamePatternIgnores(t *testing.T) {
	for _, pattern := range []string{"a.tmp", "a.tmp/", "a.tmp  ", "*.tmp", "a.*", "a*p", "?.t?p", "[a-c].tmp", "a.[st]mp", `\a.tmp`} {
		tree := treeOf(t, "-- .gitignore --\n"+pattern+"\n-- src/a.tmp/x --\n")
		if got, want := strings.Join(tree.Walk(new(fault.List)), " "), ". src"; got != want {
			t.Errorf("%q gives %s, want %s", pattern, got, want)
		}
	}
}

func TestWalkStopsAtTheDepthLimit(t *testing.T) {
	for depth, want := range map[int]int{MaxDepth: 0, MaxDepth + 1: 1} {
		var faults fault.List
		if dirs := treeOf(t, "-- "+strings.Repeat("a/", depth)+"x --\n").Walk(&faults); len(dirs) != MaxDepth+1 || len(faults) != want {
			t.Errorf("depth %d gives %d folders and %v", depth, len(dirs), faults)
		}
	}
}
