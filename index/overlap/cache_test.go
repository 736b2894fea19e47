package overlap

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/skillatlas/skillatlas/index/model"
)

// answers gathers an analysis's results, with some that need its entries.
func answers(a *Analysis, items []*model.Item) []any {
	score, level := a.Rescore(items[0], items[1])
	return []any{a.Overlaps, a.Families, a.Broad(a.Overlaps), a.Rivals(items[2], 20), score, level}
}

// editOne changes one item at random. As on a save, its repository's other items are new values.
func editOne(dice *rand.Rand, items []*model.Item) []*model.Item {
	at, other := dice.IntN(len(items)), items[dice.IntN(len(items))]
	edits := []func(*model.Item){
		func(it *model.Item) { it.Description = other.Description },
		func(it *model.Item) { it.Description += fmt.Sprint(" w", dice.IntN(20000)) },
		func(it *model.Item) { it.Description += " Not for " + other.Name + "." },
		func(it *model.Item) { it.Fields.WhenToUse = other.Description },
		func(it *model.Item) { it.Body += " " + other.Name },
		func(it *model.Item) { it.Body = other.Body },
		func(it *model.Item) { it.Kind, it.Description, it.Body = other.Kind, other.Description, other.Body },
		func(it *model.Item) { it.Name = other.Name },
		func(it *model.Item) { it.Kind = model.Command },
		func(it *model.Item) { it.Root = other.Root },
		func(it *model.Item) { it.Status = model.Shadowed },
		func(it *model.Item) { it.Source += "\n" },
		manual,
	}
	edited := slices.Clone(items)
	for i, it := range items {
		if it.Repo == items[at].Repo {
			edited[i] = withEdits(it, func(*model.Item) {})
		}
	}
	switch choice := dice.IntN(len(edits) + 2); choice {
	case len(edits):
		return slices.Delete(edited, at, at+1)
	case len(edits) + 1:
		return append(edited, skill(fmt.Sprint(items[at].Repo, "/f0/new-", dice.Int()), other.Description))
	default:
		edits[choice](edited[at])
		return edited
	}
}

func TestEditsAndRestartsGiveTheResultOfAFreshAnalysis(t *testing.T) {
	for _, repos := range []int{1, 3} {
		dice, dir := rand.New(rand.NewPCG(1, uint64(repos))), t.TempDir()
		cache, items := NewCache(dir), generate(1, 100, repos, 3)
		for round := range 48 {
			if round%4 == 0 {
				cache.Save()
				cache = NewCache(dir)
			}
			if round%8 != 0 {
				items = editOne(dice, items)
			}
			contexts, reversed := contextsOf(items), slices.Clone(items)
			slices.Reverse(reversed)
			got, want := Analyze(reversed, contexts, cache), Analyze(items, contexts, nil)
			if len(want.Overlaps) == 0 || !reflect.DeepEqual(answers(got, items), answers(want, items)) {
				t.Fatalf("%d repositories, round %d: the cache or the order changed the result", repos, round)
			}
		}
		if Analyze(nil, nil, cache); len(cache.repos) != 0 {
			t.Errorf("the cache still holds %d repositories", len(cache.repos))
		}
	}
}

func TestARareWordRedoesFewSearches(t *testing.T) {
	cache, items := NewCache(""), generate(1, 400, 1, 1)
	before := Analyze(items, nil, cache).repos[0].search
	items[0] = withEdits(items[0], func(it *model.Item) { it.Description += " zebra" })
	redone := 0
	for i, hits := range Analyze(items, nil, cache).repos[0].search.found {
		if len(hits) > 0 && (i >= len(before.found) || len(before.found[i]) == 0 || &hits[0] != &before.found[i][0]) {
			redone++
		}
	}
	if redone == 0 || redone > len(items)/4 {
		t.Errorf("%d of %d searches were redone", redone, len(items))
	}
}

func TestARestartUsesWhatWasSavedUnlessDamaged(t *testing.T) {
	dir, items := t.TempDir(), generate(1, 60, 2, 2)
	contexts := contextsOf(items)
	want := answers(Analyze(items, contexts, nil), items)
	start := func(wantSaved bool) {
		t.Helper()
		cache := NewCache(dir)
		a := Analyze(items, contexts, cache)
		if results, profiles := a.repos == nil, len(cache.loadProfiles()) > 0; results != wantSaved || profiles != wantSaved {
			t.Errorf("saved results: %t, saved profiles: %t, want %t", results, profiles, wantSaved)
		}
		if !reflect.DeepEqual(answers(a, items), want) {
			t.Error("the result differs from a fresh one")
		}
		cache.Save()
	}
	start(false)
	start(true)
	for _, name := range []string{resultsFile, profilesFile} {
		if err := os.Truncate(filepath.Join(dir, name), 100); err != nil {
			t.Fatal(err)
		}
	}
	start(false)
	start(true)

	for i := range contexts[0].Members {
		contexts[0].Members[i].Override = "off"
	}
	if got := Analyze(items, contexts, NewCache(dir)).Overlaps; reflect.DeepEqual(got, want[0]) {
		t.Error("the saved overlaps outlast a change of settings")
	}
}
