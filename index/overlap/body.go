package overlap

import (
	"math"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/text"
)

const (
	// bodyTerms is how many of a body's most frequent terms are kept.
	bodyTerms = 96
	// An outline of fewer than leastSections could match by chance.
	leastSections, mostSections = 4, 64
)

// frequentTerms returns the terms that the opening of a body uses most, each
// with the logarithm of its term frequency.
func frequentTerms(body string) vector {
	// An open-addressed table of positions in counts, plus one. Every term takes a byte
	// of the text, so it cannot fill up. A map, even a pooled one, slows BenchmarkStage/overlap.
	var positions [2 * readBytes]uint16
	counts := make([]weighted, 0, 512) // in order of first use, which settles ties
	for token := range text.Tokens(head(body)) {
		t, ok := termOf(token)
		if !ok {
			continue
		}
		slot := t % term(len(positions))
		for positions[slot] != 0 && counts[positions[slot]-1].term != t {
			slot = (slot + 1) % term(len(positions))
		}
		if positions[slot] == 0 {
			counts = append(counts, weighted{term: t})
			positions[slot] = uint16(len(counts))
		}
		counts[positions[slot]-1].weight++
	}
	kept := heaviest(counts, bodyTerms)
	for i, w := range kept {
		kept[i].weight = baseWeight(w.term) * float32(math.Log(1+float64(w.weight)))
	}
	return toVector(kept)
}

// outlineOf describes each section by its heading's level and its number of
// lines, and makes a term of every two in a row. A code fence starts a section too.
func outlineOf(body string) vector {
	const fenceLevel = 7
	terms := make([]weighted, 0, mostSections)
	var previous, section term
	for line := range text.Lines(body, 1) {
		level, _ := line.Heading()
		if line.Block == text.Fence {
			level = fenceLevel
		}
		if level > 0 {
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
