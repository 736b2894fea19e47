//go:build unix

package index

import (
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/skillatlas/skillatlas/index/internal/source"
	"github.com/skillatlas/skillatlas/index/model"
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
			dir := layOut(t, invoices+fileAt("other/.keep", ""))[0]
			path := filepath.Join(dir, place)
			must(t, os.MkdirAll(filepath.Dir(path), 0o700))
			must(t, create(path))
			if place == "pkg/.git" { // or else pkg would be the only repository
				must(t, os.Mkdir(filepath.Join(dir, ".git"), 0o700))
			}
			s, err := Build(t.Context(), Options{Sources: []string{dir}})
			must(t, err)
			item := s.Item(idOf(t, s, "invoices"))
			equal(t, kind+" at "+place, item.Status, model.Active)
			for _, file := range item.Files {
				_, err := s.ReadFile(item.ID, file.Path)
				contains(t, fmt.Sprint(err), "pipe")
			}
		}
		odd := filepath.Join(t.TempDir(), "odd")
		must(t, create(odd))
		_, err := Build(t.Context(), Options{Sources: []string{odd}})
		contains(t, fmt.Sprint(err), "odd cannot be read")
		_, err = source.Open(odd)
		equal(t, "a source that has become a "+kind+" is refused", err != nil, true)
	}
}

func TestALinkedSourceFollowsItsLink(t *testing.T) {
	dirs, current := layOut(t, bareSkill("old"), bareSkill("new")), filepath.Join(t.TempDir(), "current")
	must(t, os.Symlink(dirs[0], current))
	w := startFollowing(t, Options{Sources: []string{current}})
	w.shows("old")
	must(t, os.Symlink(dirs[1], current+".next"))
	must(t, os.Rename(current+".next", current))
	w.shows("new")
}
