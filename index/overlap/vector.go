package overlap

import (
	"math"
	"slices"
	"sort"
)

type weightedTerm struct {
	term   stemHash
	weight float32
}

// termVector is a set of weighted terms, sorted by term.
type termVector []weightedTerm

// toVector sorts terms in place into a vector, adding up the repeated ones.
func toVector(terms []weightedTerm) termVector {
	// Integers sort three times as fast as structs do.
	packed := make([]uint64, 0, 256)
	for _, w := range terms {
		packed = append(packed, uint64(w.term)<<32|uint64(math.Float32bits(w.weight)))
	}
	slices.Sort(packed)
	v := terms[:0]
	for _, p := range packed {
		w := weightedTerm{stemHash(p >> 32), math.Float32frombits(uint32(p))}
		if last := len(v) - 1; last >= 0 && v[last].term == w.term {
			v[last].weight += w.weight
		} else {
			v = append(v, w)
		}
	}
	return v
}

// plus returns the sum of two vectors.
func (v termVector) plus(other termVector) termVector {
	sum := make(termVector, 0, len(v)+len(other))
	for _, w := range v {
		for ; len(other) > 0 && other[0].term <= w.term; other = other[1:] {
			if other[0].term == w.term {
				w.weight += other[0].weight
			} else {
				sum = append(sum, other[0])
			}
		}
		sum = append(sum, w)
	}
	return append(sum, other...)
}

// normalize scales v in place to a length of 1.
func (v termVector) normalize() termVector {
	length := float32(math.Sqrt(v.dot(v)))
	for i := range v {
		v[i].weight /= length
	}
	return v
}

func (v termVector) dot(other termVector) float64 {
	var sum float64
	for i, j := 0, 0; i < len(v) && j < len(other); {
		a, b := v[i].term, other[j].term
		if a == b {
			sum += float64(v[i].weight) * float64(other[j].weight)
		}
		if a <= b {
			i++
		}
		if a >= b {
			j++
		}
	}
	return sum
}

// filteredVector is a vector with a Bloom filter of its terms, which speeds up its dot products with many others.
type filteredVector struct {
	terms  termVector
	filter [64]uint64
}

func (v termVector) withFilter() (f filteredVector) {
	f.terms = v
	for _, w := range v {
		f.filter[w.term/64%64] |= 1 << (w.term % 64)
	}
	return f
}

// dot returns exactly what termVector.dot returns.
func (f *filteredVector) dot(other termVector) (sum float64) {
	own := f.terms
	for _, w := range other {
		if f.filter[w.term/64%64]&(1<<(w.term%64)) == 0 {
			continue
		}
		for len(own) > 0 && own[0].term < w.term {
			own = own[1:]
		}
		if len(own) > 0 && own[0].term == w.term {
			sum += float64(own[0].weight) * float64(w.weight)
		}
	}
	return sum
}

func (v termVector) sharesTerm(other termVector) bool { return v.dot(other) != 0 }

// diceCoefficient is the Dice coefficient: the share of their weight that two vectors have in common.
func (v termVector) diceCoefficient(other termVector) float64 {
	var shared, total float32
	j := 0
	for _, w := range v {
		total += w.weight
		for j < len(other) && other[j].term < w.term {
			j++
		}
		if j < len(other) && other[j].term == w.term {
			shared += min(w.weight, other[j].weight)
		}
	}
	if shared == 0 {
		return 0
	}
	for _, w := range other {
		total += w.weight
	}
	return float64(2 * shared / total)
}

func (v termVector) weightOfTerm(t stemHash) float32 {
	if at := sort.Search(len(v), func(i int) bool { return v[i].term >= t }); at < len(v) && v[at].term == t {
		return v[at].weight
	}
	return 0
}

func (v termVector) hasTerm(t stemHash) bool { return v.weightOfTerm(t) > 0 }
