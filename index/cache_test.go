package index_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/disk"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

// indexOnce searches with a cache, and returns how many documents it had to index.
func indexOnce(t *testing.T, options index.Options, query, want string) int {
	t.Helper()
	w := startFollowing(t, options)
	_, err := w.Wait(t.Context())
	testenv.Must(t, err)
	w.finds(query, want)
	_, progress, _ := w.State()
	testenv.Must(t, w.Close())
	return progress.Total
}

func TestARestartIndexesOnlyWhatChanged(t *testing.T) {
	options := index.Options{Sources: testenv.Repos(t, testenv.TimeSkill+testenv.Invoices), CacheDir: t.TempDir()}
	testenv.Equal(t, "cold", indexOnce(t, options, "billing", "invoices"), 2)
	testenv.Equal(t, "warm", indexOnce(t, options, "billing", "invoices"), 0)
	testenv.Must(t, disk.ExtractTxtar(options.Sources[0], testenv.Skill("invoices", "Exports.", "Feed the walrus.")))
	testenv.Equal(t, "stale", indexOnce(t, options, "walrus", "invoices"), 1)
	testenv.Equal(t, "warm again", indexOnce(t, options, "billing", ""), 0)
}

func TestABadCacheCostsARebuild(t *testing.T) {
	for name, spoil := range map[string]func(t *testing.T, options index.Options){
		"truncated": func(t *testing.T, options index.Options) {
			testenv.Must(t, filepath.Walk(options.CacheDir, func(path string, info fs.FileInfo, err error) error {
				if err != nil || info.IsDir() || info.Name() == "seal" {
					return err
				}
				return os.Truncate(path, info.Size()/2)
			}))
		},
		"unwritable": func(t *testing.T, options index.Options) {
			testenv.Must(t, os.RemoveAll(options.CacheDir))
			testenv.Must(t, os.WriteFile(options.CacheDir, nil, 0o400))
		},
		"in use": func(t *testing.T, options index.Options) { startFollowing(t, options).finds("billing", "invoices") },
	} {
		t.Run(name, func(t *testing.T) {
			options := index.Options{Sources: testenv.Repos(t, testenv.TimeSkill+testenv.Invoices), CacheDir: t.TempDir()}
			indexOnce(t, options, "billing", "invoices")
			spoil(t, options)
			testenv.Equal(t, "documents indexed", indexOnce(t, options, "billing", "invoices"), 2)
		})
	}
}

func TestTheCacheCanBeDeletedUnderARunningServer(t *testing.T) {
	options := index.Options{Sources: testenv.Repos(t, testenv.Invoices), CacheDir: filepath.Join(t.TempDir(), "cache")}
	w := startFollowing(t, options)
	w.finds("billing", "invoices")
	_ = os.RemoveAll(options.CacheDir) // Windows keeps open files
	testenv.Must(t, disk.ExtractTxtar(options.Sources[0], testenv.Skill("zoo", "Feeds.", "Feed the walrus.")))
	w.finds("walrus", "zoo")
	w.finds("billing", "invoices")
}
