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
	// A body's structure is compared using from minSections to maxSections sections. With fewer sections, two bodies could match by chance.
	minSections, maxSections = 4, 64
)

// frequentTerms returns the terms that the opening of a body uses most, each
// with the logarithm of its term frequency.
func frequentTerms(body string) termVector {
	// positions is an open-addressed hash table whose values are an index into counts plus one. It cannot fill up, since it has
	// more slots than the text has bytes. A map, even a pooled one, is slower in BenchmarkStage/overlap.
	var positions [2 * readBytes]uint16
	counts := make([]weightedTerm, 0, 512) // in order of first use, which settles ties
	for start, end := range text.Spans(truncateForTokenizing(body)) {
		t, ok := termAt(body, start, end)
		if !ok {
			continue
		}
		slot := t % stemHash(len(positions))
		for positions[slot] != 0 && counts[positions[slot]-1].term != t {
			slot = (slot + 1) % stemHash(len(positions))
		}
		if positions[slot] == 0 {
			counts = append(counts, weightedTerm{term: t})
			positions[slot] = uint16(len(counts))
		}
		counts[positions[slot]-1].weight++
	}
	kept := keepHeaviestTerms(counts, bodyTerms)
	for i, w := range kept {
		kept[i].weight = defaultTermWeight(w.term) * float32(math.Log(1+float64(w.weight)))
	}
	return toVector(kept)
}

// headingStructureFingerprint returns a fingerprint of a body's structure that survives translation. Each section is
// described by its heading level and number of lines, and every two consecutive sections make one term. A code fence
// also starts a section.
func headingStructureFingerprint(body string) termVector {
	const fenceLevel = 7
	terms := make([]weightedTerm, 0, maxSections)
	var previous, section stemHash
	for line := range text.Lines(body, 1) {
		level, _ := line.Heading()
		if line.Block == text.Fence {
			level = fenceLevel
		}
		if level > 0 {
			if previous != 0 {
				terms = append(terms, weightedTerm{previous<<16 + section, 1})
			}
			if len(terms) == maxSections {
				break
			}
			previous, section = section, stemHash(level)<<12
		} else if strings.TrimSpace(line.Text) != "" {
			section++
		}
	}
	if outline := toVector(terms); len(outline) >= minSections {
		return slices.Clone(outline)
	}
	return nil
}

// hashHyphenatedWords returns the hashes of a body's hyphenated words, sorted.
func hashHyphenatedWords(body string) []stemHash {
	found := make([]stemHash, 0, 256)
	for at := strings.IndexByte(body, '-'); at >= 0; at = strings.IndexByte(body, '-') {
		start, end := at, at
		for start > 0 && isNameByte(body[start-1]) {
			start--
		}
		for end < len(body) && isNameByte(body[end]) {
			end++
		}
		if start < at && at+1 < end {
			found = append(found, stemHash(hashStrings(body[start:end])))
		}
		body = body[end:]
	}
	slices.Sort(found)
	return slices.Clone(slices.Compact(found))
}
