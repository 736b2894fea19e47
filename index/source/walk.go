package source

import (
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/parallel"
)

// MaxDepth is the deepest folder that is read.
const MaxDepth = 64

// Walk returns the folders to scan, sorted and without symbolic links. It leaves out hidden and git-ignored folders,
// node_modules and linked worktrees.
func (t *Tree) Walk(faults *fault.List) []string {
	var dirs []string
	level := []string{"."}
	for len(level) > 0 {
		t.prefetchIgnoredFolders(level)
		children, skipped := make([][]string, len(level)), make([][]string, len(level))
		parallel.Each(len(level), func(i int) { children[i], skipped[i] = t.listSubfolders(level[i]) })
		var next []string
		for i, dir := range level {
			for _, name := range skipped[i] {
				t.skipped[name] = true
			}
			if t.skipped[dir] {
				continue
			}
			dirs = append(dirs, dir)
			if failure := t.cachedFolderListing(dir).failure; failure != "" {
				faults.Add(fault.Unreadable, dir, 1, "The folder cannot be read: %s.", failure)
			}
			if strings.Count(dir, "/") == MaxDepth-1 && len(children[i]) > 0 {
				faults.Add(fault.PastLimit, dir, 1,
					"Folders below this one are past the limit of %d levels, and were not read.", MaxDepth)
				continue
			}
			next = append(next, children[i]...)
		}
		level = next
	}
	slices.Sort(dirs)
	return dirs
}

// prefetchIgnoredFolders asks git about all the subfolders of one level at once, which is quicker than asking about each in turn.
func (t *Tree) prefetchIgnoredFolders(level []string) {
	if t.areAllFilesShared() {
		return
	}
	children := make([][]string, len(level))
	parallel.Each(len(level), func(i int) {
		if level[i] != "." && t.hasEntry(level[i], ".git") {
			return // It is a checkout of its own.
		}
		for _, entry := range t.listFolders(level[i]) {
			if child := Join(level[i], entry.Name); entry.Name != ".git" && !Below(child, ".claude") {
				children[i] = append(children[i], child)
			}
		}
	})
	if names := slices.Concat(children...); len(names) > 0 && t.gitWorkTreeAt(".") != nil {
		_ = t.gitWorkTreeAt(".").LoadIgnored(names) // Ignores reports the failure for each folder that matters.
	}
}

func (t *Tree) listSubfolders(dir string) (kept, skipped []string) {
	if dir != "." && t.isLinkedWorktree(dir) {
		return nil, []string{dir}
	}
	for _, entry := range t.listFolders(dir) {
		switch child := Join(dir, entry.Name); {
		case t.Excluded(child, true):
			t.recordSkippedFolder(child)
		// The top-level .claude folder is scanned even if git ignores it: many teams ignore that folder, and Claude Code still loads it.
		case Vendored(entry.Name) || !Below(child, ".claude") && t.isGitIgnored(child, true):
			skipped = append(skipped, child)
			t.recordSkippedFolder(child)
		default:
			kept = append(kept, child)
		}
	}
	return kept, skipped
}

// Vendored reports whether a folder's name marks installed or generated files.
func Vendored(name string) bool {
	return name == "node_modules" || name == "__pycache__" || name == ".venv"
}

func (t *Tree) isLinkedWorktree(dir string) bool {
	if entry, found := t.Lookup(dir, ".git"); !found || !entry.Type.IsRegular() {
		return false
	}
	pointer, _ := t.Read(Join(dir, ".git"))
	// The .git file of a submodule points to a path that ends in modules/NAME, even if the submodule lies inside a worktree.
	parts := strings.Split(strings.ReplaceAll(strings.TrimSpace(string(pointer)), `\`, "/"), "/")
	return len(parts) > 2 && parts[len(parts)-2] == "worktrees"
}
