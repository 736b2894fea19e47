package patch

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"

	"github.com/skillatlas/skillatlas/index/disk"
	"github.com/skillatlas/skillatlas/index/source"
)

// staging is the folder that holds the new files until all are ready, and the old ones until all are replaced.
const staging = ".skillatlas-patch"

var errChanged = errors.New("it has changed since it was read")

// writer applies a patch in steps that can each be undone.
type writer struct {
	root   *os.Root
	folder *disk.Folder
	undo   []func() error
}

// Write applies the patch to the repository in dir, wholly or not at all. It refuses a file that has changed since it was read, and
// never writes through a link.
func (p *Patch) Write(dir string) error {
	if p.Empty() {
		return nil
	}
	folder, err := disk.Lock(context.Background(), dir)
	if err != nil {
		return err
	}
	defer folder.Unlock()
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	if err := root.Mkdir(staging, 0o700); errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("nothing was written: an earlier run was cut short. "+
			"Take back the files that %s/paths.txt lists, and remove that folder", staging)
	} else if err != nil {
		return fmt.Errorf("nothing was written: %w", source.Cause(err))
	}
	w := &writer{root: root, folder: folder}
	if err = w.apply(p.changes); err != nil {
		var failures []error
		for _, undo := range slices.Backward(w.undo) {
			failures = append(failures, undo())
		}
		if failure := errors.Join(failures...); failure != nil {
			return fmt.Errorf("%w. Not all could be undone, and the old files are in %s: %w", err, staging, failure)
		}
		_ = root.RemoveAll(staging)
		return fmt.Errorf("nothing was written: %w", err)
	}
	for _, c := range p.changes {
		for dir := path.Dir(c.from); dir != "." && c.from != c.to && w.removeIfEmpty(dir); {
			dir = path.Dir(dir)
		}
	}
	return root.RemoveAll(staging)
}

func (w *writer) removeIfEmpty(dir string) bool {
	info, err := w.root.Lstat(dir)
	return err == nil && info.IsDir() && w.root.Remove(dir) == nil
}

// describeStaging prepares for a run that is killed: it lists where each old file belongs, and keeps private ones out of a commit.
func (w *writer) describeStaging(changes []change) error {
	var paths []byte
	for i, c := range changes {
		if c.from != "" {
			paths = fmt.Appendf(paths, "%d-old %q\n", i, c.from)
		}
	}
	return cmp.Or(w.folder.Replace(staging+"/.gitignore", 0o600, disk.Bytes([]byte("*\n"))),
		w.folder.Replace(staging+"/paths.txt", 0o600, disk.Bytes(paths)))
}

func (w *writer) apply(changes []change) error {
	if err := w.describeStaging(changes); err != nil {
		return source.Cause(err)
	}
	for _, step := range []func(c change, old, draft string) error{w.prepare, w.vacate, w.place} {
		for i, c := range changes {
			if err := step(c, fmt.Sprintf("%s/%d-old", staging, i), fmt.Sprintf("%s/%d-new", staging, i)); err != nil {
				return fmt.Errorf("%s cannot be changed: %w", c.name(), source.Cause(err))
			}
		}
	}
	return nil
}

// needsDraft reports whether a change gets a new file. Otherwise the old one moves.
func (c change) needsDraft() bool {
	return c.to != "" && (c.from == "" || c.isEdited() || c.executable != c.wasExecutable)
}

// prepare checks a file, and writes what will replace it. It changes nothing of the user's.
func (w *writer) prepare(c change, _, draft string) error {
	if err := cmp.Or(w.refuseLinksAbove(c.from), w.refuseLinksAbove(c.to)); err != nil {
		return err
	}
	if c.from == "" {
		return w.folder.Replace(draft, c.permissions(0o666), disk.Bytes(c.after()))
	}
	mode, err := w.modeIfUnchanged(c)
	switch {
	case err != nil || !c.needsDraft():
		return err
	case c.kind == fs.ModeSymlink:
		return w.root.Symlink(string(c.after()), draft)
	case mode&0o200 == 0 && c.isEdited():
		return errors.New("it is read-only")
	}
	if err := w.folder.Replace(draft, 0o600, disk.Bytes(c.after())); err != nil {
		return err
	}
	return w.root.Chmod(draft, c.permissions(mode))
}

func (w *writer) refuseLinksAbove(name string) error {
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		if info, err := w.root.Lstat(dir); err == nil && info.Mode().Type() == fs.ModeSymlink {
			return fmt.Errorf("%s is a link", dir)
		}
	}
	return nil
}

func (w *writer) modeIfUnchanged(c change) (fs.FileMode, error) {
	info, err := w.root.Lstat(c.from)
	if err != nil || info.Mode().Type() != c.kind || c.kind.IsRegular() && info.Mode()&0o111 != 0 != c.wasExecutable {
		return 0, errChanged
	}
	var now []byte
	switch {
	case c.unread:
	case c.kind == fs.ModeSymlink:
		var target string
		target, err = w.root.Readlink(c.from)
		now = []byte(target)
	case c.kind.IsDir():
		if entries, err := fs.ReadDir(w.root.FS(), c.from); err != nil || len(entries) > 0 {
			return 0, errChanged
		}
	default:
		now, err = w.root.ReadFile(c.from)
	}
	if err == nil && !bytes.Equal(now, c.before) {
		err = errChanged
	}
	return info.Mode(), err
}

// vacate takes away what moves or is deleted, so that another file can have its path.
func (w *writer) vacate(c change, old, _ string) error {
	if c.from == "" || c.from == c.to {
		return nil
	}
	return w.takeAway(c, old)
}

// takeAway moves a file into the staging folder. It checks the file again there, since someone may have saved it after prepare.
func (w *writer) takeAway(c change, old string) error {
	if err := w.rename(c.from, old); err != nil {
		return err
	}
	c.from = old
	_, err := w.modeIfUnchanged(c)
	return err
}

func (w *writer) place(c change, old, draft string) error {
	if c.to == "" {
		return nil
	}
	if c.from == c.to {
		if err := w.takeAway(c, old); err != nil {
			return err
		}
	}
	if _, err := w.root.Lstat(c.to); err == nil {
		return fmt.Errorf("%s exists", c.to)
	}
	if err := w.makeFolder(path.Dir(c.to), path.Dir(c.from)); err != nil {
		return err
	}
	if c.needsDraft() {
		return w.rename(draft, c.to)
	}
	return w.rename(old, c.to)
}

// makeFolder gives a new folder the mode of the one that its file comes from.
func (w *writer) makeFolder(dir, like string) error {
	if info, err := w.root.Lstat(dir); err == nil && info.IsDir() {
		return nil
	}
	if err := w.makeFolder(path.Dir(dir), path.Dir(like)); err != nil {
		return err
	}
	if err := w.root.Mkdir(dir, 0o777); err != nil {
		return err
	}
	w.undo = append(w.undo, func() error { return w.root.Remove(dir) })
	if info, err := w.root.Lstat(like); err == nil && like != "." {
		_ = w.root.Chmod(dir, info.Mode()) // Some file systems have no modes.
	}
	return nil
}

func (w *writer) rename(from, to string) error {
	if err := w.root.Rename(from, to); err != nil {
		return cmp.Or(errors.Unwrap(err), err)
	}
	w.undo = append(w.undo, func() error { return w.root.Rename(to, from) })
	return nil
}
