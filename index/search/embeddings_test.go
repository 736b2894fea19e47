package search

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index/embedding"
	"github.com/skillatlas/skillatlas/index/model"
)

// topics stands in for a model. Each topic is an axis, and a text with none lies on a last axis for its length.
type topics [][]string

func (all topics) Encode(text string) []float32 {
	const fallback = 64
	vector := make([]float32, len(all)+fallback)
	var found []int
	for axis, words := range all {
		if slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) }) {
			found = append(found, axis)
		}
	}
	if found == nil {
		found = []int{len(all) + len(text)%fallback}
	}
	for _, axis := range found {
		vector[axis] = float32(1 / math.Sqrt(float64(len(found))))
	}
	return vector
}

func spaceFor(tb testing.TB, encoder topics, items []*model.Item) *embedding.Embeddings {
	tb.Helper()
	embeddings := embedding.New(encoder)
	if err := embeddings.Sync(tb.Context(), items); err != nil {
		tb.Fatal(err)
	}
	return embeddings
}

func fiveItems() []*model.Item {
	return []*model.Item{
		skill("painter", "Generate pictures.", "Choose a style."),
		skill("billing", "Prepare an invoice.", "Mention the artwork, the rate and the zugferd profile."),
		skill("artwork", "List what hangs in the hall.", "Walk around."),
		skill("backup", "Copy the disks every night.", "Keep seven copies."),
		skill("review", "Give a second opinion.", "Read it twice over."),
	}
}

func TestMeaningBesideWords(t *testing.T) {
	items := fiveItems()
	x := synced(t, "", items)
	embeddings := spaceFor(t, topics{{"pictures", "doodle"}, {"invoice"}, {"disks", "zugferd profile"}}, items)
	for input, want := range map[string][]string{
		"doodle":                {"painter"},
		"doodle at a fair rate": {"painter", "billing"},
		"zugferd profile":       {"billing", "backup"},
		`"doodle"`:              nil,
		"doodle -style":         nil,
		"zeppelin zeppelin zeppelin zeppelin zeppelin": nil,
	} {
		if got := ids(find(t, x, items, parsed(t, input).WithMeaning(embeddings))); !slices.Equal(got, want) {
			t.Errorf("%s finds %v, want %v", input, got, want)
		}
	}
	if hit := find(t, x, items, parsed(t, "doodle").WithMeaning(embeddings))[0]; !hit.ByMeaning || !hit.Strong {
		t.Errorf("a text of the same meaning gives %+v", hit)
	}
	if hit := find(t, x, items, parsed(t, "pictures").WithMeaning(embeddings))[0]; hit.ByMeaning {
		t.Errorf("a shared word gives %+v", hit)
	}
}

func TestANameOutranksMeaning(t *testing.T) {
	items := fiveItems()
	embeddings := spaceFor(t, topics{{"pictures", "artwork"}, {"hall"}}, items)
	if got := ids(find(t, synced(t, "", items), items, parsed(t, "artwork").WithMeaning(embeddings))); got[0] != "artwork" {
		t.Error(got)
	}
}

func TestOnlyAMultilingualModelReadsChinese(t *testing.T) {
	items := fiveItems()
	for want, encoder := range []topics{{{"pictures", "涂鸦"}}, {{"pictures", "涂鸦"}, {"weather", "天气"}}} {
		if hits := Scan(items, parsed(t, "涂鸦").WithMeaning(spaceFor(t, encoder, items))).Hits; len(hits) != want {
			t.Errorf("%v finds %v", encoder, hits)
		}
	}
}

func TestAnItemWithoutVectorsIsJudgedByWords(t *testing.T) {
	items := fiveItems()
	x, q := synced(t, "", items), parsed(t, "prepare an invoice")
	if got, want := find(t, x, items, q.WithMeaning(spaceFor(t, nil, nil))), find(t, x, items, q); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestMeaningListsOnlyTheNearest(t *testing.T) {
	items := generated(60)
	for i := range 2 * maxNearest {
		items = append(items, skill(fmt.Sprint("painter-", i), "Generate pictures.", ""))
	}
	embeddings := spaceFor(t, topics{{"pictures", "doodle"}}, items)
	if hits := Scan(items, parsed(t, "doodle").WithMeaning(embeddings)).Hits; len(hits) != maxNearest {
		t.Errorf("%d hits", len(hits))
	}
}

func TestManyRareTermsOutrankMeaning(t *testing.T) {
	const terms = "zugferd xrechnung peppol leitweg edifact datev elster skonto mahnung iban sepa ubl"
	items := append(generated(60), skill("billing", terms, terms), skill("painter", "Generate pictures.", ""))
	embeddings := spaceFor(t, topics{{"pictures", "doodle"}}, items)
	if got := ids(Scan(items, parsed(t, "doodle "+terms).WithMeaning(embeddings)).Hits); got[0] != "billing" {
		t.Error(got)
	}
}
