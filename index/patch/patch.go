// Package patch makes exact changes to a repository's files. Only the bytes in question change: the encoding, the byte order mark,
// line ends and modes stay.
package patch

import (
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"sync"

	"github.com/skillatlas/skillatlas/index/source"
)

// Patch is a set of changes to one repository. It holds the files' real bytes, so only Diff may be shown. A nil Patch changes nothing.
type Patch struct {
	// prefix leads from the top of the checkout to the repository's folder, since git reads a patch's paths from the top.
	prefix  string
	changes []change
	// overlay is made once, since each tree that is opened over the patch needs it.
	overlay     *source.Overlay
	overlayOnce sync.Once
}

// change is what happens to one file, link or empty folder.
type change struct {
	// from is "" for a new file, and to is "" for a deleted one.
	from, to                  string
	kind                      fs.FileMode
	wasExecutable, executable bool
	// before holds the file's bytes or the link's target. It is empty if unread is set: a private or very large file can only move.
	before []byte
	unread bool
	// withheld is true if the audience may not see the file's name.
	withheld bool
	edits    []edit
}

// edit puts text in place of the bytes before[from:to].
type edit struct {
	from, to int
	text     string
}

// withEdit returns a new sorted list. Insertions at one place keep their order.
func withEdit(edits []edit, added edit) []edit {
	if slices.Contains(edits, added) {
		return edits
	}
	edits = append(slices.Clone(edits), added)
	slices.SortStableFunc(edits, func(a, b edit) int { return cmp.Or(a.from-b.from, a.to-b.to) })
	return edits
}

func (c change) after() []byte {
	data, at := []byte{}, 0
	for _, e := range c.edits {
		data, at = append(append(data, c.before[at:e.from]...), e.text...), e.to
	}
	return append(data, c.before[at:]...)
}

func (c change) name() string { return cmp.Or(c.from, c.to) }

func (c change) isEdited() bool { return len(c.edits) > 0 && !bytes.Equal(c.before, c.after()) }

// settle sorts the changes, drops those that change nothing, and fails if they contradict each other.
func (p *Patch) settle() error {
	taken := map[string]bool{}
	for _, c := range p.changes {
		for i := 1; i < len(c.edits); i++ {
			if c.edits[i].from < c.edits[i-1].to {
				return fmt.Errorf("two edits of %s overlap", c.name())
			}
		}
		if taken[c.to] {
			return fmt.Errorf("two files would be at %s", c.to)
		}
		taken[c.to] = c.to != ""
	}
	for _, c := range p.changes {
		for dir := path.Dir(c.to); dir != "."; dir = path.Dir(dir) {
			if taken[dir] {
				return fmt.Errorf("%s would be both a file and a folder", dir)
			}
		}
	}
	p.changes = slices.DeleteFunc(p.changes, func(c change) bool {
		return c.from == c.to && c.executable == c.wasExecutable && (c.to == "" || !c.isEdited())
	})
	slices.SortStableFunc(p.changes, func(a, b change) int { return cmp.Compare(a.name(), b.name()) })
	return nil
}

// Empty reports whether the patch changes nothing.
func (p *Patch) Empty() bool { return p == nil || len(p.changes) == 0 }

// File is the outcome for one file or link. From is "" for a new one, and To is "" for a deleted one.
type File struct {
	From, To string
	// Before and After are the real bytes, with their secrets.
	Before, After []byte
	Executable    bool
}

// Files lists the files and links that change, by path.
func (p *Patch) Files() (files []File) {
	for _, c := range cmp.Or(p, &Patch{}).changes {
		if !c.kind.IsDir() {
			files = append(files, File{c.from, c.to, c.before, c.after(), c.executable})
		}
	}
	return files
}

// Overlay returns the patch in the form that a source.Tree lays over its files.
func (p *Patch) Overlay() *source.Overlay {
	if p.Empty() {
		return nil
	}
	p.overlayOnce.Do(func() {
		var gone []string
		files := map[string]source.OverlayFile{}
		for _, c := range p.changes {
			if c.from != "" && c.from != c.to {
				gone = append(gone, c.from)
			}
			if c.to != "" {
				files[c.to] = source.OverlayFile{Mode: c.kind | c.permissions(0o644), Data: c.after(), Unreadable: c.unread}
			}
		}
		p.overlay = source.NewOverlay(gone, files)
	})
	return p.overlay
}

// permissions lets whoever may read the file run it, if it is to be executable and is not yet.
func (c change) permissions(old fs.FileMode) fs.FileMode {
	if c.executable && old&0o111 == 0 {
		return old | old&0o444>>2
	}
	return old
}
