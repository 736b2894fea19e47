package check

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/git"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/source"
)

// Subfolder returns a folder's path from the top of its repository, if a session that starts there inherits configuration from
// a parent folder. It returns "" otherwise, and also if the folder has its own .skillatlas.yaml or the repository is the home
// folder.
func Subfolder(dir string) string {
	top := cmp.Or(git.Top(dir), dir)
	if home, _ := os.UserHomeDir(); top == home || source.FolderContains(dir, ".skillatlas.yaml") {
		return ""
	}
	for at := dir; at != top; {
		at = filepath.Dir(at)
		if source.FolderContains(at, ".claude") || source.FolderContains(at, "CLAUDE.md") {
			relative, _ := filepath.Rel(top, dir)
			return filepath.ToSlash(relative)
		}
	}
	return ""
}

// fileAffectsSubfolder reports whether a file lies in a subfolder, or is part of the configuration of one of its parents.
func fileAffectsSubfolder(subfolder, file string) bool {
	owner, _, inConfig := strings.Cut("/"+file, "/.claude/")
	if !inConfig {
		owner = strings.TrimSuffix(path.Dir("/"+file), "/")
	}
	return subfolder == "" || strings.HasPrefix(file, subfolder+"/") || strings.HasPrefix("/"+subfolder+"/", owner+"/")
}

// prefixEntriesWithSubfolder adapts a baseline that was written for a subfolder alone, by making its paths relative to the top of the
// repository.
func prefixEntriesWithSubfolder(entries []BaselineEntry, subfolder string, findings []model.Finding) []BaselineEntry {
	if subfolder == "" {
		return entries
	}
	found := map[[2]string]bool{}
	for _, finding := range findings {
		found[[2]string{finding.Rule, finding.Path}] = true
	}
	entries = slices.Clone(entries)
	for i, entry := range entries {
		if below := path.Join(subfolder, entry.Path); !found[[2]string{entry.Rule, entry.Path}] && found[[2]string{entry.Rule, below}] {
			entries[i].Path = below
		}
	}
	return entries
}
