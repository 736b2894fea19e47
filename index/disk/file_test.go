package disk_test

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"testing"

	"github.com/skillatlas/skillatlas/index/disk"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

func addX(old io.Reader) ([]byte, error) {
	data, err := io.ReadAll(old)
	return append(data, 'x'), err
}

func wantAlone(t *testing.T, file, want string) {
	t.Helper()
	data, _ := os.ReadFile(file)
	if entries, _ := os.ReadDir(filepath.Dir(file)); string(data) != want || len(entries) != 1 {
		t.Errorf("the file holds %q, want %q, in a folder with %v", data, want, entries)
	}
}

func TestAFailedWriteLeavesTheOldFileAndNoDraft(t *testing.T) {
	dir := testenv.Repo(t, "-- a/file --\nold\n-- a/"+disk.Draft+" --\nleft by a kill\n")
	full := errors.New("the disk is full")
	err := disk.WriteCache(filepath.Join(dir, "a/file"), func(w io.Writer) error { return errors.Join(disk.Bytes([]byte("ha"))(w), full) })
	if !errors.Is(err, full) {
		t.Errorf("got %v", err)
	}
	wantAlone(t, filepath.Join(dir, "a/file"), "old\n")
}

func TestUpdatesAtOnceLoseNothing(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	var writers sync.WaitGroup
	for range 8 {
		writers.Go(func() {
			if err := errors.Join(disk.CanUpdate(file), disk.Update(file, addX)); err != nil {
				t.Error(err)
			}
		})
	}
	writers.Wait()
	wantAlone(t, file, "xxxxxxxx")
}

func TestAWaitForTheLockCanBeStopped(t *testing.T) {
	dir := t.TempDir()
	held, err := disk.Lock(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	defer held.Unlock()
	stopped, stop := context.WithCancel(t.Context())
	stop()
	if _, err := disk.Lock(stopped, dir); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestALinkAndAModeAreKept(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no modes.")
	}
	dir := testenv.Repo(t, "-- a/file --\n-- link -> a/file --\n-- dangling -> a/new --\n")
	file := filepath.Join(dir, "a/file")
	if err := errors.Join(os.Chmod(file, 0o662), disk.Update(filepath.Join(dir, "link"), addX)); err != nil {
		t.Fatal(err)
	}
	if info, _ := os.Stat(file); info.Mode() != 0o662 {
		t.Errorf("the mode is %v", info.Mode())
	}
	for _, name := range []string{"dangling", "a", "absent/file"} {
		if disk.CanUpdate(filepath.Join(dir, name)) == nil || disk.Update(filepath.Join(dir, name), addX) == nil {
			t.Errorf("%s was accepted", name)
		}
	}
	wantAlone(t, file, "x")
}
