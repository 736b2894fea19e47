package overlap

import (
	"maps"
	"math"
	"slices"

	"github.com/skillatlas/skillatlas/index/text"
)

// unseenDocuments are imagined texts on other subjects. Without them, a word
// that two items of three share would count as common.
const unseenDocuments = 19

// documentFrequency counts how many texts of a set hold each term.
type documentFrequency struct {
	documents int
	counts    map[term]int32
	// factors holds factor's results for the lowest counts, since logarithms are slow.
	factors []float32
}

func (f *documentFrequency) add(v vector) {
	if f.counts == nil {
		f.counts = map[term]int32{}
	}
	f.documents, f.factors = f.documents+1, nil
	for _, w := range v {
		f.counts[w.term]++
	}
}

// after returns the frequencies once each profile's text is added so many times,
// or taken away. It also returns the terms whose counts differ, unless f is empty.
func (f *documentFrequency) after(added map[*profile]int32, textOf func(*profile) vector) (next documentFrequency, changed vector) {
	next = documentFrequency{documents: f.documents, counts: map[term]int32{}}
	for p, times := range added {
		if next.documents += int(times); times != 0 {
			for _, w := range textOf(p) {
				next.counts[w.term] += times
			}
		}
	}
	if f.documents > 0 {
		differences := next.counts
		next.counts = maps.Clone(f.counts)
		for t, difference := range differences {
			if next.counts[t] += difference; next.counts[t] == 0 {
				delete(next.counts, t)
			}
			if difference != 0 {
				changed = append(changed, weighted{t, 1})
			}
		}
	}
	for count := range int32(min(next.documents, 1024)) + 1 {
		next.factors = append(next.factors, next.factor(count))
	}
	return next, toVector(changed)
}

// factor is the square root of the IDF, so that a dot product holds the IDF once.
func (f *documentFrequency) factor(count int32) float32 {
	if int(count) < len(f.factors) {
		return f.factors[count]
	}
	return float32(math.Sqrt(text.IDF(f.documents+unseenDocuments, int(max(1, count)))))
}

// weigh turns term frequencies into a TF-IDF vector of length 1.
func (f *documentFrequency) weigh(v vector) vector {
	v = slices.Clone(v)
	for i, w := range v {
		v[i].weight *= f.factor(f.counts[w.term])
	}
	return v.normalize()
}
