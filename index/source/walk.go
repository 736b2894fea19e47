package source

import (
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/parallel"
)

// MaxDepth is the deepest folder that is read.
const MaxDepth = 64

// Walk returns every real folder worth reading, sorted. It leaves out hidden
// and git-ignored folders, node_modules and linked worktrees.
func (t *Tree) Walk(faults *fault.List) []string {
	var dirs []string
	level := []string{"."}
	for len(level) > 0 {
		t.loadIgnored(level)
		children, skipped := make([][]string, len(level)), make([][]string, len(level))
		parallel.Each(len(level), func(i int) { children[i], skipped[i] = t.subfolders(level[i]) })
		var next []string
		for i, dir := range level {
			for _, name := range skipped[i] {
				t.skipped[name] = true
			}
			if t.skipped[dir] {
				continue
			}
			dirs = append(dirs, dir)
			if failure := t.listing(dir).failure; failure != "" {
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

// loadIgnored asks git about all the subfolders of one level at once, which is quicker than asking about each in turn.
func (t *Tree) loadIgnored(level []string) {
	if t.allShared() {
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
	if names := slices.Concat(children...); len(names) > 0 && t.workTree(".") != nil {
		_ = t.workTree(".").LoadIgnored(names) // Ignores reports the failure for each folder that matters.
	}
}

func (t *Tree) subfolders(dir string) (kept, skipped []string) {
	if dir != "." && t.isLinkedWorktree(dir) {
		return nil, []string{dir}
	}
	for _, entry := range t.listFolders(dir) {
		switch child := Join(dir, entry.Name); {
		case t.Excluded(child, true):
			t.passOverFolder(child)
		// Many teams keep the root's .claude out of git, and it still loads.
		case Vendored(entry.Name) || !Below(child, ".claude") && t.ignored(child, true):
			skipped = append(skipped, child)
			t.passOverFolder(child)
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
	// A submodule's pointer ends in modules/NAME, even inside a worktree.
	parts := strings.Split(strings.ReplaceAll(strings.TrimSpace(string(pointer)), `\`, "/"), "/")
	return len(parts) > 2 && parts[len(parts)-2] == "worktrees"
}
