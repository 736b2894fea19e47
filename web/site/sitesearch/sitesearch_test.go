package sitesearch

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/skillatlas/skillatlas/index/model"
)

func TestTheSameItemsGiveTheSameBytes(t *testing.T) {
	var items []*model.Item
	for n := range 500 {
		items = append(items, &model.Item{
			ID: fmt.Sprint(n), Kind: model.Skill, Name: fmt.Sprint("tidy-", n%7), Description: fmt.Sprint("Tidies shelf", n), Body: fmt.Sprint("步骤 box", n),
		})
	}
	page := func(it *model.Item) string { return it.ID + ".html" }
	first := Files(items, page)
	if items[1].ID != "1" {
		t.Error("the caller's items were reordered")
	}
	slices.Reverse(items)
	if !maps.EqualFunc(first, Files(items, page), bytes.Equal) {
		t.Error("the files differ")
	}
	for name, data := range first {
		if len(data) == 0 {
			t.Errorf("%s is empty", name)
		}
	}
}

func TestWhatCountsAsACopy(t *testing.T) {
	items := []*model.Item{
		{Kind: model.Skill, Name: "tidy", Description: "Tidies.", Body: "Sweep.\n\nDust.\nAir."},
		{Kind: model.Skill, Name: "kit:tidy", Description: "Tidies.", Body: "Mop."},
		{Kind: model.Skill, Name: "tidy", Description: "Cleans.", Body: "Sweep.\nDust.\nPolish."},
		{Kind: model.Skill, Name: "tidy", Description: "Formats code.", Body: "Run it.\n\nDust."},
		{Kind: model.Agent, Name: "tidy", Description: "Tidies.", Body: "Sweep."},
		{Kind: model.Hook, Name: "Stop", Description: "Runs a command.", Handler: &model.Handler{Command: "a"}},
		{Kind: model.Hook, Name: "Stop", Description: "Runs a command.", Handler: &model.Handler{Command: "b"}},
	}
	if got, want := folds(items), []int{0, 1, 2, 0, 0, 0, 0}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestKeysAreInJavaScriptsOrder(t *testing.T) {
	// By bytes the second would come first.
	if got := (fileSet{}).addTable("terms", []entry{{"𠮷", 1}, {"\ufa0e", 1}}).Starts; !slices.Equal(got, []string{"𠮷"}) {
		t.Errorf("the parts start at %q", got)
	}
}
