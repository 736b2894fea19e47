package search

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

func mustFindCluster(t *testing.T, x *Index, items []*model.Item) {
	t.Helper()
	if got := ids(find(t, x, items, parsed(t, "kubernetes"))); !slices.Equal(got, []string{"cluster-deploy"}) {
		t.Errorf("found %v", got)
	}
}

func TestOnlyChangesAreIndexed(t *testing.T) {
	dir, items := t.TempDir(), library()
	closeIndex(t, synced(t, dir, items))

	twin := *items[0]
	twin.ID = "twin"
	items = append(library(), &twin)
	items[2].Body = "Edited."
	x, err := Open(dir)
	testenv.Must(t, err)
	defer closeIndex(t, x)
	if indexed := syncCount(t, x, items); indexed != 1 {
		t.Errorf("indexed %d contents after one edit and one copy, want 1", indexed)
	}
	if got := ids(find(t, x, items, parsed(t, "viridis"))); !slices.Equal(got, []string{"charts", "twin"}) {
		t.Errorf("found %v", got)
	}
}

func TestSyncFollowsChangesThatNeedNoIndexing(t *testing.T) {
	first, second := skill("charts", "Draw charts.", ""), skill("charts", "Draw charts.", "")
	second.ID = "copy"
	x, lookup := synced(t, "", []*model.Item{first}), []*model.Item{first, second}
	for _, items := range [][]*model.Item{{first}, {first, second}, {second}, {first}, nil} {
		var want []string
		for _, it := range items {
			want = append(want, it.ID)
		}
		if indexed, got := syncCount(t, x, items), ids(find(t, x, lookup, parsed(t, "draw"))); indexed != 0 || !slices.Equal(got, want) {
			t.Errorf("indexed %d and found %v, want 0 and %v", indexed, got, want)
		}
	}
}

func TestRankingIgnoresHistory(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	pool := append(generated(40), library()...)
	edited := synced(t, "", nil)
	for range 25 {
		dice.Shuffle(len(pool), func(i, j int) { pool[i], pool[j] = pool[j], pool[i] })
		syncCount(t, edited, pool[:dice.IntN(len(pool))])
	}
	items := append(generated(20), library()[3:]...)
	syncCount(t, edited, items)
	fresh := synced(t, "", items)
	for _, input := range []string{"review the code", "kuberentes", "ba", "virid", "second opinoin", items[0].Description} {
		if got, want := find(t, edited, items, parsed(t, input)), find(t, fresh, items, parsed(t, input)); !slices.Equal(got, want) {
			t.Errorf("%q: after edits %v, fresh %v", input, got, want)
		}
	}
}

func TestBodyPostingsFollowTheirDocuments(t *testing.T) {
	walrus, seal := skill("walrus", "Feeds.", "Bring herring."), skill("seal", "Feeds.", "Bring mackerel.")
	dir := t.TempDir()
	x := synced(t, dir, []*model.Item{walrus, seal})
	check := func(items []*model.Item, want string) {
		t.Helper()
		syncCount(t, x, items)
		// The second word is unfinished, so it needs the dictionary.
		found := slices.Concat(ids(find(t, x, items, parsed(t, "herring"))), ids(find(t, x, items, parsed(t, "macke"))))
		if got := strings.Join(found, " "); got != want {
			t.Errorf("found %q, want %q", got, want)
		}
	}
	check([]*model.Item{seal}, seal.ID)
	check([]*model.Item{walrus, seal}, walrus.ID+" "+seal.ID)
	if list, _ := x.view.postings(t.Context(), "bring"); len(list) != 2 {
		t.Errorf("a text that came back gives %d postings, want 2", len(list))
	}
	closeIndex(t, x)
	x = synced(t, dir, []*model.Item{walrus, seal})
	for i := range 10 {
		check([]*model.Item{walrus, skill("seal", "Feeds.", fmt.Sprint("Bring bucket", i))}, walrus.ID)
	}
	// There are two items, the postings of three batches that hold them, and those that the last edit made needless.
	if stored, _ := x.view.reader.Documents(); len(stored) > 6 {
		t.Errorf("the store has kept %d documents", len(stored))
	}
}

