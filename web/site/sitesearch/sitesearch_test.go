package sitesearch

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/testenv"
	"github.com/skillatlas/skillatlas/internal/testenv/indextest"
)

func TestTheSameItemsGiveTheSameBytes(t *testing.T) {
	var items []*model.Item
	for n := range 500 {
		items = append(items, &model.Item{
			ID: fmt.Sprint(n), Kind: model.Skill, Name: fmt.Sprint("tidy-", n%7), Description: fmt.Sprint("Tidies shelf", n), Body: fmt.Sprint("步骤 box", n),
		})
	}
	page := func(it *model.Item) string { return it.ID + ".html" }
	noCopies := func(string) *model.Family { return nil }
	first := Files(items, noCopies, page)
	if items[1].ID != "1" {
		t.Error("the caller's items were reordered")
	}
	slices.Reverse(items)
	if !maps.EqualFunc(first, Files(items, noCopies, page), bytes.Equal) {
		t.Error("the files differ")
	}
	for name, data := range first {
		if len(data) == 0 {
			t.Errorf("%s is empty", name)
		}
	}
}

func TestCopiesAreFoldedAndADistinctNamesakeIsNot(t *testing.T) {
	const sweeping = "Sweep the floor, dust the shelves and air the room."
	s := indextest.Snapshot(t, testenv.Skill("tidy", "Tidies.", sweeping), testenv.Skill("tidy", "Cleans.", sweeping),
		testenv.Skill("tidy", "Tidies.", "Sort the imports, then run the formatter on each package."))
	if got, want := offsetsToFirstCopy(s.Items, s.CopiesOf), []int{0, 1, 0}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestKeysAreInJavaScriptsOrder(t *testing.T) {
	// JavaScript sorts by UTF-16 code units. Sorted by UTF-8 bytes, the second key would come first.
	entries := tableEntries(map[string]int{"𠮷": 1, "\ufa0e": 1})
	if got := (filesByPath{}).addShardedTable("terms", entries).Starts; !slices.Equal(got, []string{"𠮷"}) {
		t.Errorf("the parts start at %q", got)
	}
}
