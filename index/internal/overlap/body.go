package overlap

import (
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/skillatlas/skillatlas/index/internal/text"
)

const (
	// bodyTerms is how many of a body's most frequent terms are kept.
	bodyTerms = 96
	// An outline of fewer than leastSections could match by chance.
	leastSections, mostSections = 4, 64
)

// positionMaps lends empty maps, since growing one costs more than filling it.
var positionMaps = sync.Pool{New: func() any { return make(map[term]int, 512) }}

// frequentTerms returns the terms that the opening of a body uses most, each
// with the logarithm of its term frequency.
func frequentTerms(body string) vector {
	positions := positionMaps.Get().(map[term]int)
	defer positionMaps.Put(positions)
	defer clear(positions)
	counts := make([]weighted, 0, 512) // in order of first use, which settles ties
	for token := range text.Tokens(head(body)) {
		t, ok := termOf(token)
		if !ok {
			continue
		}
		if at, seen := positions[t]; seen {
			counts[at].weight++
		} else {
			positions[t], counts = len(counts), append(counts, weighted{t, 1})
		}
	}
	kept := heaviest(counts, bodyTerms)
	for i, w := range kept {
		kept[i].weight = baseWeight(w.term) * float32(math.Log(1+float64(w.weight)))
	}
	return toVector(kept)
}

// outlineOf describes each section by its heading's level and its number of
// lines, and makes a term of every two in a row.
func outlineOf(body string) vector {
	terms := make([]weighted, 0, mostSections)
	var previous, section term
	for line := range text.Lines(body, 1) {
		if level, _ := line.Heading(); level > 0 {
			if previous != 0 {
				terms = append(terms, weighted{previous<<16 + section, 1})
			}
			if len(terms) == mostSections {
				break
			}
			previous, section = section, term(level)<<12
		} else if strings.TrimSpace(line.Text) != "" {
			section++
		}
	}
	if outline := toVector(terms); len(outline) >= leastSections {
		return slices.Clone(outline)
	}
	return nil
}

// compoundsOf returns the hashes of a body's hyphenated words, sorted.
func compoundsOf(body string) []term {
	found := make([]term, 0, 256)
	for at := strings.IndexByte(body, '-'); at >= 0; at = strings.IndexByte(body, '-') {
		start, end := at, at
		for start > 0 && inName(body[start-1]) {
			start--
		}
		for end < len(body) && inName(body[end]) {
			end++
		}
		if start < at && at+1 < end {
			found = append(found, term(hash(body[start:end])))
		}
		body = body[end:]
	}
	slices.Sort(found)
	return slices.Clone(slices.Compact(found))
}
