package disk

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
)

const (
	prefix = "skillatlas-scratch-"
	// lockFile stays locked for as long as the process that owns the folder runs.
	lockFile = "lock"
	// content is the subfolder that callers use. It is made only after the lock is taken, so that SweepTemp never removes a folder
	// that is still being set up.
	content = "files"
)

// TempFolder makes an empty folder that only this user can read.
func TempFolder() (dir string, remove func() error, err error) {
	SweepTemp()
	home, err := os.MkdirTemp("", prefix)
	if err != nil {
		return "", nil, err
	}
	lock := flock.New(filepath.Join(home, lockFile))
	_, _ = lock.TryLock() // If the file system has no locks, SweepTemp cannot lock the folder either, and leaves it.
	dir, remove = filepath.Join(home, content), func() error { return errors.Join(lock.Unlock(), os.RemoveAll(home)) }
	if err := os.Mkdir(dir, 0o700); err != nil {
		return "", nil, errors.Join(err, remove())
	}
	return dir, remove, nil
}

// SweepTemp removes the folders whose process has gone.
func SweepTemp() {
	entries, _ := os.ReadDir(os.TempDir())
	for _, entry := range entries {
		if !entry.IsDir() || !strings.HasPrefix(entry.Name(), prefix) {
			continue
		}
		home := filepath.Join(os.TempDir(), entry.Name())
		_, unclaimed := os.Lstat(filepath.Join(home, content))
		lock := flock.New(filepath.Join(home, lockFile), flock.SetFlag(os.O_RDONLY))
		if info, err := os.Lstat(lock.Path()); unclaimed != nil || err != nil || !info.Mode().IsRegular() {
			continue
		}
		if abandoned, _ := lock.TryLock(); abandoned {
			_ = lock.Unlock()
			_ = os.RemoveAll(home)
		}
	}
}
