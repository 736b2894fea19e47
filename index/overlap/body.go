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
	// An outline has from minSections to maxSections sections. A shorter one could match another by chance.
	minSections, maxSections = 4, 64
)

// frequentTerms returns the terms that the opening of a body uses most, each
// with the logarithm of its term frequency.
func frequentTerms(body string) vector {
	// positions is an open-addressed hash table whose values are an index into counts plus one. It cannot fill up, since it has
	// more slots than the text has bytes. A map, even a pooled one, is slower in BenchmarkStage/overlap.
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

// outlineOf returns a fingerprint of a body's structure that survives translation. Each section is described by its heading level
// and number of lines, and every two consecutive sections make one term. A code fence also starts a section.
func outlineOf(body string) vector {
	const fenceLevel = 7
	terms := make([]weighted, 0, maxSections)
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
			if len(terms) == maxSections {
				break
			}
			previous, section = section, term(level)<<12
		} else if strings.TrimSpace(line.Text) != "" {
			section++
		}
	}
	if outline := toVector(terms); len(outline) >= minSections {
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
