package source

import (
	"io/fs"
	"os"
	"slices"
	"strings"
	"time"
)

// maxNamesAsked is how many looked-up file names are recorded for one folder. Beyond that number, a change to any name
// in the folder causes the repository to be read again.
const maxNamesAsked = 256

// Entry is one name in a folder.
type Entry struct {
	Name string
	Type fs.FileMode
}

// IsLink reports whether the entry is a symbolic link.
func (e Entry) IsLink() bool { return e.Type&fs.ModeSymlink != 0 }

// folderListing holds a folder's entries, and records which entries the scan asked about. A change to any other entry does
// not cause the repository to be read again.
type folderListing struct {
	path    string
	stamp   fileStamp
	entries []Entry
	failure string

	askedAll, askedFolders bool
	askedNames             []string
	askedEndings           []string
}

func listFolderOnDisk(dir string) *folderListing {
	result := &folderListing{path: dir, stamp: fileStampOf(os.Lstat(dir)).markIfTooRecent(time.Now())}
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

func (l *folderListing) wasEntryRequested(e Entry) bool {
	return l.askedAll || l.askedFolders && e.Type.IsDir() || slices.Contains(l.askedNames, e.Name) ||
		slices.ContainsFunc(l.askedEndings, e.hasNameSuffix)
}

func (e Entry) hasNameSuffix(ending string) bool {
	return len(e.Name) >= len(ending) && strings.EqualFold(e.Name[len(e.Name)-len(ending):], ending)
}

// hasSameRequestedEntries reports whether a later listing of the same folder agrees with this listing on every entry
// that the scan asked about.
func (l *folderListing) hasSameRequestedEntries(later *folderListing) bool {
	return l.failure == later.failure && slices.Equal(filterEntries(l.entries, l.wasEntryRequested),
		filterEntries(later.entries, l.wasEntryRequested))
}

func filterEntries(entries []Entry, keep func(Entry) bool) (kept []Entry) {
	for _, entry := range entries {
		if keep(entry) {
			kept = append(kept, entry)
		}
	}
	return kept
}

// List returns a folder's entries, including hidden ones, sorted by name. After this call, any new file in the folder
// causes the repository to be read again, so prefer Lookup or ListEnding.
func (t *Tree) List(dir string) []Entry {
	return t.listAndRecordRequest(dir, func(l *folderListing) { l.askedAll = true })
}

// ListEnding returns the entries of a folder whose names end in the given suffix, in any letter case.
func (t *Tree) ListEnding(dir, ending string) []Entry {
	entries := t.listAndRecordRequest(dir, func(l *folderListing) { l.askedEndings = append(l.askedEndings, ending) })
	return filterEntries(entries, func(e Entry) bool { return e.hasNameSuffix(ending) })
}

func (t *Tree) listFolders(dir string) []Entry {
	entries := t.listAndRecordRequest(dir, func(l *folderListing) { l.askedFolders = true })
	return filterEntries(entries, func(e Entry) bool { return e.Type.IsDir() })
}

// Lookup finds the entry of a folder that has exactly the given name, including its letter case. The folder's path must
// have no symbolic links.
func (t *Tree) Lookup(dir, name string) (Entry, bool) {
	entries := t.listAndRecordRequest(dir, func(l *folderListing) {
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

// HoldsAny reports whether a folder has an entry with any of the given names. The folder's path must have no symbolic links.
func (t *Tree) HoldsAny(dir string, names []string) bool {
	entries := t.listAndRecordRequest(dir, func(l *folderListing) { l.askedNames = append(l.askedNames, names...) })
	return slices.ContainsFunc(entries, func(e Entry) bool { return slices.Contains(names, e.Name) })
}

// listAndRecordRequest returns a folder's entries. It calls note, which records the entries that the caller depends on.
func (t *Tree) listAndRecordRequest(dir string, note func(*folderListing)) []Entry {
	l := t.cachedFolderListing(dir)
	t.mu.Lock()
	defer t.mu.Unlock()
	note(l)
	return l.entries
}

func (t *Tree) cachedFolderListing(dir string) *folderListing {
	t.mu.Lock()
	l := t.trace.folders[dir]
	t.mu.Unlock()
	if l != nil {
		return l
	}
	if old := t.earlier.Trace.folders[dir]; old != nil && old.failure == "" && !t.earlier.Touched[dir] {
		l = &folderListing{path: old.path, stamp: old.stamp, entries: old.entries}
	} else {
		l = t.listWithOverlay(dir)
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.trace.folders[dir] == nil { // another goroutine may have been first
		t.trace.folders[dir] = l
	}
	return t.trace.folders[dir]
}
