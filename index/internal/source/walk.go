package source

import (
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/format/gitignore"

	"github.com/skillatlas/skillatlas/index/internal/fault"
	"github.com/skillatlas/skillatlas/index/internal/parallel"
)

// MaxDepth is the deepest folder that is read.
const MaxDepth = 64

type folder struct {
	path   string
	parts  []string
	ignore []gitignore.Pattern
}

// Walk returns every real folder worth reading, sorted. It leaves out hidden
// and git-ignored folders, node_modules and linked worktrees.
func (t *Tree) Walk(faults *fault.List) []string {
	var dirs []string
	level := []folder{{path: ".", ignore: t.patternsIn(".git/info/exclude", nil)}}
	for len(level) > 0 {
		children, skipped := make([][]folder, len(level)), make([][]string, len(level))
		parallel.Each(len(level), func(i int) { children[i], skipped[i] = t.subfolders(level[i]) })
		var next []folder
		for i, dir := range level {
			for _, name := range skipped[i] {
				t.skipped[name] = true
			}
			if t.skipped[dir.path] {
				continue
			}
			dirs = append(dirs, dir.path)
			if failure := t.listing(dir.path).failure; failure != "" {
				faults.Add(fault.Unreadable, dir.path, 1, "The folder cannot be read: %s.", failure)
			}
			if len(dir.parts) == MaxDepth && len(children[i]) > 0 {
				faults.Add(fault.PastLimit, dir.path, 1,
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

func (t *Tree) subfolders(dir folder) (kept []folder, skipped []string) {
	if dir.path != "." && t.isLinkedWorktree(dir.path) {
		return nil, []string{dir.path}
	}
	ignore := dir.ignore
	if own := t.ignoreFile(dir.path, dir.parts); own != nil {
		ignore = slices.Concat(ignore, own)
	}
	matcher := gitignore.NewMatcher(ignore)
	for _, entry := range t.listFolders(dir.path) {
		child := folder{path: Join(dir.path, entry.Name), ignore: ignore}
		if t.Excluded(child.path, true) {
			continue
		}
		child.parts = append(slices.Clip(dir.parts), entry.Name)
		// Many teams keep the root's .claude out of git, and it still loads.
		if Vendored(entry.Name) || child.parts[0] != ".claude" && matcher.Match(child.parts, true) {
			skipped = append(skipped, child.path)
			continue
		}
		kept = append(kept, child)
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
