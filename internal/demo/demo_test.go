package demo

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"testing"
)

func TestExtractWritesSoundRepositories(t *testing.T) {
	dir := t.TempDir()
	sources, err := Extract(dir)
	if err != nil || len(sources) != 2 {
		t.Fatalf("Extract = %v, %v; want two sources", sources, err)
	}
	for _, path := range []string{
		"commands/release-notes-crafter.md", "agents/release-notes-agent.md",
		"skills/git-log-reader/SKILL.md", "skills/release-notes-formatter/SKILL.md",
		"skills/time-skill/SKILL.md", "agents/time-agent.md", "commands/time-command.md",
	} {
		if _, err := os.Stat(filepath.Join(sources[0], ".claude", path)); err != nil {
			t.Error(err)
		}
	}

	link := regexp.MustCompile(`\]\(([^)]+)\)`)
	err = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := os.ReadFile(path)
		if filepath.Ext(path) == ".json" && !json.Valid(text) {
			t.Errorf("%s is not JSON", path)
		}
		for _, match := range link.FindAllSubmatch(text, -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(path), string(match[1]))); err != nil {
				t.Errorf("%s has a broken link: %v", path, err)
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestExtractReportsAFolderThatCannotBeMade(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(file, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := Extract(file); err == nil {
		t.Error("Extract below a file succeeded")
	}
}
