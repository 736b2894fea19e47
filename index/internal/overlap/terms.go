package overlap

import (
	"math"
	"slices"
	"sort"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/skillatlas/skillatlas/index/internal/text"
)

// term is the hash of a stem. Hashes need no dictionary, so texts can be read
// in parallel and cached one by one.
type term uint32

// termOf returns a token's term, unless the token says nothing about a job.
func termOf(token text.Token) (term, bool) {
	if token.Stop || token.Part || token.Word[0] <= '9' && strings.Trim(token.Word, "0123456789") == "" {
		return 0, false
	}
	if long, short := spelledOut[token.Hash]; short {
		return long, true
	}
	if root := rootOf(token.Stem); root != token.Stem {
		return term(xxhash.Sum64String(root)), true
	}
	return term(token.Hash), true
}

func stemTerm(stem string) term { return term(xxhash.Sum64String(rootOf(stem))) }

// rootOf joins the doer to the deed: planner to plan, auditor to audit.
func rootOf(stem string) string {
	if n := len(stem); n > 5 && stem[n-1] == 'r' && (stem[n-2] == 'e' || stem[n-2] == 'o') {
		stem = stem[:n-2]
	}
	// Snowball leaves write beside writer, and plan beside planner.
	if n := len(stem); n > 4 && (stem[n-1] == 'e' || stem[n-1] == stem[n-2] && stem[n-1] < 0x80) {
		stem = stem[:n-1]
	}
	return stem
}

// fillerWeight is what a filler word counts for, against 1 for any other.
const fillerWeight = 0.15

type weighted struct {
	term   term
	weight float32
}

// vector is a set of weighted terms, sorted by term.
type vector []weighted

// gather sorts terms in place into a vector, adding up the repeated ones.
func gather(terms []weighted) vector {
	// Integers sort three times as fast as structs do.
	packed := make([]uint64, 0, 256)
	for _, w := range terms {
		packed = append(packed, uint64(w.term)<<32|uint64(math.Float32bits(w.weight)))
	}
	slices.Sort(packed)
	v := terms[:0]
	for _, p := range packed {
		w := weighted{term(p >> 32), math.Float32frombits(uint32(p))}
		if last := len(v) - 1; last >= 0 && v[last].term == w.term {
			v[last].weight += w.weight
		} else {
			v = append(v, w)
		}
	}
	return v
}

// plus returns the sum of two vectors.
func (v vector) plus(other vector) vector {
	sum := make(vector, 0, len(v)+len(other))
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
func (v vector) normalize() vector {
	length := float32(math.Sqrt(v.dot(v)))
	for i := range v {
		v[i].weight /= length
	}
	return v
}

func (v vector) dot(other vector) float64 {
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

// topProduct is the most that one term adds to the dot product.
func (v vector) topProduct(other vector) float64 {
	var top float32
	for i, j := 0, 0; i < len(v) && j < len(other); {
		a, b := v[i].term, other[j].term
		if a == b {
			top = max(top, v[i].weight*other[j].weight)
		}
		if a <= b {
			i++
		}
		if a >= b {
			j++
		}
	}
	return float64(top)
}

// dice is the share of their weight that two vectors have in common.
func (v vector) dice(other vector) float64 {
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

func (v vector) weight(t term) float32 {
	at := sort.Search(len(v), func(i int) bool { return v[i].term >= t })
	if at < len(v) && v[at].term == t {
		return v[at].weight
	}
	return 0
}

func (v vector) has(t term) bool { return v.weight(t) > 0 }

// rarity weighs a term by how few texts of a set hold it.
type rarity struct {
	texts   int
	holding map[term]int32
}

func (r *rarity) add(v vector) {
	if r.holding == nil {
		r.holding = map[term]int32{}
	}
	r.texts++
	for _, w := range v {
		r.holding[w.term]++
	}
}

// unseenTexts are imagined texts on other subjects. Without them, a word that
// two items of three share would count as common.
const unseenTexts = 19

// weigh returns v at a length of 1, with its rare terms weighted up.
func (r *rarity) weigh(v vector) vector {
	v = slices.Clone(v)
	for i, w := range v {
		idf := text.IDF(r.texts+unseenTexts, int(max(1, r.holding[w.term])))
		v[i].weight *= float32(math.Sqrt(idf))
	}
	return v.normalize()
}
