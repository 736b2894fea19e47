package embedding

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/skillatlas/skillatlas/index/model"
)

// recorder is an encoder that keeps the texts it is given.
type recorder struct {
	mu    sync.Mutex
	texts []string
}

func (r *recorder) Encode(text string) []float32 {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.texts = append(r.texts, text)
	return expected(text)
}

func expected(text string) Vector {
	k := hashText(text)
	return Vector{1, float32(k[0]), float32(k[1])}
}

func skills(from, to int) (items []*model.Item) {
	for i := from; i < to; i++ {
		items = append(items, &model.Item{
			ID: fmt.Sprint(i), Kind: model.Skill, Name: "skill", Description: fmt.Sprint("Does job ", i), Body: fmt.Sprint("Steps of ", i),
		})
	}
	return items
}

// start syncs as a new process would, checks every vector, and tells how many were made.
func start(t *testing.T, file string, items []*model.Item) int {
	t.Helper()
	encoder := &recorder{}
	embeddings := NewCached(encoder, file, 3)
	if err := embeddings.Sync(t.Context(), items); err != nil {
		t.Error(err)
	}
	for _, item := range items {
		for part, text := range Texts(item) {
			if got := embeddings.Of(item)[part]; text != "" && !slices.Equal(got, expected(text)) {
				t.Errorf("%q has the vector %v", text, got)
			}
		}
	}
	return len(encoder.texts)
}

func TestDescriptionsComeFirst(t *testing.T) {
	items, encoder := skills(0, 40), &recorder{}
	embeddings := New(encoder)
	var last Progress
	err := embeddings.SyncWith(t.Context(), items, 1, func(p Progress) {
		if last = p; p.Described != (embeddings.Of(items[39])[Listing] != nil) {
			t.Errorf("%+v is wrong about the descriptions", p)
		}
	})
	if err != nil || last.Done != len(encoder.texts) || last.Total != last.Done {
		t.Errorf("it ended at %+v: %v", last, err)
	}
	for i, item := range items {
		if encoder.texts[i] != Texts(item)[Listing] {
			t.Fatalf("text %d is %q", i, encoder.texts[i])
		}
	}
}

func TestAnEditedItemNeverHasItsOldVector(t *testing.T) {
	items, embeddings := skills(0, 1), New(&recorder{})
	if err := embeddings.Sync(t.Context(), items); err != nil {
		t.Fatal(err)
	}
	edited := *items[0]
	edited.Body = "Other steps"
	if got := embeddings.Of(&edited); got[Listing] == nil || got[Body] != nil {
		t.Errorf("it has %v", got)
	}
}

func TestARestartMakesOnlyWhatIsNewEvenAfterAnInterruption(t *testing.T) {
	file, items, encoder := filepath.Join(t.TempDir(), "model", "vectors"), skills(0, 40), &recorder{}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err := NewCached(encoder, file, 3).SyncWith(ctx, items, 1, func(p Progress) {
		if p.Done > 0 {
			cancel()
		}
	})
	if !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	each := start(t, "", skills(0, 1))
	got := []int{len(encoder.texts) + start(t, file, items), start(t, file, items), start(t, file, skills(30, 41))}
	if !slices.Equal(got, []int{40 * each, 0, each}) {
		t.Errorf("made %v", got)
	}
}

func TestADamagedFileIsRebuilt(t *testing.T) {
	for name, damage := range map[string]func([]byte) []byte{
		"cut":     func(data []byte) []byte { return data[:len(data)-5] },
		"flipped": func(data []byte) []byte { data[vectorAt] ^= 1; return data },
		"shifted": func(data []byte) []byte { return data[1:] },
	} {
		file, items := filepath.Join(t.TempDir(), "vectors"), skills(0, 5)
		start(t, file, items)
		data, err := os.ReadFile(file)
		if err := errors.Join(err, os.WriteFile(file, damage(data), 0o600)); err != nil {
			t.Fatal(err)
		}
		if repaired, next := start(t, file, items), start(t, file, items); repaired == 0 || next != 0 {
			t.Errorf("%s: made %d, and then %d", name, repaired, next)
		}
	}
}

func TestSpacesShareAFile(t *testing.T) {
	file := filepath.Join(t.TempDir(), "vectors")
	var all sync.WaitGroup
	for i := range 4 {
		all.Go(func() { start(t, file, skills(20*i, 20*i+60)) })
	}
	all.Wait()
	start(t, file, skills(0, 120)) // a race may have cost some
	if made := start(t, file, skills(0, 120)); made != 0 {
		t.Errorf("made %d", made)
	}
}

func TestLongUnusedVectorsLeaveTheFile(t *testing.T) {
	file, items := vectorCacheFile{filepath.Join(t.TempDir(), "vectors"), 3}, skills(0, 1)
	used, old := Texts(items[0])[Listing], time.Now().Add(-2*keepUnusedFor)
	records := slices.Concat(newRecord(hashText(used), expected(used), old), newRecord(hashText("old"), expected("old"), old),
		newRecord(hashText("recent"), expected("recent"), time.Now()))
	if err := os.WriteFile(file.path, records, 0o600); err != nil {
		t.Fatal(err)
	}
	start(t, file.path, items)
	fresh := map[textHash]bool{}
	file.visitValidRecords(func(r vectorRecord) { fresh[r.textHash()] = r.timeSinceLastUse() < renewAfter })
	if _, kept := fresh[hashText("old")]; kept || !fresh[hashText(used)] || !fresh[hashText("recent")] {
		t.Errorf("it holds %v", fresh)
	}
}

func TestQueriesAreNotKeptWithoutBound(t *testing.T) {
	embeddings := New(&recorder{})
	for i := range maxQueryVectors + 10 {
		embeddings.Encode(fmt.Sprint(i))
	}
	if len(embeddings.queryVectors) > maxQueryVectors {
		t.Errorf("%d are kept", len(embeddings.queryVectors))
	}
}

type damagedEncoder struct{}

func (damagedEncoder) Encode(string) []float32 { return make([]float32, 3) }

func TestAnEmptyVectorIsAnErrorAndIsNotCached(t *testing.T) {
	file, items := filepath.Join(t.TempDir(), "vectors"), skills(0, 1)
	if err := NewCached(damagedEncoder{}, file, 3).Sync(t.Context(), items); !strings.Contains(fmt.Sprint(err), "damaged") {
		t.Errorf("got %v", err)
	}
	start(t, file, items)
}
