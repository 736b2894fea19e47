package source

import (
	"bytes"
	"context"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/git"
	"github.com/skillatlas/skillatlas/index/model"
)

// maxGrepTexts is the most texts that git is asked for. It makes one pass for each, so beyond this it is quicker to read every file.
const maxGrepTexts = 24

// utf16Marks make git pick the files in UTF-16, in which it cannot find a text.
var utf16Marks = []string{"\xff\xfe", "\xfe\xff"}

// InSubmodule is the reason why the files of a submodule are not read.
const InSubmodule = "it is a submodule"

// Candidates lists the files that may hold one of some texts, in any ASCII case, and the places that cannot be searched. It covers
// every file that the audience may see and git does not ignore.
func (t *Tree) Candidates(texts []string) (files []string, unread []model.Unread) {
	c := candidates{Tree: t, texts: slices.Concat(shortest(texts), utf16Marks)}
	inCheckout := t.listed != nil || !t.areAllFilesShared() && (git.IsTop(t.dir) || t.gitWorkTreeAt(".") != nil)
	if !inCheckout || c.addCheckout(".") != nil {
		c.addWalked()
	}
	return slices.DeleteFunc(t.visibility.Overlay.withFiles(c.files), func(name string) bool { return t.Excluded(name, false) }), c.unread
}

// shortest leaves out each text that holds another, since a search for that other finds it too. It stops at more than git is asked for.
func shortest(texts []string) (kept []string) {
	for _, text := range texts {
		holds := func(other string) bool { return other != text && strings.Contains(text, other) }
		if len(kept) <= maxGrepTexts && !slices.ContainsFunc(texts, holds) {
			kept = append(kept, text)
		}
	}
	return kept
}

type candidates struct {
	*Tree
	texts  []string
	files  []string
	unread []model.Unread
}

func (c *candidates) leaveOut(name string, isDir bool, reason string) {
	if !c.Excluded(name, isDir) {
		c.unread = append(c.unread, model.Unread{Path: name, Reason: reason})
	}
}

// addCheckout lets git pick among the files that it tracks. If git cannot search them, all are candidates.
func (c *candidates) addCheckout(top string) (err error) {
	listed, commit := c.visibility.Files, ""
	if listed != nil {
		commit = listed.Commit
	}
	var picked map[string]bool
	var searching sync.WaitGroup
	if len(c.texts) <= maxGrepTexts {
		searching.Go(func() { picked, _ = git.Grep(context.Background(), c.absoluteOSPath(top), commit, c.texts) })
	}
	if listed == nil {
		listed, err = git.ListFiles(context.Background(), c.absoluteOSPath(top), "")
	}
	searching.Wait()
	if err != nil {
		return err
	}
	for inside, file := range listed.All() {
		name, notCheckedOut := Join(top, inside), listed.WorkingTree && !file.OnDisk
		switch {
		case file.IsSubmodule():
			c.addNested(name)
		case !file.Mode.IsRegular(), file.Untracked() && slices.ContainsFunc(strings.Split(inside, "/"), Vendored):
		case notCheckedOut && c.listed == nil:
			c.leaveOut(name, false, "it lies outside the sparse checkout")
		case picked == nil || picked[inside] || file.Untracked() || notCheckedOut:
			c.files = append(c.files, name)
		}
	}
	for _, inside := range listed.Nested {
		if name := Join(top, inside); c.listed == nil && !c.isLinkedWorktree(name) {
			c.addNested(name)
		}
	}
	return nil
}

func (c *candidates) addNested(dir string) {
	switch real, _, _ := c.Resolve(dir); {
	case c.Excluded(dir, true):
	case c.listed != nil:
		c.leaveOut(dir, true, InSubmodule)
	case real != dir || !c.hasEntry(dir, ".git"):
		c.leaveOut(dir, true, InSubmodule+" that was not fetched")
	case c.addCheckout(dir) != nil:
		c.leaveOut(dir, true, "git cannot list its files")
	}
}

// addWalked adds every file that is not ignored, where git cannot list them.
func (c *candidates) addWalked() {
	for _, dir := range c.Walk(new(fault.List)) {
		if failure := c.cachedFolderListing(dir).failure; failure != "" {
			c.leaveOut(dir, true, "it cannot be listed: "+failure)
		}
		for _, module := range c.submodulesOf(dir) {
			if c.Unfetched(module) {
				c.leaveOut(module, true, InSubmodule+" that was not fetched")
			}
		}
		for _, entry := range c.List(dir) {
			switch name := Join(dir, entry.Name); {
			case entry.Type.IsRegular() && !c.isGitIgnored(name, false):
				c.files = append(c.files, name)
			case entry.Type.IsDir() && strings.Count(name, "/") == MaxDepth:
				c.leaveOut(name, true, "it lies too deep")
			}
		}
	}
}

// StartsAsBinary reports whether a file on disk has a NUL byte near its start, which is how git tells. It serves for files that are
// too large to read.
func (t *Tree) StartsAsBinary(name string) bool {
	file, err := t.root.open(name)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	start, _ := io.ReadAll(io.LimitReader(file, 8000))
	return !t.isReadFromGitObjects(name) && !IsUTF16(start) && bytes.IndexByte(start, 0) >= 0
}
