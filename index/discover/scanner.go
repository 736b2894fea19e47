package discover

import (
	"errors"
	"io/fs"
	"path"
	"strings"

	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/parse"
	"github.com/skillatlas/skillatlas/index/redact"
	"github.com/skillatlas/skillatlas/index/source"
)

type extensionScanner struct {
	*Layout
	tree *source.Tree
	// claimed holds the paths, with symbolic links resolved, of the files that are already recorded as extensions.
	claimed     map[string]bool
	projects    map[string]*Root
	collections map[string]*Root
	offers      map[string][]marketplaceEntry
}

func newScanner(tree *source.Tree) *extensionScanner {
	return &extensionScanner{
		Layout: &Layout{Files: map[string]*parse.JSONFile{}}, tree: tree,
		claimed:  map[string]bool{},
		projects: map[string]*Root{}, collections: map[string]*Root{}, offers: map[string][]marketplaceEntry{},
	}
}

// resolvedPath holds two paths of a file or folder: the path by which it was reached, and the path with symbolic links resolved.
type resolvedPath struct {
	path, real string
	isDir      bool
}

func (p resolvedPath) baseName() string { return path.Base(p.path) }

func resolvedPathOfRealDir(dir string) resolvedPath { return resolvedPath{dir, dir, true} }

// findChild finds an entry of a folder, and follows it if it is a symbolic link. It records a fault for a link that cannot be
// followed.
func (s *extensionScanner) findChild(dir resolvedPath, name string) (resolvedPath, bool) {
	entry, found := s.tree.Lookup(dir.real, name)
	if !found {
		return resolvedPath{}, false
	}
	next := resolvedPath{source.Join(dir.path, name), source.Join(dir.real, name), entry.Type.IsDir()}
	if source.Vendored(name) {
		return resolvedPath{}, false
	}
	if s.tree.Excluded(next.real, next.isDir) {
		s.recordExcludedPath(next)
		return resolvedPath{}, false
	}
	if !entry.IsLink() {
		return next, true
	}
	link := next.real
	var err error
	next.real, next.isDir, err = s.tree.Resolve(link)
	switch {
	case err != nil && s.tree.Unfetched(link):
	case errors.Is(err, fs.ErrNotExist):
		s.Faults.Add(fault.DanglingLink, link, 1, "The link leads to %q, which does not exist, so nothing loads from it.",
			redact.Text(s.tree.Target(link), redact.Prose))
	case errors.Is(err, source.ErrOutside), errors.Is(err, source.ErrPrivate):
		s.Faults.Add(fault.LinkLeaves, link, 1, "The link was not followed: %v.", err)
	case err != nil:
		s.Faults.Add(fault.DanglingLink, link, 1, "The link cannot be followed: %v.", err)
	}
	if err == nil && s.tree.Excluded(next.real, next.isDir) {
		s.recordExcludedPath(next)
		return next, false
	}
	return next, err == nil
}

// followRelativePath follows a relative path, which must stay below dir.
func (s *extensionScanner) followRelativePath(dir resolvedPath, relative string) (resolvedPath, bool) {
	for part := range strings.SplitSeq(path.Clean(relative), "/") {
		if part == "." {
			continue
		}
		var found bool
		dir, found = s.findChild(dir, part)
		if !found {
			return resolvedPath{}, false
		}
	}
	return dir, true
}

func (s *extensionScanner) findFile(dir resolvedPath, relative string) (resolvedPath, bool) {
	found, ok := s.followRelativePath(dir, relative)
	return found, ok && !found.isDir
}

func (s *extensionScanner) findFolder(dir resolvedPath, relative string) (resolvedPath, bool) {
	found, ok := s.followRelativePath(dir, relative)
	return found, ok && found.isDir
}

func (s *extensionScanner) listChildren(dir resolvedPath) []resolvedPath {
	var children []resolvedPath
	for _, entry := range s.tree.List(dir.real) {
		if child, ok := s.findChild(dir, entry.Name); ok {
			children = append(children, child)
		}
	}
	return children
}

// visitFilesBelow visits the files below a folder, and enters each folder only once even if symbolic links lead there. It goes
// breadth first, so that a link from inside one skill to a second skill does not make the second skill seem nested.
func (s *extensionScanner) visitFilesBelow(top resolvedPath, visit func(file resolvedPath, relative string)) {
	type step struct {
		dir      resolvedPath
		relative string
	}
	seen := map[string]bool{top.real: true}
	for queue := []step{{top, ""}}; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		for _, child := range s.listChildren(at.dir) {
			switch name := child.baseName(); {
			case !child.isDir:
				visit(child, at.relative+name)
			case name != ".claude" && !seen[child.real] && strings.Count(at.relative, "/") < source.MaxDepth:
				seen[child.real], queue = true, append(queue, step{child, at.relative + name + "/"})
			}
		}
	}
}

func (s *extensionScanner) addExtensionSite(kind model.Kind, root *Root, file resolvedPath, name string) *Site {
	site := &Site{Kind: kind, Root: root, Path: file.path, Real: file.real, Name: name}
	s.Sites = append(s.Sites, site)
	s.claimed[file.real] = true
	return site
}

func (s *extensionScanner) newRoot(root Root) *Root {
	s.Roots = append(s.Roots, &root)
	return &root
}
