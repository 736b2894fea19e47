package demo

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/triggers"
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

func TestNoVerdictOrRouteIsVoidAndAConflictAndATheftAreLeft(t *testing.T) {
	sources, err := Extract(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	snapshot, err := index.Build(t.Context(), index.Options{Sources: sources})
	if err != nil {
		t.Fatal(err)
	}
	var thefts []string
	for _, r := range triggers.Results(snapshot) {
		if r.Basis == triggers.Stale {
			t.Errorf("the route of %q is stale", r.Request)
		} else if r.Basis == triggers.Routed && !r.Passed {
			thefts = append(thefts, r.Listing.NameOf(r.Got))
		}
	}
	if !slices.Equal(thefts, []string{"review-changes"}) {
		t.Errorf("requests are taken by %q, want one by review-changes", thefts)
	}
	judged := 0
	for _, o := range snapshot.Overlaps {
		if o.Judged != nil && strings.Contains(o.Judged.By, "model") {
			judged++
		}
	}
	if shipped := strings.Count(storefrontVerdicts, "- pair:"); judged != shipped || judged == 0 {
		t.Errorf("%d of %d verdicts hold", judged, shipped)
	}
	if !slices.ContainsFunc(snapshot.Overlaps, model.Overlap.Possible) {
		t.Error("no possible conflict is left")
	}
}
