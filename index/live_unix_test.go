//go:build unix

package index_test

import (
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/source"
	"github.com/skillatlas/skillatlas/internal/testenv"
	"github.com/skillatlas/skillatlas/internal/testenv/indextest"
)

func TestOddFilesHangNothing(t *testing.T) {
	places := []string{
		".git", ".git/info/exclude", ".gitignore", ".skillatlas.yaml", "CLAUDE.md", ".mcp.json", "pkg/.git", "pkg/.claude",
		".claude/settings.json", ".claude/agents/odd.md", ".claude/skills/odd/SKILL.md", ".claude/skills/invoices/odd.md",
	}
	for kind, create := range map[string]func(path string) error{
		"pipe":   func(path string) error { return syscall.Mkfifo(path, 0o600) },
		"device": func(path string) error { return os.Symlink("/dev/zero", path) },
		"loop":   func(path string) error { return os.Symlink(filepath.Base(path), path) },
	} {
		for _, place := range places {
			dir := testenv.Repos(t, testenv.Invoices+testenv.File("other/.keep", ""))[0]
			path := filepath.Join(dir, place)
			testenv.Must(t, os.MkdirAll(filepath.Dir(path), 0o700))
			testenv.Must(t, create(path))
			if place == "pkg/.git" { // or else pkg would be the only repository
				testenv.Must(t, os.Mkdir(filepath.Join(dir, ".git"), 0o700))
			}
			s, err := index.Build(t.Context(), index.Options{Sources: []string{dir}})
			testenv.Must(t, err)
			item := s.Item(indextest.ID(t, s, "invoices"))
			testenv.Equal(t, kind+" at "+place, item.Status, model.Active)
			for _, file := range item.Files {
				_, err := s.ReadFile(item.ID, file.Path)
				testenv.Contains(t, fmt.Sprint(err), "pipe")
			}
		}
		odd := filepath.Join(t.TempDir(), "odd")
		testenv.Must(t, create(odd))
		_, err := index.Build(t.Context(), index.Options{Sources: []string{odd}})
		testenv.Contains(t, fmt.Sprint(err), "odd cannot be read")
		_, err = source.Open(odd)
		testenv.Equal(t, "a source that has become a "+kind+" is refused", err != nil, true)
	}
}

func TestALinkedSourceFollowsItsLink(t *testing.T) {
	dirs, current := testenv.Repos(t, bareSkill("old"), bareSkill("new")), filepath.Join(t.TempDir(), "current")
	testenv.Must(t, os.Symlink(dirs[0], current))
	w := startFollowing(t, index.Options{Sources: []string{current}})
	w.shows("old")
	testenv.Must(t, os.Symlink(dirs[1], current+".next"))
	testenv.Must(t, os.Rename(current+".next", current))
	w.shows("new")
}
