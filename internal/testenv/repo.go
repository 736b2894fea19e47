package testenv

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/skillatlas/skillatlas/index/disk"
)

// Repo extracts an archive into a new folder named "repo" and returns it.
func Repo(t testing.TB, archive string) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "repo")
	if err := os.Mkdir(dir, 0o750); err != nil {
		t.Fatal(err)
	}
	if err := disk.ExtractTxtar(dir, archive); err != nil {
		t.Fatal(err)
	}
	return dir
}
