package source

import (
	"io/fs"
	"os"
	"slices"
	"strings"
	"time"
)

// maxNamesAsked is how many looked-up names are recorded for one folder. Beyond that, a change to any name there causes a new reading.
const maxNamesAsked = 256

// Entry is one name in a folder.
type Entry struct {
	Name string
	Type fs.FileMode
}

// IsLink reports whether the entry is a symbolic link.
func (e Entry) IsLink() bool { return e.Type&fs.ModeSymlink != 0 }

// listing holds a folder's entries, and records which of them a reading asked for. A change to any other entry causes no new reading.
type listing struct {
	path    string
	stamp   stamp
	entries []Entry
	failure string

	askedAll, askedFolders bool
	askedNames             []string
	askedEndings           []string
}

func list(dir string) *listing {
	result := &listing{path: dir, stamp: stampOf(os.Lstat(dir)).readSince(time.Now())}
	found, err := os.ReadDir(dir)
	if err != nil {
		result.failure = Cause(err).Error()
	}
	result.entries = make([]Entry, len(found))
	for i, entry := range found {
		result.entries[i] = Entry{Name: entry.Name(), Type: entry.Type()}
	}
	return result
}

func (l *listing) asked(e Entry) bool {
	return l.askedAll || l.askedFolders && e.Type.IsDir() || slices.Contains(l.askedNames, e.Name) ||
		slices.ContainsFunc(l.askedEndings, e.endsIn)
}

func (e Entry) endsIn(ending string) bool {
	return len(e.Name) >= len(ending) && strings.EqualFold(e.Name[len(e.Name)-len(ending):], ending)
}

// answersAs reports whether a later listing gives the same answers to all that this one was asked.
func (l *listing) answersAs(later *listing) bool {
	return l.failure == later.failure && slices.Equal(filter(l.entries, l.asked), filter(later.entries, l.asked))
}

func filter(entries []Entry, keep func(Entry) bool) (kept []Entry) {
	for _, entry := range entries {
		if keep(entry) {
			kept = append(kept, entry)
		}
	}
	return kept
}

// List returns a real folder's entries, sorted by name, hidden ones too. Any new file in that folder then causes a new reading, so
// prefer Lookup or ListEnding.
func (t *Tree) List(dir string) []Entry { return t.ask(dir, func(l *listing) { l.askedAll = true }) }

// ListEnding returns the entries whose names have an ending, in any letter case.
func (t *Tree) ListEnding(dir, ending string) []Entry {
	entries := t.ask(dir, func(l *listing) { l.askedEndings = append(l.askedEndings, ending) })
	return filter(entries, func(e Entry) bool { return e.endsIn(ending) })
}

func (t *Tree) listFolders(dir string) []Entry {
	return filter(t.ask(dir, func(l *listing) { l.askedFolders = true }), func(e Entry) bool { return e.Type.IsDir() })
}

// Lookup finds one name in a real folder, in its exact letter case.
func (t *Tree) Lookup(dir, name string) (Entry, bool) {
	entries := t.ask(dir, func(l *listing) {
		if !l.askedAll && !slices.Contains(l.askedNames, name) {
			l.askedNames = append(l.askedNames, name)
			l.askedAll = len(l.askedNames) > maxNamesAsked
		}
	})
	at, found := slices.BinarySearchFunc(entries, name, compareName)
	if !found {
		return Entry{}, false
	}
	return entries[at], true
}

func compareName(e Entry, name string) int { return strings.Compare(e.Name, name) }

// HoldsAny reports whether a real folder holds one of some names.
func (t *Tree) HoldsAny(dir string, names []string) bool {
	entries := t.ask(dir, func(l *listing) { l.askedNames = append(l.askedNames, names...) })
	return slices.ContainsFunc(entries, func(e Entry) bool { return slices.Contains(names, e.Name) })
}

// ask returns a folder's entries. note records which of them the caller is interested in.
func (t *Tree) ask(dir string, note func(*listing)) []Entry {
	l := t.listing(dir)
	t.mu.Lock()
	defer t.mu.Unlock()
	note(l)
	return l.entries
}

func (t *Tree) listing(dir string) *listing {
	t.mu.Lock()
	l := t.trace.folders[dir]
	t.mu.Unlock()
	if l != nil {
		return l
	}
	if old := t.earlier.Trace.folders[dir]; old != nil && old.failure == "" && !t.earlier.Touched[dir] {
		l = &listing{path: old.path, stamp: old.stamp, entries: old.entries}
	} else {
		l = t.listAnew(dir)
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.trace.folders[dir] == nil { // another goroutine may have been first
		t.trace.folders[dir] = l
	}
	return t.trace.folders[dir]
}
