package site

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/skillatlas/skillatlas/index/disk"
)

// Outcome counts what Write did.
type Outcome struct {
	Written, Removed int
	// Kept lists the files that the catalogue no longer has, but that someone has changed.
	Kept []string
}

// folder is the place of a catalogue. Nothing outside it can be reached.
type folder struct {
	*os.Root
	earlier manifest
	// locked is set only for writing.
	locked *disk.Folder
}

func openFolder(dir string) (folder, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return folder{}, err
	}
	f, ours := folder{Root: root}, true
	text, err := f.read(manifestFile)
	if err == nil {
		f.earlier, ours = parseManifest(string(text))
	}
	if !ours || err != nil && !errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%s is not a list of files that this skillatlas can read", filepath.Join(dir, manifestFile))
		return folder{}, errors.Join(err, root.Close())
	}
	return f, nil
}

// Own lists the files that earlier runs wrote to dir, for index.Options.Omit.
func Own(dir string) ([]string, error) {
	f, err := openFolder(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()
	if dir, err = filepath.Abs(dir); err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	files := []string{filepath.Join(dir, manifestFile), filepath.Join(dir, disk.Draft)}
	for name := range f.earlier {
		files = append(files, filepath.Join(dir, filepath.FromSlash(name)))
	}
	return files, err
}

// Write makes dir hold a catalogue. If a file that is not its own is in the way, it changes nothing.
// A second run into the same folder waits for the first.
func Write(ctx context.Context, dir string, files Files) (outcome Outcome, err error) {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return outcome, err
	}
	locked, err := disk.Lock(ctx, dir)
	if err != nil {
		return outcome, err
	}
	defer locked.Unlock()
	f, err := openFolder(dir)
	if err != nil {
		return outcome, err
	}
	f.locked = locked
	defer func() { err = errors.Join(err, f.Close()) }()
	next, changed, err := f.survey(files)
	if err != nil {
		return outcome, err
	}
	// With both lists on disk, the run after an interrupted one still knows its own files.
	both := manifest{}
	maps.Copy(both, f.earlier)
	for name, sums := range next {
		both.add(name, sums[0])
	}
	if err := f.replace(manifestFile, both.bytes()); err != nil {
		return outcome, err
	}
	for _, name := range changed {
		if ctx.Err() != nil {
			return outcome, context.Cause(ctx)
		}
		if err := f.replace(name, files[name]); err != nil {
			return outcome, err
		}
		outcome.Written++
	}
	if err := f.removeStale(next, &outcome); err != nil {
		return outcome, err
	}
	return outcome, f.replace(manifestFile, next.bytes())
}

// survey lists the files that have to be written, and fails if one may not be.
func (f folder) survey(files Files) (next manifest, changed []string, err error) {
	next = manifest{}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if !ownName.MatchString(name) {
			return nil, nil, fmt.Errorf("a catalogue cannot hold a file named %q", name)
		}
		next.add(name, digest(files[name]))
		switch present, err := f.read(name); {
		case errors.Is(err, fs.ErrNotExist):
			changed = append(changed, name)
		case err != nil:
			return nil, nil, fmt.Errorf("nothing was written: %w", err)
		case digest(present) == next[name][0]:
			if f.earlier[name] == nil { // it says the same, and stays its author's
				delete(next, name)
			}
		case slices.Contains(f.earlier[name], digest(present)):
			changed = append(changed, name)
		case name == ".nojekyll": // any content will do
			delete(next, name)
		default:
			return nil, nil, fmt.Errorf("nothing was written: %s is not a file that skillatlas wrote, or was changed since. "+
				"Remove it, or name another folder", filepath.Join(f.Name(), name))
		}
	}
	return next, changed, nil
}

func (f folder) removeStale(next manifest, outcome *Outcome) error {
	for _, name := range slices.Sorted(maps.Keys(f.earlier)) {
		if next[name] != nil {
			continue
		}
		present, err := f.read(name)
		switch {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil || !slices.Contains(f.earlier[name], digest(present)):
			outcome.Kept = append(outcome.Kept, name)
		default:
			if err := f.Remove(name); err != nil {
				return err
			}
			outcome.Removed++
			// This fails, as it should, at the first folder that holds something else.
			for dir := path.Dir(name); dir != "." && f.Remove(dir) == nil; {
				dir = path.Dir(dir)
			}
		}
	}
	return nil
}

// read follows no link, not even one that stays in the folder.
func (f folder) read(name string) ([]byte, error) {
	for end := range len(name) + 1 {
		if end < len(name) && name[end] != '/' {
			continue
		}
		info, err := f.Lstat(name[:end])
		if err != nil {
			return nil, err
		}
		if end < len(name) && !info.IsDir() || end == len(name) && !info.Mode().IsRegular() {
			return nil, fmt.Errorf("%s is a link, or otherwise in the way. Remove it, or name another folder", filepath.Join(f.Name(), name[:end]))
		}
	}
	return f.ReadFile(name)
}

func (f folder) replace(name string, data []byte) error {
	if err := f.MkdirAll(path.Dir(name), 0o755); err != nil {
		return err
	}
	return f.locked.Replace(name, 0o644, disk.Bytes(data))
}