func TestDamagedCacheIsRebuilt(t *testing.T) {
	halve := func(data []byte) []byte { return data[:len(data)/2] }
	for name, damage := range map[string]struct {
		files string
		apply func([]byte) []byte
	}{
		"truncated segment": {"*/*.zap", halve},
		"truncated root":    {"*/root.bolt", halve},
		"flipped bit":       {"*/*.zap", func(data []byte) []byte { data[len(data)/2] ^= 1; return data }},
		"never closed":      {"checksum", func([]byte) []byte { return nil }},
		"other format":      {"checksum", func(data []byte) []byte { return append([]byte("0"), data...) }},
	} {
		t.Run(name, func(t *testing.T) {
			dir, items := t.TempDir(), library()
			closeIndex(t, synced(t, dir, items))
			files, err := filepath.Glob(filepath.Join(dir, damage.files))
			testenv.Must(t, err)
			data, err := os.ReadFile(files[0])
			testenv.Must(t, err)
			testenv.Must(t, os.WriteFile(files[0], damage.apply(data), 0o600))

			for _, want := range []int{len(items), 0} {
				x, err := Open(dir)
				testenv.Must(t, err)
				if indexed := syncCount(t, x, items); indexed != want {
					t.Errorf("indexed %d contents, want %d", indexed, want)
				}
				mustFindCluster(t, x, items)
				closeIndex(t, x)
			}
		})
	}
}

func TestLockedCacheGivesPrivateIndex(t *testing.T) {
	dir, temporary, items := t.TempDir(), t.TempDir(), library()
	t.Setenv("TMPDIR", temporary)
	first, second := synced(t, dir, items), synced(t, dir, items[3:])
	mustFindCluster(t, second, items)
	closeIndex(t, second)
	mustFindCluster(t, first, items)
	if left, _ := os.ReadDir(temporary); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}

func TestNowhereToWrite(t *testing.T) {
	file, items := filepath.Join(t.TempDir(), "file"), library()
	testenv.Must(t, os.WriteFile(file, nil, 0o600))
	t.Setenv("TMPDIR", file)
	mustFindCluster(t, synced(t, filepath.Join(file, "cache"), items), items)
}

func TestCacheDeletedWhileOpen(t *testing.T) {
	dir, items := filepath.Join(t.TempDir(), "cache"), library()
	x := synced(t, dir, items[:3])
	if err := os.RemoveAll(dir); err != nil {
		t.Skip("this system does not delete open files")
	}
	successor := synced(t, dir, items)
	syncCount(t, x, items)
	mustFindCluster(t, x, items)
	mustFindCluster(t, successor, items)
}

func TestCancelledSyncKeepsEarlierItems(t *testing.T) {
	items := library()
	x := synced(t, "", items)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := x.Sync(ctx, generated(5), nil); !errors.Is(err, context.Canceled) {
		t.Errorf("error %v", err)
	}
	mustFindCluster(t, x, items)
}

func TestStagedItemsAreFoundOnlyAfterCommit(t *testing.T) {
	items := library()
	x := synced(t, "", items)
	for _, staged := range [][]*model.Item{generated(2), generated(3)} {
		testenv.Must(t, x.Stage(t.Context(), staged, nil))
		mustFindCluster(t, x, items)
	}
	testenv.Must(t, x.Commit())
	if got := ids(find(t, x, items, parsed(t, "kubernetes"))); len(got) > 0 {
		t.Errorf("found %v after its removal", got)
	}
}

func TestSearchDuringSync(t *testing.T) {
	items := library()
	x := synced(t, "", items)
	var searches sync.WaitGroup
	done := make(chan struct{})
	searches.Go(func() {
		for {
			select {
			case <-done:
				return
			default:
				mustFindCluster(t, x, items)
			}
		}
	})
	defer searches.Wait()
	defer close(done)
	for count := range 15 {
		syncCount(t, x, append(generated(count), items...))
	}
}

// generated makes skills of about 6 KB from made-up words, a few of them common.
func generated(count int) (items []*model.Item) {
	zipf := rand.NewZipf(rand.New(rand.NewPCG(3, 4)), 1.2, 8, 50_000)
	prose := func(words int) string {
		var s strings.Builder
		for range words {
			for n := zipf.Uint64() + 50; n > 0; n /= 50 {
				s.Write([]byte{"bdfgklmnpr"[n%10], "aeiou"[n/10%5]})
			}
			s.WriteByte(' ')
		}
		return s.String()
	}
	for n := range count {
		items = append(items, skill(fmt.Sprint("job-", n), prose(25), prose(1100)))
	}
	return items
}
