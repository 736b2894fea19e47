package index

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/skillatlas/skillatlas/fixture"
)

// indexOnce searches with a cache, and returns how many documents it had to index.
func indexOnce(t *testing.T, options Options, query, want string) int {
	t.Helper()
	w := startFollowing(t, options)
	_, err := w.Wait(t.Context())
	must(t, err)
	w.finds(query, want)
	_, progress, _ := w.State()
	must(t, w.Close())
	return progress.Total
}

func TestARestartIndexesOnlyWhatChanged(t *testing.T) {
	options := Options{Sources: layOut(t, timeSkill+invoices), CacheDir: t.TempDir()}
	equal(t, "cold", indexOnce(t, options, "billing", "invoices"), 2)
	equal(t, "warm", indexOnce(t, options, "billing", "invoices"), 0)
	must(t, fixture.Extract(options.Sources[0], skillFile("invoices", "Exports.", "Feed the walrus.")))
	equal(t, "stale", indexOnce(t, options, "walrus", "invoices"), 1)
	equal(t, "warm again", indexOnce(t, options, "billing", ""), 0)
}

func TestABadCacheCostsARebuild(t *testing.T) {
	for name, spoil := range map[string]func(t *testing.T, options Options){
		"truncated": func(t *testing.T, options Options) {
			must(t, filepath.Walk(options.CacheDir, func(path string, info fs.FileInfo, err error) error {
				if err != nil || info.IsDir() || info.Name() == "seal" {
					return err
				}
				return os.Truncate(path, info.Size()/2)
			}))
		},
		"unwritable": func(t *testing.T, options Options) {
			must(t, os.RemoveAll(options.CacheDir))
			must(t, os.WriteFile(options.CacheDir, nil, 0o400))
		},
		"in use": func(t *testing.T, options Options) { startFollowing(t, options).finds("billing", "invoices") },
	} {
		t.Run(name, func(t *testing.T) {
			options := Options{Sources: layOut(t, timeSkill+invoices), CacheDir: t.TempDir()}
			indexOnce(t, options, "billing", "invoices")
			spoil(t, options)
			equal(t, "documents indexed", indexOnce(t, options, "billing", "invoices"), 2)
		})
	}
}

func TestTheCacheCanBeDeletedUnderARunningServer(t *testing.T) {
	options := Options{Sources: layOut(t, invoices), CacheDir: filepath.Join(t.TempDir(), "cache")}
	w := startFollowing(t, options)
	w.finds("billing", "invoices")
	_ = os.RemoveAll(options.CacheDir) // Windows keeps open files
	must(t, fixture.Extract(options.Sources[0], skillFile("zoo", "Feeds.", "Feed the walrus.")))
	w.finds("walrus", "zoo")
	w.finds("billing", "invoices")
}
