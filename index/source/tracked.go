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

func (a *GitAnswers) about(dir string) (*git.WorkTree, error) {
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

// workTree returns the checkout that a folder is the top of, or for "." the one that it lies in. It is nil if git cannot be asked.
func (t *Tree) workTree(dir string) *git.WorkTree {
	if known, found := t.workTrees.Load(dir); found {
		return known.(*git.WorkTree)
	}
	w, err := t.visibility.Git.about(t.native(dir))
	t.noteGitError(err)
	t.workTrees.Store(dir, w)
	return w
}

func (t *Tree) noteGitError(err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.gitErr = cmp.Or(t.gitErr, err)
}

// Err returns an error if git could not tell which files the audience may see. Nothing that was read may be shown then.
func (t *Tree) Err() error {
	if t.visibility.Audience == model.ForUser || t.allShared() {
		return nil
	}
	t.workTree(".")
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.gitErr != nil {
		return fmt.Errorf("git cannot tell which of its files may be shared: %w", t.gitErr)
	}
	return nil
}

// TracksOnly reports whether the reading sees only tracked files. A folder with no commit counts as tracked.
func (t *Tree) TracksOnly() bool {
	return t.visibility.Audience == model.ForPublic && !t.allShared() && t.workTree(".") != nil && t.workTree(".").HasCommit
}

func (t *Tree) ignored(name string, isDir bool) bool { return t.keptFromGit(name, isDir, false) }

// keptFromGit reports whether git ignores a path or, with untracked set, does not track it.
// Each checkout on the way is asked about the part that lies in it.
func (t *Tree) keptFromGit(name string, isDir, untracked bool) bool {
	if t.allShared() || name == "." {
		return false
	}
	top, dir := ".", "."
	for part := range strings.SplitSeq(name, "/") {
		if dir != "." && t.hasEntry(dir, ".git") && !t.isLinkedWorktree(dir) {
			if t.keptFromCheckout(top, dir, true, untracked) {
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
	return t.keptFromCheckout(top, name, isDir, untracked)
}

func (t *Tree) keptFromCheckout(top, name string, isDir, untracked bool) bool {
	w, inside := t.workTree(top), strings.TrimPrefix(name, top+"/")
	switch {
	case w == nil:
		return t.matchesIgnoreFiles(name, isDir)
	case w.Tracks(inside):
		return false
	case untracked && w.HasCommit:
		return true
	}
	t.traceIgnoreFiles(name)
	ignored, err := w.Ignores(inside)
	t.noteGitError(err)
	return ignored
}

// traceIgnoreFiles notes the .gitignore files on the way to a path, so that a change to one calls for another reading.
func (t *Tree) traceIgnoreFiles(name string) {
	dir := "."
	for part := range strings.SplitSeq(name, "/") {
		t.ignoreFile(dir)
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
