package source

import (
	"maps"
	"path"
	"path/filepath"
	"slices"

	"github.com/skillatlas/skillatlas/index/model"
)

// PassOver notes that a path which may hold extensions is left out, because it is excluded, personal or ignored by git.
func (t *Tree) PassOver(name string, isDir bool) {
	reason := "git ignores it"
	switch {
	case isPrivatePath(name) || t.Unpublished(name, isDir):
		return
	case t.matchesExcludes(name, isDir):
		reason = ".skillatlas.yaml excludes it"
	case !isDir && model.IsPersonalFile(name):
		reason = "it is personal"
	}
	t.noteUnread(name, isDir, reason)
}

func (t *Tree) noteUnread(name string, isDir bool, reason string) {
	entry := model.Unread{Path: name, Reason: reason}
	if t.Withheld(name, isDir) {
		entry.Path = ""
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.unread[name] = entry
}

// recordSkippedFolder notes a folder that Walk leaves out. Most folders that git ignores hold build output, so such a folder counts only if
// it is a .claude or holds one.
func (t *Tree) recordSkippedFolder(dir string) {
	name := path.Base(dir)
	if Vendored(name) || isPrivatePath(dir) {
		return
	}
	if t.matchesExcludes(dir, true) || name == ".claude" || !t.Unpublished(dir, true) && t.hasClaudeFolder(dir) {
		t.PassOver(dir, true)
	}
}

func (t *Tree) hasClaudeFolder(dir string) bool {
	return t.hasEntry(dir, ".claude") && !t.isLinkedWorktree(dir)
}

// Unread lists the files and folders that were skipped, and the submodules that were not fetched. An entry has no path
// if the viewer may not see the path.
func (t *Tree) Unread() (list []model.Unread) {
	for _, dir := range append(t.Submodules("."), ".") {
		for _, module := range t.submodulesOf(dir) {
			if filepath.IsLocal(module) && !t.Withheld(module, true) && t.isFolderEmpty(module) {
				t.noteUnread(module, true, "it is a submodule that was not fetched")
			}
		}
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.Collect(maps.Values(t.unread))
}
