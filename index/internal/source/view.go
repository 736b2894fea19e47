package source

import (
	"io/fs"
	"os"
	"slices"

	"github.com/skillatlas/skillatlas/index/internal/git"
)

// View shows a folder as one side of a change.
type View struct {
	// Commit, unless nil, stands in for the files on disk.
	Commit *git.Files
	// Unversioned is left out of both sides, since it is no part of the change.
	git.Unversioned
}

// See makes a tree, which must not have been read yet, show a view. The view may be nil.
func (t *Tree) See(view *View) {
	if t.view = view; view == nil {
		return
	}
	if clear(t.trace.folders); view.Commit != nil {
		t.commit = &git.Reader{Files: view.Commit}
	}
}

func (t *Tree) listAnew(dir string) *listing {
	if t.view == nil {
		return list(t.native(dir))
	}
	l := &listing{}
	if t.commit != nil {
		for _, file := range t.commit.In(dir) {
			l.entries = append(l.entries, Entry{file.Name, file.Mode.Type()})
		}
	} else if !t.view.Submodules[dir] {
		l = list(t.native(dir))
	}
	l.entries = slices.DeleteFunc(l.entries, func(e Entry) bool { return t.view.Left[Join(dir, e.Name)] })
	return l
}

func (t *Tree) readCommitted(name string) ([]byte, error) {
	data, size, err := t.commit.Read(name, int64(limitFor(name)))
	if size > int64(limitFor(name)) {
		return nil, limitFor(name)
	}
	return data, err
}

func (t *Tree) statCommitted(name string) (stamp, error) {
	file, found := t.commit.At(name)
	if !found {
		return stamp{}, fs.ErrNotExist
	}
	_, size, _ := t.commit.Read(name, 0)
	return stamp{size: size, mode: file.Mode, tooNew: true}, nil
}

func (t *Tree) readlink(name string) (string, error) {
	if t.commit == nil {
		return os.Readlink(t.native(name))
	}
	target, err := t.readCommitted(name)
	return string(target), err
}
