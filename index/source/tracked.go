package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/skillatlas/skillatlas/index/git"
	"github.com/skillatlas/skillatlas/index/model"
)

var errAllIgnored = errors.New("the checkout around it ignores the whole folder")

// GitAnswers caches, by checkout, which files git tracks and ignores. Its zero value is ready for use.
type GitAnswers struct{ byFolder sync.Map }

func (a *GitAnswers) cachedWorkTree(dir string) (*git.WorkTree, error) {
	open, _ := a.byFolder.LoadOrStore(dir, sync.OnceValues(func() (*git.WorkTree, error) {
		top := git.Top(dir)
		if top == "" {
			return nil, nil
		}
		w, err := git.OpenWorkTree(context.Background(), dir)
		if err != nil || top == dir {
			return w, err
		}
		defer w.Close()
		if ignored, err := w.Ignores("."); ignored || err != nil {
			return nil, cmp.Or(err, errAllIgnored)
		}
		return w, nil
	}))
	return open.(func() (*git.WorkTree, error))()
}

// gitWorkTreeAt returns the git checkout whose top folder is dir. For "." it returns the checkout that contains the tree.
// The result is nil if git cannot be asked.
func (t *Tree) gitWorkTreeAt(dir string) *git.WorkTree {
	if known, found := t.workTrees.Load(dir); found {
		return known.(*git.WorkTree)
	}
	w, err := t.visibility.Git.cachedWorkTree(t.absoluteOSPath(dir))
	t.noteGitError(err)
	t.workTrees.Store(dir, w)
	return w
}

func (t *Tree) noteGitError(err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.gitErr = cmp.Or(t.gitErr, err)
}

// Err returns an error if git could not tell which files are private. In that case, nothing that was read from the tree may be shown.
func (t *Tree) Err() error {
	if t.visibility.Audience == model.ForUser || t.areAllFilesShared() {
		return nil
	}
	t.gitWorkTreeAt(".")
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.gitErr != nil {
		return fmt.Errorf("git cannot tell which of its files may be shared: %w", t.gitErr)
	}
	return nil
}

// TracksOnly reports whether this tree shows only the files that git tracks. In a folder with no commit yet, all files count as tracked.
func (t *Tree) TracksOnly() bool {
	return t.visibility.Audience == model.ForPublic && !t.areAllFilesShared() && t.gitWorkTreeAt(".") != nil && t.gitWorkTreeAt(".").HasCommit
}

func (t *Tree) isGitIgnored(name string, isDir bool) bool {
	return t.isIgnoredOrUntracked(name, isDir, false)
}

// isIgnoredOrUntracked reports whether git ignores a path or, if untracked is set, does not track the path. With nested
// checkouts, each checkout is asked about its own part of the path.
func (t *Tree) isIgnoredOrUntracked(name string, isDir, untracked bool) bool {
	if t.areAllFilesShared() || name == "." {
		return false
	}
	untracked = untracked && !t.visibility.Overlay.holds(name)
	top, dir := ".", "."
	for part := range strings.SplitSeq(name, "/") {
		if dir != "." && t.hasEntry(dir, ".git") && !t.isLinkedWorktree(dir) {
			if t.isIgnoredOrUntrackedInCheckout(top, dir, true, untracked) {
				return true
			}
			top = dir
		}
		entry, found := t.Lookup(dir, part)
		dir = Join(dir, part)
		if !found {
			break
		}
		if !entry.Type.IsDir() { // git does not look beyond a link
			name, isDir = dir, false
			break
		}
	}
	return t.isIgnoredOrUntrackedInCheckout(top, name, isDir, untracked)
}

func (t *Tree) isIgnoredOrUntrackedInCheckout(top, name string, isDir, untracked bool) bool {
	w, inside := t.gitWorkTreeAt(top), strings.TrimPrefix(name, top+"/")
	switch {
	case w == nil:
		return t.matchesIgnoreFiles(name, isDir)
	case w.Tracks(inside):
		return false
	case untracked && w.HasCommit:
		return true
	}
	t.recordGitignoreDependencies(name)
	ignored, err := w.Ignores(inside)
	t.noteGitError(err)
	return ignored
}

// recordGitignoreDependencies records the .gitignore files in the folders above a path, so that a change to any of them causes the
// repository to be read again.
func (t *Tree) recordGitignoreDependencies(name string) {
	dir := "."
	for part := range strings.SplitSeq(name, "/") {
		t.gitignorePatternsOfFolder(dir)
		if entry, _ := t.Lookup(dir, part); !entry.Type.IsDir() {
			return
		}
		dir = Join(dir, part)
	}
}

func (t *Tree) hasEntry(dir, name string) bool {
	_, found := t.Lookup(dir, name)
	return found
}
