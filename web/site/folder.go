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

// Outcome counts the files that Write wrote and removed.
type Outcome struct {
	Written, Removed int
	// Size is the number of bytes in all files of the catalogue, whether or not they had to be written.
	Size int
	// Kept lists the files that are no longer part of the static site, but were not deleted because someone has edited them.
	Kept []string
}

// outputFolder is the directory that a catalogue is written to. Its methods cannot reach a file outside it.
type outputFolder struct {
	*os.Root
	// earlier lists the files that earlier runs wrote.
	earlier fileHashManifest
	// locked holds the lock on the output folder. It is nil if the folder was opened only for reading.
	locked *disk.Folder
}

func openOutputFolder(dir string) (outputFolder, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return outputFolder{}, err
	}
	f, ours := outputFolder{Root: root}, true
	text, err := f.readRegularFile(manifestFile)
	if err == nil {
		f.earlier, ours = parseManifest(string(text))
	}
	if !ours || err != nil && !errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%s is not a list of files that this skillatlas can read", filepath.Join(dir, manifestFile))
		return outputFolder{}, errors.Join(err, root.Close())
	}
	return f, nil
}

// Own lists the files that earlier runs wrote to dir. Pass the list as index.Options.Omit, so that the generated site is never indexed as a
// source.
func Own(dir string) ([]string, error) {
	f, err := openOutputFolder(dir)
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

// Write writes the static site to dir. It changes nothing if doing so would overwrite a file that no earlier run wrote. A second run into
// the same folder waits for the first run to finish.
func Write(ctx context.Context, dir string, files Files) (outcome Outcome, err error) {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return outcome, err
	}
	locked, err := disk.Lock(ctx, dir)
	if err != nil {
		return outcome, err
	}
	defer locked.Unlock()
	f, err := openOutputFolder(dir)
	if err != nil {
		return outcome, err
	}
	f.locked = locked
	defer func() { err = errors.Join(err, f.Close()) }()
	present, err := f.checkExistingFiles(files)
	if err != nil {
		return outcome, err
	}
	next, err := f.writeChangedFiles(ctx, files, present, &outcome)
	if err != nil {
		return outcome, err
	}
	if err := f.removeStaleFiles(next, &outcome); err != nil {
		return outcome, err
	}
	return outcome, f.replaceFile(manifestFile, next.serialize())
}

// checkExistingFiles returns the hash of each of the site's files that already exists in the folder. It fails if a file that must be
// replaced was not written by an earlier run, or has been edited since.
func (f outputFolder) checkExistingFiles(files Files) (present map[string]string, err error) {
	present = map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if !ownName.MatchString(name) {
			return nil, fmt.Errorf("a catalogue cannot hold a file named %q", name)
		}
		data, err := f.readRegularFile(name)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return nil, fmt.Errorf("nothing was written: %w", err)
		}
		present[name] = contentHash(data)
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

// writeChangedFiles generates each file, writes the file if its content has changed, and returns the new manifest. Each file is recorded in
// the manifest on disk before being written, so that the next run recognises the files of an interrupted run.
func (f outputFolder) writeChangedFiles(
	ctx context.Context, files Files, present map[string]string, outcome *Outcome,
) (fileHashManifest, error) {
	if err := f.replaceFile(manifestFile, f.earlier.serialize()); err != nil {
		return nil, err
	}
	entries, err := f.OpenFile(manifestFile, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return nil, err
	}
	next := fileHashManifest{}
	var writing sync.Mutex
	err = forEachInParallel(ctx, slices.Sorted(maps.Keys(files)), func(_ int, name string) error {
		data, err := files[name]()
		if err != nil {
			return err
		}
		sum := contentHash(data)
		writing.Lock()
		defer writing.Unlock()
		outcome.Size += len(data)
		switch old, exists := present[name]; {
		case old == sum && f.earlier[name] != nil:
			next.addFileHash(name, sum)
			return nil
		case exists && !slices.Contains(f.earlier[name], old):
			return nil // Someone else's file does the same job. It stays out of the manifest, so no later run removes it.
		}
		next.addFileHash(name, sum)
		if _, err := entries.WriteString(manifestLine(name, sum)); err != nil {
			return err
		}
		outcome.Written++
		return f.replaceFile(name, data)
	})
	return next, errors.Join(err, entries.Close())
}

// removeStaleFiles removes the files that an earlier run wrote and the catalogue no longer has, unless someone has changed them.
func (f outputFolder) removeStaleFiles(next fileHashManifest, outcome *Outcome) error {
	for _, name := range slices.Sorted(maps.Keys(f.earlier)) {
		if next[name] != nil {
			continue
		}
		present, err := f.readRegularFile(name)
		switch {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil || !slices.Contains(f.earlier[name], contentHash(present)):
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

// readRegularFile returns a file's content. It follows no symbolic link, not even one that stays in the folder.
func (f outputFolder) readRegularFile(name string) ([]byte, error) {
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

func (f outputFolder) replaceFile(name string, data []byte) error {
	if err := f.MkdirAll(path.Dir(name), 0o755); err != nil {
		return err
	}
	return f.locked.Replace(name, 0o644, disk.Bytes(data))
}
