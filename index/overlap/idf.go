package overlap

import (
	"maps"
	"math"
	"slices"

	"github.com/skillatlas/skillatlas/index/text"
)

// unseenDocuments is added to the number of documents to smooth the IDF. Without it, a word that two
// out of three items share would count as common.
const unseenDocuments = 19

// documentFrequency counts how many texts of a set hold each term.
type documentFrequency struct {
	documents int
	counts    map[stemHash]int32
	// factors caches the square root of the IDF for the lowest document counts, since logarithms are slow.
	factors []float32
}

func (f *documentFrequency) countDocument(v termVector) {
	if f.counts == nil {
		f.counts = map[stemHash]int32{}
	}
	f.documents, f.factors = f.documents+1, nil
	for _, w := range v {
		f.counts[w.term]++
	}
}

// withDocumentsAdded returns the frequencies after each profile's text is added the given number of times, or removed if that
// number is negative. It also returns the terms whose counts changed, unless f was empty.
func (f *documentFrequency) withDocumentsAdded(
	added map[*textProfile]int32, textOf func(*textProfile) termVector,
) (next documentFrequency, changed termVector) {
	next = documentFrequency{documents: f.documents, counts: map[stemHash]int32{}}
	for p, times := range added {
		next.documents += int(times)
		if times != 0 {
			for _, w := range textOf(p) {
				next.counts[w.term] += times
			}
		}
	}
	if f.documents > 0 {
		differences := next.counts
		next.counts = maps.Clone(f.counts)
		for t, difference := range differences {
			next.counts[t] += difference
			if next.counts[t] == 0 {
				delete(next.counts, t)
			}
			if difference != 0 {
				changed = append(changed, weightedTerm{t, 1})
			}
		}
	}
	for count := range int32(min(next.documents, 1024)) + 1 {
		next.factors = append(next.factors, next.sqrtIDF(count))
	}
	return next, toVector(changed)
}

// sqrtIDF returns the square root of the IDF, so that the dot product of two weighted vectors contains the IDF once.
func (f *documentFrequency) sqrtIDF(count int32) float32 {
	if int(count) < len(f.factors) {
		return f.factors[count]
	}
	return float32(math.Sqrt(text.IDF(f.documents+unseenDocuments, int(max(1, count)))))
}

// toUnitTFIDF turns term frequencies into a TF-IDF vector of length 1.
func (f *documentFrequency) toUnitTFIDF(v termVector) termVector {
	v = slices.Clone(v)
	for i, w := range v {
		v[i].weight *= f.sqrtIDF(f.counts[w.term])
	}
	return v.normalize()
}
