package site

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"sync"

	"github.com/skillatlas/skillatlas/index/disk"
)

// Outcome counts what Write did.
type Outcome struct {
	Written, Removed int
	// Size is the number of bytes in all files of the catalogue, whether or not they had to be written.
	Size int
	// Kept lists the files that the catalogue no longer has, but that someone has changed.
	Kept []string
}

// folder is the directory that a catalogue is written to. Its methods cannot reach a file outside it.
type folder struct {
	*os.Root
	// earlier lists the files that earlier runs wrote.
	earlier manifest
	// locked is nil if the folder is only being read.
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

// Own lists the files that earlier runs wrote to dir. Pass them as index.Options.Omit, so that a catalogue never indexes itself.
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

// Write writes a catalogue to dir. If a file that it did not write earlier is in the way, it changes nothing.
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
	present, err := f.checkExisting(files)
	if err != nil {
		return outcome, err
	}
	next, err := f.writeChanged(ctx, files, present, &outcome)
	if err != nil {
		return outcome, err
	}
	if err := f.removeStale(next, &outcome); err != nil {
		return outcome, err
	}
	return outcome, f.replace(manifestFile, next.bytes())
}

// checkExisting returns the hash of each file of the catalogue that is in the folder already.
// It fails if one would have to be replaced that no earlier run wrote, or that someone has changed since.
func (f folder) checkExisting(files Files) (present map[string]string, err error) {
	present = map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if !ownName.MatchString(name) {
			return nil, fmt.Errorf("a catalogue cannot hold a file named %q", name)
		}
		data, err := f.read(name)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return nil, fmt.Errorf("nothing was written: %w", err)
		}
		present[name] = digest(data)
		if slices.Contains(f.earlier[name], present[name]) || name == noJekyllFile {
			continue
		}
		wanted, err := files[name]()
		if err != nil {
			return nil, err
		}
		if !bytes.Equal(data, wanted) {
			return nil, fmt.Errorf("nothing was written: %s is not a file that skillatlas wrote, or was changed since. "+
				"Remove it, or name another folder", filepath.Join(f.Name(), name))
		}
	}
	return present, nil
}

// writeChanged makes each file, writes it if it differs from the one that is present, and returns the new manifest.
// It adds a file to the manifest on disk before writing it, so that the run after an interrupted one knows its own files.
func (f folder) writeChanged(ctx context.Context, files Files, present map[string]string, outcome *Outcome) (manifest, error) {
	if err := f.replace(manifestFile, f.earlier.bytes()); err != nil {
		return nil, err
	}
	entries, err := f.OpenFile(manifestFile, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return nil, err
	}
	next := manifest{}
	var writing sync.Mutex
	err = inParallel(ctx, slices.Sorted(maps.Keys(files)), func(_ int, name string) error {
		data, err := files[name]()
		if err != nil {
			return err
		}
		sum := digest(data)
		writing.Lock()
		defer writing.Unlock()
		outcome.Size += len(data)
		switch old, exists := present[name]; {
		case old == sum && f.earlier[name] != nil:
			next.add(name, sum)
			return nil
		case exists && !slices.Contains(f.earlier[name], old):
			return nil // Someone else's file does the same job. It stays out of the manifest, so no later run removes it.
		}
		next.add(name, sum)
		if _, err := entries.WriteString(manifestLine(name, sum)); err != nil {
			return err
		}
		outcome.Written++
		return f.replace(name, data)
	})
	return next, errors.Join(err, entries.Close())
}

// removeStale removes the files that an earlier run wrote and the catalogue no longer has, unless someone has changed them.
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
			// Remove the folders that are now empty. Remove fails at the first one that still holds something.
			for dir := path.Dir(name); dir != "." && f.Remove(dir) == nil; {
				dir = path.Dir(dir)
			}
		}
	}
	return nil
}

// read returns a file's content. It follows no symbolic link, not even one that stays in the folder.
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
