// Package disk is the one way to write a file: whole or not at all, by one writer at a time.
// A reader needs no lock, since it meets either the old file or the new one.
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

// Draft takes each file's bytes first. It has one name, so the next writer removes one that a killed process left.
const Draft = ".skillatlas-draft"

const (
	longestWait = 2 * time.Minute
	retryEvery  = 5 * time.Millisecond
)

// Folder is the right to write in a folder.
type Folder struct {
	dir  string
	lock *flock.Flock
	// durable waits for the disk, which is too slow for files that can be made again.
	durable bool
}

// Lock waits until no other skillatlas writes in a folder. It puts no file there.
func Lock(ctx context.Context, dir string) (*Folder, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, longestWait, fmt.Errorf("another program has held it for %v", longestWait))
	defer cancel()
	lock := flock.New(dir, flock.SetFlag(os.O_RDONLY))
	locked, err := lock.TryLock()
	if err != nil {
		lock, err = lockInCache(dir)
	}
	if err == nil && !locked {
		_, err = lock.TryLockContext(ctx, retryEvery)
	}
	if err != nil {
		return nil, fmt.Errorf("the folder %s cannot be locked: %w", dir, cmp.Or(context.Cause(ctx), err))
	}
	return &Folder{dir: dir, lock: lock}, nil
}

// lockInCache stands in where a folder itself takes no lock, as on Windows and NFS.
func lockInCache(dir string) (*flock.Flock, error) {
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

// Unlock lets the next writer in.
func (f *Folder) Unlock() { _ = f.lock.Unlock() }

// Replace gives a file in or below the folder what fill writes. A file keeps its mode, and a new one gets mode less the umask.
// It never writes into a file that exists, so nothing changes at the other end of a link.
func (f *Folder) Replace(name string, mode fs.FileMode, fill func(io.Writer) error) error {
	file := filepath.Join(f.dir, name)
	old, err := os.Lstat(file)
	keepMode := err == nil && old.Mode().IsRegular()
	if keepMode {
		mode = old.Mode().Perm()
	}
	draft, err := f.newDraft(mode)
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

func (f *Folder) newDraft(mode fs.FileMode) (*os.File, error) {
	draft := filepath.Join(f.dir, Draft)
	_ = os.Remove(draft) // O_EXCL reports one that stays.

	return os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode) //nolint:gosec // The caller names the folder.
}

// Bytes is the fill for content that is at hand.
func Bytes(data []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}
}
