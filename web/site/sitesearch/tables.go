package sitesearch

import (
	"encoding/binary"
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
	// units is the key in UTF-16 code units. Tables are sorted by them, because the browser compares strings in that order.
	units []uint16
}

func (files filesByPath) addShardedTable(folder string, entries []tableEntry) shardedTable {
	for at, e := range entries {
		entries[at].units = utf16.Encode([]rune(e.key))
	}
	slices.SortFunc(entries, func(a, b tableEntry) int { return slices.Compare(a.units, b.units) })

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
// The second is the scaled term frequency, which is negative if the term occurs only in the item's body. The numbers are varints, which
// JSON holds in base64. To save memory, the function removes the postings from words.
func encodePostings(words search.Portable) (entries []tableEntry) {
	for term, postings := range words.Postings {
		packed, previous := make([]byte, 0, 3*len(postings)), 0
		for _, p := range postings {
			frequency := max(1, int(math.Round(p.Frequency*frequencyScale)))
			if !p.Described {
				frequency = -frequency
			}
			packed, previous = binary.AppendVarint(binary.AppendVarint(packed, int64(p.Item-previous)), int64(frequency)), p.Item
		}
		entries = append(entries, tableEntry{key: term, value: packed})
		delete(words.Postings, term)
	}
	return entries
}

func tableEntries(numbers map[string]int) (entries []tableEntry) {
	for word, number := range numbers {
		entries = append(entries, tableEntry{key: word, value: number})
	}
	return entries
}
