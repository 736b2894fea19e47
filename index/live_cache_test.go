package index

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/reading"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

func TestAPanicInASnapshotBecomesANotice(t *testing.T) {
	live := &Live{snapshot: newSnapshot(nil, nil), changed: make(chan struct{})}
	broken := reading.Origin{}.Unread()
	broken.Catalog.Items = []*model.Item{nil}
	newPublisher(live, Options{}, new(verdictFile)).publishSnapshot(t.Context(), []*reading.Repo{broken})
	if _, progress, _ := live.State(); !strings.Contains(progress.Notice, "shows the state before it") {
		t.Errorf("the notice is %q", progress.Notice)
	}
}

func TestWhatHasLongBeenIdleIsPruned(t *testing.T) {
	cache := testenv.Repo(t, "-- search/idle/lock --\n-- git/idle/lock --\n-- git/recent/lock --\n-- readings/idle/reading --\n")
	options, origin := Options{CacheDir: cache}, reading.Origin{}
	inUse := "readings/" + filepath.Base(filepath.Dir(repoCacheFile(options, origin)))
	if err := os.Mkdir(filepath.Join(cache, inUse), 0o700); err != nil {
		t.Fatal(err)
	}
	for _, dir := range []string{"search/idle", "git/idle", "readings/idle", inUse} {
		if err := os.Chtimes(filepath.Join(cache, dir), time.Time{}, time.Now().Add(-maxIdleTime-time.Hour)); err != nil {
			t.Fatal(err)
		}
	}
	pruneCache(options, []reading.Origin{origin})
	if left, _ := fs.Glob(os.DirFS(cache), "*/*"); !slices.Equal(left, []string{"git/recent", inUse}) {
		t.Errorf("left: %v", left)
	}
}
