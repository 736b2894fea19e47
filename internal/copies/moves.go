package copies

import (
	"cmp"
	"path"
	"slices"

	"github.com/skillatlas/skillatlas/index/git"
)

// commitChanges indexes the changes of one commit, which may move thousands of items.
type commitChanges struct {
	// written holds the files that were added or changed, by path.
	written map[string]git.Change
	// deleted holds the path of the first deleted file with each content, and with each name.
	deleted map[fileTrait]string
}

// fileTrait is either the content or the name of a file. A skill's file never matches that of another kind.
type fileTrait struct {
	isFolderItem bool
	object, name string
}

func traitsOf(change git.Change) (content, name fileTrait) {
	inFolder := isFolderItem(change.Path)
	return fileTrait{isFolderItem: inFolder, object: change.Object}, fileTrait{isFolderItem: inFolder, name: nameOfFile(change.Path)}
}

// nameOfFile returns the name of a skill's folder, or of another item's file.
func nameOfFile(file string) string {
	if isFolderItem(file) {
		return path.Base(path.Dir(file))
	}
	return path.Base(file)
}

// changesAt returns the changes of the commit at a position, which the history remembers.
func changesAt(h *git.History, at int) commitChanges {
	type key int
	if known, found := h.Memo.Load(key(at)); found {
		return known.(commitChanges)
	}
	c := commitChanges{written: map[string]git.Change{}, deleted: map[fileTrait]string{}}
	for _, change := range slices.Backward(h.Entries[at].Changes) {
		if change.Deleted {
			content, name := traitsOf(change)
			c.deleted[content], c.deleted[name] = change.Path, change.Path
		} else {
			c.written[change.Path] = change
		}
	}
	h.Memo.Store(key(at), c)
	return c
}

// movedFrom returns the earlier path of a file that the commit added: that of a deleted file with the same content, or else the same name.
func (c commitChanges) movedFrom(file string) string {
	if !c.written[file].Added {
		return ""
	}
	content, name := traitsOf(c.written[file])
	return cmp.Or(c.deleted[content], c.deleted[name])
}
