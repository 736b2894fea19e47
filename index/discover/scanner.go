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

type scanner struct {
	*Layout
	tree *source.Tree
	// claimed holds the real paths of the files that already have a site.
	claimed     map[string]bool
	projects    map[string]*Root
	collections map[string]*Root
	offers      map[string][]offer
}

func newScanner(tree *source.Tree) *scanner {
	return &scanner{
		Layout: &Layout{Files: map[string]*parse.JSONFile{}}, tree: tree,
		claimed:  map[string]bool{},
		projects: map[string]*Root{}, collections: map[string]*Root{}, offers: map[string][]offer{},
	}
}

// location is a file or folder as it is reached, and where it really lies.
type location struct {
	path, real string
	isDir      bool
}

func (p location) name() string { return path.Base(p.path) }

func realFolder(dir string) location { return location{dir, dir, true} }

// child finds an entry of a folder, and follows it if it is a symbolic link. It records a fault for a link that cannot be
// followed.
func (s *scanner) child(dir location, name string) (location, bool) {
	entry, found := s.tree.Lookup(dir.real, name)
	if !found {
		return location{}, false
	}
	next := location{source.Join(dir.path, name), source.Join(dir.real, name), entry.Type.IsDir()}
	if source.Vendored(name) {
		return location{}, false
	}
	if s.tree.Excluded(next.real, next.isDir) {
		s.passOver(next)
		return location{}, false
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
		s.passOver(next)
		return next, false
	}
	return next, err == nil
}

// descend follows a relative path, which must stay below dir.
func (s *scanner) descend(dir location, relative string) (location, bool) {
	for part := range strings.SplitSeq(path.Clean(relative), "/") {
		if part == "." {
			continue
		}
		var found bool
		dir, found = s.child(dir, part)
		if !found {
			return location{}, false
		}
	}
	return dir, true
}

func (s *scanner) file(dir location, relative string) (location, bool) {
	found, ok := s.descend(dir, relative)
	return found, ok && !found.isDir
}

func (s *scanner) folder(dir location, relative string) (location, bool) {
	found, ok := s.descend(dir, relative)
	return found, ok && found.isDir
}

func (s *scanner) children(dir location) []location {
	var children []location
	for _, entry := range s.tree.List(dir.real) {
		if child, ok := s.child(dir, entry.Name); ok {
			children = append(children, child)
		}
	}
	return children
}

// eachFile visits the files below a folder, and each real folder only once. It
// goes level by level, so that a link from inside one skill to another does not
// make the other seem to lie deeper than it does.
func (s *scanner) eachFile(top location, visit func(file location, relative string)) {
	type step struct {
		dir      location
		relative string
	}
	seen := map[string]bool{top.real: true}
	for queue := []step{{top, ""}}; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		for _, child := range s.children(at.dir) {
			switch name := child.name(); {
			case !child.isDir:
				visit(child, at.relative+name)
			case name != ".claude" && !seen[child.real] && strings.Count(at.relative, "/") < source.MaxDepth:
				seen[child.real], queue = true, append(queue, step{child, at.relative + name + "/"})
			}
		}
	}
}

func (s *scanner) add(kind model.Kind, root *Root, file location, name string) *Site {
	site := &Site{Kind: kind, Root: root, Path: file.path, Real: file.real, Name: name}
	s.Sites = append(s.Sites, site)
	s.claimed[file.real] = true
	return site
}

func (s *scanner) newRoot(root Root) *Root {
	s.Roots = append(s.Roots, &root)
	return &root
}
