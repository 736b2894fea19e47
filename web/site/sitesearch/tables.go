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

// shardedTable is a sorted map that is split into several files, so that the browser loads only a few to look up a key or a prefix.
type shardedTable struct {
	// Starts holds the first key in each of the table's files.
	Starts []string `json:"starts"`
	Parts  []string `json:"parts"`
}

type tableEntry struct {
	key   string
	value any
}

func (files filesByPath) addShardedTable(folder string, entries []tableEntry) shardedTable {
	// Sort the keys by UTF-16 code units, because the browser's JavaScript compares strings in that order.
	units := make(map[string][]uint16, len(entries))
	for _, e := range entries {
		units[e.key] = utf16.Encode([]rune(e.key))
	}
	slices.SortFunc(entries, func(a, b tableEntry) int { return slices.Compare(units[a.key], units[b.key]) })

	t := shardedTable{Starts: []string{}, Parts: []string{}}
	var part []json.RawMessage
	size := 0
	for at, e := range entries {
		if part == nil {
			t.Starts = append(t.Starts, e.key)
		}
		pair, _ := json.Marshal([]any{e.key, e.value}) // plain data, which cannot fail
		part, size = append(part, pair), size+len(pair)
		if size >= partBytes || at == len(entries)-1 {
			t.Parts = append(t.Parts, files.addIndexFile(folder, part))
			part, size = nil, 0
		}
	}
	return t
}

// encodePostings encodes each posting of the search index as two numbers. The first is the item's index minus the previous item's index.
// The second is the scaled term frequency, which is negative if the term occurs only in the item's body.
// To save memory, it removes the postings from words.
func encodePostings(words search.Portable) (entries []tableEntry) {
	for term, postings := range words.Postings {
		packed, previous := make([]int, 0, 2*len(postings)), 0
		for _, p := range postings {
			frequency := max(1, int(math.Round(p.Frequency*frequencyScale)))
			if !p.Described {
				frequency = -frequency
			}
			packed, previous = append(packed, p.Item-previous, frequency), p.Item
		}
		encoded, _ := json.Marshal(packed) // plain data, which cannot fail
		entries = append(entries, tableEntry{term, json.RawMessage(encoded)})
		delete(words.Postings, term)
	}
	return entries
}

func tableEntries(numbers map[string]int) (entries []tableEntry) {
	for word, number := range numbers {
		entries = append(entries, tableEntry{word, number})
	}
	return entries
}
