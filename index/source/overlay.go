package source

import (
	"io/fs"
	"path"
	"slices"
)

// Overlay lays changed files over those of a tree, so that a patch can be analysed before it is written.
type Overlay struct {
	files map[string]OverlayFile
	gone  map[string]bool
	// added holds the new entries of each folder. vacated holds the folders above what is gone, which go too if nothing is left in them.
	added   map[string]map[string]fs.FileMode
	vacated map[string]bool
}

// OverlayFile is a file, link or empty folder of an Overlay.
type OverlayFile struct {
	Mode fs.FileMode
	// Data is the content or the link's target.
	Data []byte
	// Unreadable is true for a file that moves here without having been read.
	Unreadable bool
}

// NewOverlay returns an overlay that removes some paths and then adds or replaces some files.
func NewOverlay(gone []string, files map[string]OverlayFile) *Overlay {
	o := &Overlay{files: files, gone: map[string]bool{}, added: map[string]map[string]fs.FileMode{}, vacated: map[string]bool{}}
	for _, name := range gone {
		o.gone[name] = true
		for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
			o.vacated[dir] = true
		}
	}
	for name, file := range files {
		for kind := file.Mode.Type(); name != "."; name, kind = path.Dir(name), fs.ModeDir {
			if o.added[path.Dir(name)] == nil {
				o.added[path.Dir(name)] = map[string]fs.FileMode{}
			}
			o.added[path.Dir(name)][path.Base(name)] = kind
		}
	}
	return o
}

func (o *Overlay) file(name string) (file OverlayFile, found bool) {
	if o != nil {
		file, found = o.files[name]
	}
	return file, found
}

// holds reports whether a path is one of the overlay's files, or a folder above one.
func (o *Overlay) holds(name string) bool {
	_, found := o.file(name)
	return found || o != nil && o.added[name] != nil
}

func (o *Overlay) removes(name string) bool { return o != nil && o.gone[name] && !o.holds(name) }

func (t *Tree) listWithOverlay(dir string) *folderListing {
	l, o := t.listFolderUncached(dir), t.visibility.Overlay
	if o == nil {
		return l
	}
	l.entries = slices.DeleteFunc(l.entries, func(e Entry) bool {
		name := Join(dir, e.Name)
		return o.gone[name] || o.holds(name) || o.vacated[name] && len(t.cachedFolderListing(name).entries) == 0
	})
	for name, kind := range o.added[dir] {
		l.entries = append(l.entries, Entry{name, kind})
	}
	if o.holds(dir) && l.stamp == (fileStamp{}) {
		l.failure = "" // The folder is new.
	}
	slices.SortFunc(l.entries, func(a, b Entry) int { return compareName(a, b.Name) })
	return l
}

// withFiles turns a list of the files below the overlay into one that has the overlay's files too.
func (o *Overlay) withFiles(names []string) []string {
	if o == nil {
		return names
	}
	names = slices.DeleteFunc(names, func(name string) bool { return o.gone[name] || o.holds(name) })
	for name, file := range o.files {
		if file.Mode.IsRegular() {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}
