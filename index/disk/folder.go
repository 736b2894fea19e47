// Package disk writes files safely: whole or not at all, and by one writer at a time. A reader needs no lock, since it sees either the
// old file or the new one. The package also makes temporary folders, and removes those that a killed process left.
package disk

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
	"github.com/rogpeppe/go-internal/robustio"
)

// Draft is the temporary file that is written first and then renamed. Its name is fixed, so the next writer removes one that a killed
// process left.
const Draft = ".skillatlas-draft"

const (
	longestWait = 2 * time.Minute
	retryEvery  = 5 * time.Millisecond
)

// Folder is a folder that this process has locked in order to write files there.
type Folder struct {
	dir  string
	lock *flock.Flock
	// durable makes each write wait until the data is on disk. That is too slow for files that can be made again.
	durable bool
}

// Lock locks a folder for writing, and waits while another skillatlas process holds the lock. It creates no lock file in the folder.
func Lock(ctx context.Context, dir string) (*Folder, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, longestWait, fmt.Errorf("another program has held it for %v", longestWait))
	defer cancel()
	lock := flock.New(dir, flock.SetFlag(os.O_RDONLY))
	locked, err := lock.TryLock()
	if err != nil {
		lock, err = lockFileInUserCache(dir)
	}
	if err == nil && !locked {
		_, err = lock.TryLockContext(ctx, retryEvery)
	}
	if err != nil {
		return nil, fmt.Errorf("the folder %s cannot be locked: %w", dir, cmp.Or(context.Cause(ctx), err))
	}
	return &Folder{dir: dir, lock: lock}, nil
}

// lockFileInUserCache returns a lock file in the user's cache, for systems on which a folder itself cannot be locked,
// such as Windows and NFS.
func lockFileInUserCache(dir string) (*flock.Flock, error) {
	dir, err := filepath.Abs(dir)
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	cache, noCache := os.UserCacheDir()
	if err := cmp.Or(err, noCache); err != nil {
		return nil, err
	}
	locks := filepath.Join(cache, "skillatlas", "locks")
	return flock.New(filepath.Join(locks, fmt.Sprintf("%x", sha256.Sum256([]byte(dir))))), os.MkdirAll(locks, 0o700)
}

// Unlock releases the folder for the next writer.
func (f *Folder) Unlock() { _ = f.lock.Unlock() }

// Replace atomically replaces a file in or below the folder with what fill writes. An existing file keeps its permissions, and a new
// one gets mode less the umask. A symbolic link is replaced, not followed, so its target never changes.
func (f *Folder) Replace(name string, mode fs.FileMode, fill func(io.Writer) error) error {
	file := filepath.Join(f.dir, name)
	old, err := os.Lstat(file)
	keepMode := err == nil && old.Mode().IsRegular()
	if keepMode {
		mode = old.Mode().Perm()
	}
	draft, err := f.createTempFile(mode)
	if err != nil {
		return err
	}
	if keepMode {
		_ = draft.Chmod(mode) // This undoes the umask. Some file systems have no modes.
	}
	if err = fill(draft); err == nil && f.durable {
		err = draft.Sync()
	}
	if err = cmp.Or(err, draft.Close()); err == nil {
		err = robustio.Rename(draft.Name(), file) // On Windows it waits for a reader to close the file.
	}
	if err != nil {
		_ = os.Remove(draft.Name())
	}
	return err
}

func (f *Folder) createTempFile(mode fs.FileMode) (*os.File, error) {
	draft := filepath.Join(f.dir, Draft)
	_ = os.Remove(draft) // O_EXCL reports one that stays.

	return os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
}

// Bytes returns a function for Replace that writes some bytes.
func Bytes(data []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}
}
