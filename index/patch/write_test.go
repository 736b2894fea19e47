package patch

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/skillatlas/skillatlas/index/disk"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

// startWriting returns a writer for a folder that holds the file "a" and an empty staging folder.
func startWriting(t *testing.T) (w *writer, dir string) {
	dir = t.TempDir()
	testenv.Must(t, os.WriteFile(filepath.Join(dir, "a"), []byte("old"), 0o600))
	folder, err := disk.Lock(t.Context(), dir)
	testenv.Must(t, err)
	root, err := os.OpenRoot(dir)
	testenv.Must(t, err)
	t.Cleanup(func() { folder.Unlock(); _ = root.Close() })
	testenv.Must(t, root.Mkdir(staging, 0o700))
	return &writer{root: root, folder: folder}, dir
}

func TestAFileThatIsSavedDuringTheWriteIsRefused(t *testing.T) {
	for _, to := range []string{"a", "moved", ""} {
		w, dir := startWriting(t)
		c, old, draft := change{from: "a", to: to, before: []byte("old"), edits: []edit{{0, 3, "new"}}}, staging+"/old", staging+"/new"
		testenv.Must(t, w.prepare(c, old, draft))
		testenv.Must(t, os.WriteFile(filepath.Join(dir, "a"), []byte("mine"), 0o600))
		if err := errors.Join(w.vacate(c, old, draft), w.place(c, old, draft)); !errors.Is(err, errChanged) {
			t.Errorf("with the new path %q, got %v", to, err)
		}
	}
}

func TestAWriteThatIsCutShortSaysWhereEachFileBelongs(t *testing.T) {
	w, dir := startWriting(t)
	testenv.Must(t, w.apply([]change{{from: "a", before: []byte("old")}}))
	for name, want := range map[string]string{"0-old": "old", "paths.txt": "0-old \"a\"\n", ".gitignore": "*\n"} {
		data, _ := os.ReadFile(filepath.Join(dir, staging, name))
		testenv.Equal(t, name, string(data), want)
	}
}
