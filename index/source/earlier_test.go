package source

import (
	"testing"
	"time"

	"github.com/skillatlas/skillatlas/index/cache"
	"github.com/skillatlas/skillatlas/index/disk"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

func TestAReadingReusesUnchangedFilesAndListings(t *testing.T) {
	dir := testenv.Repo(t, "-- a/file --\n-- b/file --\n")
	earlier := Earlier{Memo: new(cache.Memo), Touched: map[string]bool{"b": true}}
	read := func() (opened []string, entries [2]int) {
		time.Sleep(2 * ClockTick)
		tree, err := Reopen(dir, Visibility{}, earlier)
		if err != nil {
			t.Fatal(err)
		}
		defer tree.Close()
		for i, folder := range []string{"a", "b"} {
			entries[i] = len(tree.List(folder))
			Remember(tree, folder+"/file", 0, func() bool { opened = append(opened, folder); return true })
		}
		earlier.Trace = tree.Trace()
		return opened, entries
	}
	read()
	if err := disk.ExtractTxtar(dir, "-- a/new --\n-- b/new --\n-- b/file --\nedited\n"); err != nil {
		t.Fatal(err)
	}
	if opened, entries := read(); len(opened) != 1 || opened[0] != "b" || entries != [2]int{1, 2} {
		t.Errorf("opened %v, and listed %v", opened, entries)
	}
}
