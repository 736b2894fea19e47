// Package disk makes temporary folders, and removes those that a killed process left.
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
	// lockFile is held for as long as the owner lives.
	lockFile = "lock"
	// content is made once the lock is held, so that a folder is never swept before it is claimed.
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
	_, _ = lock.TryLock() // where there are no locks, Sweep gets none either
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
