package sitesearch

import (
	"encoding/json"
	"math"
	"slices"
	"unicode/utf16"

	"github.com/skillatlas/skillatlas/index/search"
)

const (
	// partBytes is the size at which one file of a table ends and the next begins.
	partBytes = 16 << 10
	// frequencyScale multiplies a term's frequency before it is rounded, which keeps one decimal.
	frequencyScale = 10
)

// table is a sorted map that is split into several files, so that the browser loads only a few to look up a key or a prefix.
type table struct {
	// Starts holds the first key of each part.
	Starts []string `json:"starts"`
	Parts  []string `json:"parts"`
}

type entry struct {
	key   string
	value any
}

func (files fileSet) addTable(folder string, entries []entry) table {
	// JavaScript compares strings by their UTF-16 units.
	units := make(map[string][]uint16, len(entries))
	for _, e := range entries {
		units[e.key] = utf16.Encode([]rune(e.key))
	}
	slices.SortFunc(entries, func(a, b entry) int { return slices.Compare(units[a.key], units[b.key]) })

	t := table{Starts: []string{}, Parts: []string{}}
	var part []json.RawMessage
	size := 0
	for at, e := range entries {
		if part == nil {
			t.Starts = append(t.Starts, e.key)
		}
		pair, _ := json.Marshal([]any{e.key, e.value}) // plain data, which cannot fail
		part, size = append(part, pair), size+len(pair)
		if size >= partBytes || at == len(entries)-1 {
			t.Parts = append(t.Parts, files.addPart(folder, part))
			part, size = nil, 0
		}
	}
	return t
}

// packPostings writes two numbers for each posting: the difference between its item's number and the previous one,
// and the scaled frequency, which is negative where only the body has the term.
func packPostings(words search.Portable) (entries []entry) {
	for term, postings := range words.Postings {
		packed, previous := make([]int, 0, 2*len(postings)), 0
		for _, p := range postings {
			frequency := max(1, int(math.Round(p.Frequency*frequencyScale)))
			if !p.Described {
				frequency = -frequency
			}
			packed, previous = append(packed, p.Item-previous, frequency), p.Item
		}
		entries = append(entries, entry{term, packed})
	}
	return entries
}

func packWords(words search.Portable) (entries []entry) {
	for word, items := range words.Words {
		entries = append(entries, entry{word, items})
	}
	return entries
}
