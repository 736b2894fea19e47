package patch

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/git"
	"github.com/skillatlas/skillatlas/index/source"
)

// Editor collects changes to a repository's real files, and writes nothing. Paths and offsets always refer to the files as they were
// read, so the order of the calls does not matter: a file that moves is still edited under its old path. The first call that fails
// makes Patch fail.
type Editor struct {
	tree    *source.Tree
	texts   map[string]*decoded
	changes map[string]*change
	created []change
	err     error
}

// NewEditor starts a patch. The tree must stay open until Patch is called.
func NewEditor(tree *source.Tree) *Editor {
	return &Editor{tree: tree, texts: map[string]*decoded{}, changes: map[string]*change{}}
}

// Tree returns the files as they were read.
func (e *Editor) Tree() *source.Tree { return e.tree }

// Text returns a file as it was read, decoded and with "\n" line ends. Its secrets are not masked.
func (e *Editor) Text(name string) (string, error) {
	_, d, err := e.read(name)
	if err != nil {
		return "", fmt.Errorf("%s cannot be read: %w", name, source.Cause(err))
	}
	return d.text, nil
}

func (e *Editor) read(name string) (real string, d *decoded, err error) {
	if real, _, err = e.tree.Resolve(name); err != nil {
		return "", nil, err
	}
	if e.tree.Excluded(real, false) {
		return "", nil, errors.New("it is excluded")
	}
	if e.texts[real] == nil {
		data, err := e.tree.Read(real)
		if err != nil {
			return "", nil, err
		}
		e.texts[real] = decode(data)
	}
	return real, e.texts[real], nil
}

// Replace puts text in place of Text(name)[from:to]. Replacements must not overlap. One that is repeated counts once.
func (e *Editor) Replace(name string, from, to int, text string) {
	real, d, err := e.read(name)
	if err == nil && (from < 0 || from > to || to > len(d.text) || d.offsets[from] < 0 || d.offsets[to] < 0) {
		err = errors.New("the edit lies outside its text")
	}
	if e.failed(name, err) || d.text[from:to] == text {
		return
	}
	start, end := sharedEnds(d.text[from:to], text)
	from, to, text = from+start, to-end, text[start:len(text)-end]
	if d.lossy && strings.ContainsRune(text, utf8.RuneError) {
		e.failed(name, errors.New("the edit would lose bytes that are not UTF-8"))
		return
	}
	c := e.change(real)
	c.edits = withEdit(c.edits, edit{d.offsets[from], d.offsets[to], string(d.encode(text, from))})
}

// Move moves a file, a link, or a folder with all that it holds. Nothing may be at the new path.
func (e *Editor) Move(from, to string) {
	from, entry, err := e.entry(from)
	if e.failed(from, err) || from == to {
		return
	}
	real, err := e.free(to)
	if err == nil && source.Below(real, from) {
		err = errors.New("a folder cannot move into itself")
	}
	if !e.failed(to, err) {
		e.each(from, entry, func(c *change) { c.to = real + strings.TrimPrefix(c.from, from) })
	}
}

// Delete removes a file, a link, or a folder with all that it holds.
func (e *Editor) Delete(name string) {
	if name, entry, err := e.entry(name); !e.failed(name, err) {
		e.each(name, entry, func(c *change) { c.to = "" })
	}
}

// Create adds a file. Nothing may be at its path.
func (e *Editor) Create(name, text string) {
	if real, err := e.free(name); !e.failed(name, err) {
		e.created = append(e.created, change{to: real, edits: []edit{{text: text}}})
	}
}

// SetExecutable gives a file the execute bit. The file may be one that Create has added.
func (e *Editor) SetExecutable(name string) {
	if at := slices.IndexFunc(e.created, func(c change) bool { return c.to == name }); at >= 0 {
		e.created[at].executable = true
	} else if real, _, err := e.read(name); !e.failed(name, err) {
		e.change(real).executable = true
	}
}

// Retarget makes a symbolic link point to another path.
func (e *Editor) Retarget(link, target string) {
	link, entry, err := e.entry(link)
	if err == nil && !entry.IsLink() {
		err = errors.New("it is not a link")
	}
	if !e.failed(link, err) {
		c := e.change(link)
		c.edits = []edit{{0, len(c.before), target}}
	}
}

// Patch returns the changes so far.
func (e *Editor) Patch() (*Patch, error) {
	p := &Patch{changes: slices.Clone(e.created)}
	if top := git.Top(e.tree.Dir()); top != "" && top != e.tree.Dir() {
		below, _ := filepath.Rel(top, e.tree.Dir())
		p.prefix = filepath.ToSlash(below) + "/"
	}
	for _, name := range slices.Sorted(maps.Keys(e.changes)) {
		c := *e.changes[name]
		if c.unread && c.to == "" {
			e.failed(display.Either(c.withheld, "a private file", name), errors.New("a file that cannot be read is not deleted"))
		}
		p.changes = append(p.changes, c)
	}
	if err := cmp.Or(e.err, p.settle()); err != nil {
		return nil, err
	}
	return p, nil
}

func (e *Editor) failed(name string, err error) bool {
	if err != nil && e.err == nil {
		e.err = fmt.Errorf("%s cannot be changed: %w", name, source.Cause(err))
	}
	return err != nil
}

// entry finds a path without following its last part, if that is a link.
func (e *Editor) entry(name string) (string, source.Entry, error) {
	name = path.Clean(name)
	dir, _, err := e.tree.Resolve(path.Dir(name))
	if err != nil {
		return name, source.Entry{}, err
	}
	entry, found := e.tree.Lookup(dir, path.Base(name))
	if !found {
		return name, entry, fs.ErrNotExist
	}
	return source.Join(dir, entry.Name), entry, nil
}

// free returns the real path for something new.
func (e *Editor) free(name string) (string, error) {
	name = path.Clean(name)
	if _, _, err := e.entry(name); err == nil {
		return "", fs.ErrExist
	}
	if !filepath.IsLocal(name) {
		return "", source.ErrOutside
	}
	dir, isDir, err := e.tree.Resolve(path.Dir(name))
	if errors.Is(err, fs.ErrNotExist) {
		dir, err = e.free(path.Dir(name))
	} else if err == nil && !isDir {
		err = errors.New("its folder is a file")
	}
	if name = source.Join(dir, path.Base(name)); err == nil && e.tree.Excluded(name, false) {
		err = errors.New("it is private or excluded")
	}
	return name, err
}

// each visits the files, links and empty folders at or below a path.
func (e *Editor) each(name string, entry source.Entry, visit func(*change)) {
	if entry.Name == ".git" {
		e.failed(path.Dir(name), errors.New("it is a checkout of its own"))
		return
	}
	if !entry.Type.IsDir() || len(e.tree.List(name)) == 0 {
		visit(e.change(name))
		return
	}
	for _, child := range e.tree.List(name) {
		e.each(source.Join(name, child.Name), child, visit)
	}
}

func (e *Editor) change(real string) *change {
	if e.changes[real] != nil {
		return e.changes[real]
	}
	entry, _ := e.tree.Lookup(path.Dir(real), path.Base(real))
	c := &change{from: real, to: real, kind: entry.Type, withheld: e.tree.Withheld(real, entry.Type.IsDir())}
	if entry.IsLink() {
		c.before = []byte(e.tree.Target(real))
	} else if _, d, err := e.read(real); err == nil {
		c.before = bytes.Clone(d.data)
	} else {
		c.unread = !entry.Type.IsDir()
	}
	c.wasExecutable = entry.Type.IsRegular() && e.tree.Executable(real)
	c.executable = c.wasExecutable
	e.changes[real] = c
	return c
}
