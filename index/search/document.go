package search

import (
	"encoding/binary"

	"github.com/cespare/xxhash/v2"

	"github.com/skillatlas/skillatlas/index/search/store"
)

// format is the version of the cached index. Change it whenever the same item would be indexed differently.
const format = "4"

const (
	// stemField holds the stems of every zone, and whole names.
	stemField = "stem"
	// wordField holds the unstemmed words of names and descriptions, which are used to complete words and correct typos.
	wordField = "word"
)

// documentWriter turns contents into the documents of a batch. It reuses its buffers, so it is not safe for concurrent use.
type documentWriter struct {
	batch        *store.Batch
	stems, words fieldWriter
}

func newDocumentWriter() *documentWriter {
	batch := store.NewBatch()
	return &documentWriter{batch, fieldWriter{batch: batch}, fieldWriter{batch: batch}}
}

func (w *documentWriter) addDocument(c hashedContent) {
	stats := tokenizeDocument(c.searchableText, func(where textZone, word, stem string, hash uint64) {
		term := w.stems.term(stem, hash)
		term.Frequency = uint32(countsPerZone(term.Frequency).incrementZone(where))
		if where >= inTrigger && word[0] != '=' && !isCJK(word) {
			w.words.term(word, xxhash.Sum64String(word)).Frequency = 1
		}
	})
	w.batch.Add(c.hash, stats.encode(), w.stems.takeField(stemField), w.words.takeField(wordField))
}

// encode serializes the statistics for storage with the document: the word counts, and then the bigram hashes, four bytes each.
func (s documentStats) encode() []byte {
	raw := make([]byte, 0, 4*(len(s.lengths)+len(s.bigrams)))
	for _, numbers := range [][]uint32{s.lengths[:], s.bigrams} {
		for _, n := range numbers {
			raw = binary.LittleEndian.AppendUint32(raw, n)
		}
	}
	return raw
}

func decodeStats(raw []byte) (s documentStats) {
	numbers := make([]uint32, len(raw)/4)
	for at := range numbers {
		numbers[at] = binary.LittleEndian.Uint32(raw[4*at:])
	}
	s.bigrams = numbers[copy(s.lengths[:], numbers):]
	return s
}
