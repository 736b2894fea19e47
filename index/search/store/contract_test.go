package store

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/internal/testenv"
)

// onDiskAndInMemory runs a test on both, as Bleve takes different paths for them.
func onDiskAndInMemory(t *testing.T, test func(*testing.T, *Store)) {
	for name, open := range map[string]func() (*Store, error){
		"disk": func() (*Store, error) { return OpenCached(t.TempDir(), "1") }, "memory": OpenInMemory,
	} {
		t.Run(name, func(t *testing.T) {
			s, err := open()
			testenv.Must(t, err)
			t.Cleanup(func() { testenv.Must(t, s.Close()) })
			test(t, s)
		})
	}
}

type termCount struct {
	text      string
	frequency uint32
}

func field(batch *Batch, name string, terms ...termCount) Field {
	f := Field{Name: name}
	for _, term := range terms {
		f.Terms = append(f.Terms, Term{batch.AddTerm(term.text), term.frequency})
	}
	return f
}

func add(t *testing.T, s *Store, id string, terms ...termCount) {
	t.Helper()
	batch := NewBatch()
	batch.Add(id, []byte("\x00\xff"+id), field(batch, "f", terms...))
	testenv.Must(t, s.Apply(batch))
}

func remove(t *testing.T, s *Store, id string) {
	t.Helper()
	batch := NewBatch()
	batch.Delete(id)
	testenv.Must(t, s.Apply(batch))
}

func read(t *testing.T, s *Store) *Reader {
	t.Helper()
	r, err := s.Reader()
	testenv.Must(t, err)
	t.Cleanup(func() { testenv.Must(t, r.Close()) })
	return r
}

// expect checks a term's frequencies by document id. On the way it checks each
// payload, and that documents and postings both come in the order of their numbers.
func expect(t *testing.T, r *Reader, term string, want map[string]uint32) {
	t.Helper()
	documents, err := r.Documents()
	testenv.Must(t, err)
	ids := map[int]string{}
	for at, d := range documents {
		payload, err := d.Payload()
		testenv.Must(t, err)
		if ids[d.Number] = d.ID; string(payload) != "\x00\xff"+d.ID || at > 0 && d.Number <= documents[at-1].Number {
			t.Errorf("document %s has number %d and payload %q", d.ID, d.Number, payload)
		}
	}
	postings, err := r.Postings(t.Context(), "f", term)
	testenv.Must(t, err)
	got := map[string]uint32{}
	for at, p := range postings {
		if got[ids[int(p.Document)]] = p.Frequency; at > 0 && p.Document <= postings[at-1].Document {
			t.Errorf("postings out of order: %v", postings)
		}
	}
	if !maps.Equal(got, want) {
		t.Errorf("%q is held by %v, want %v", term, got, want)
	}
}

func TestTermsAreNotAnalyzedAndFrequenciesKeepAllBits(t *testing.T) {
	onDiskAndInMemory(t, func(t *testing.T, s *Store) {
		terms := []termCount{{"=Two Words", 1}, {"the", 1}, {"c++", 1 << 24}, {"审查", 1 << 24}, {"most", math.MaxUint32}}
		add(t, s, "a", terms...)
		r := read(t, s)
		for _, term := range terms {
			expect(t, r, term.text, map[string]uint32{"a": term.frequency})
		}
		expect(t, r, "two", nil)
	})
}

func TestTheDocumentsOfABatchKeepTheirOwnTerms(t *testing.T) {
	onDiskAndInMemory(t, func(t *testing.T, s *Store) {
		batch := NewBatch()
		for n, id := range []string{"a", "b", "c"} {
			own := field(batch, "f", termCount{id, 1}, termCount{"shared", uint32(n + 1)})
			batch.Add(id, []byte("\x00\xff"+id), own, field(batch, "other", termCount{"a", 7}, termCount{"b", 7}))
		}
		testenv.Must(t, s.Apply(batch))
		expect(t, read(t, s), "b", map[string]uint32{"b": 1})
		expect(t, read(t, s), "shared", map[string]uint32{"a": 1, "b": 2, "c": 3})
	})
}

func TestNumbersTiePostingsToDocumentsThroughDeletionsAndMerges(t *testing.T) {
	onDiskAndInMemory(t, func(t *testing.T, s *Store) {
		want := map[string]uint32{}
		for n := range uint32(30) {
			batch := NewBatch()
			for _, id := range []string{fmt.Sprint("gone", n), fmt.Sprint("kept", n)} {
				batch.Add(id, []byte("\x00\xff"+id), field(batch, "f", termCount{"shared", n<<24 + 1}))
			}
			testenv.Must(t, s.Apply(batch))
			remove(t, s, fmt.Sprint("gone", n))
			want[fmt.Sprint("kept", n)] = n<<24 + 1
			expect(t, read(t, s), "shared", want)
		}
	})
}

func TestAReaderDoesNotSeeLaterChanges(t *testing.T) {
	onDiskAndInMemory(t, func(t *testing.T, s *Store) {
		add(t, s, "old", termCount{"x", 1})
		before := read(t, s)
		add(t, s, "new", termCount{"x", 2})
		remove(t, s, "old")
		expect(t, before, "x", map[string]uint32{"old": 1})
		expect(t, read(t, s), "x", map[string]uint32{"new": 2})
	})
}

func TestTheDictionaryCountsLiveDocumentsOnly(t *testing.T) {
	onDiskAndInMemory(t, func(t *testing.T, s *Store) {
		batch := NewBatch()
		batch.Add("a", nil, field(batch, "f", termCount{"deploy", 1}, termCount{"reploy", 1}), field(batch, "other", termCount{"depot", 1}))
		batch.Add("b", nil, field(batch, "f", termCount{"deploy", 9}, termCount{"deplot", 1}))
		testenv.Must(t, s.Apply(batch))
		remove(t, s, "b")
		r := read(t, s)
		check := func(want ...Entry) func([]Entry, error) {
			return func(got []Entry, err error) {
				t.Helper()
				slices.SortFunc(got, func(a, b Entry) int { return strings.Compare(a.Term, b.Term) })
				if err != nil || !slices.Equal(got, want) {
					t.Errorf("got %v, %v, want %v", got, err, want)
				}
			}
		}
		deploy := Entry{"deploy", 1}
		check(deploy)(r.WithPrefix(t.Context(), "f", "dep"))
		check(deploy)(r.WithinEdits(t.Context(), "f", "depoly", 1, "d"))
		check(deploy)(r.WithinEdits(t.Context(), "f", "xeploy", 1, "d"))
		check(deploy, Entry{"reploy", 1})(r.WithinEdits(t.Context(), "f", "xeploy", 1, ""))
	})
}

func TestAClosedStoreReopensInTheSameFormatOnly(t *testing.T) {
	dir := t.TempDir()
	for _, step := range []struct {
		format string
		want   map[string]uint32
	}{{"1", nil}, {"1", map[string]uint32{"a": math.MaxUint32}}, {"2", nil}} {
		t.Run(step.format, func(t *testing.T) {
			s, err := OpenCached(dir, step.format)
			testenv.Must(t, err)
			t.Cleanup(func() { testenv.Must(t, s.Close()) })
			expect(t, read(t, s), "x", step.want)
			add(t, s, "a", termCount{"x", math.MaxUint32})
		})
	}
}
