package search

import (
	"crypto/rand"
	"encoding/binary"
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/skillatlas/skillatlas/index/search/store"
)

// format is the version of the cached index. Change it whenever the same item would be indexed differently.
const format = "5"

const (
	// stemField holds whole names, and the stems of names and descriptions with their counts in every zone. Its dictionary also has
	// the other stems; see bodyPostings.
	stemField = "stem"
	// wordField holds the unstemmed words of names and descriptions, which are used to complete words and correct typos.
	wordField = "word"
)

// bytesPerBodyPosting covers a posting in a document's list, packed, encoded, and in Bleve's copies of the payload.
const bytesPerBodyPosting = 28

// documentWriter turns contents into the documents of a batch. It reuses its buffers, so it is not safe for concurrent use.
type documentWriter struct {
	batch        *store.Batch
	stems, words fieldWriter
	// contents and bodyTerms hold each document's content hash, and the stems that only its body and files have.
	contents  []uint64
	bodyTerms [][]store.Term
	// bodyMemory estimates how many bytes it takes to store bodyTerms.
	bodyMemory int
}

func newDocumentWriter() *documentWriter {
	batch := store.NewBatch()
	return &documentWriter{batch: batch, stems: fieldWriter{batch: batch}, words: fieldWriter{batch: batch}}
}

func (w *documentWriter) addDocument(c hashedContent) {
	stats := tokenizeDocument(c.searchableText, func(where textZone, word, stem string, hash uint64) {
		term := w.stems.term(stem, hash)
		term.Frequency = uint32(countsPerZone(term.Frequency).incrementZone(where))
		if where >= inTrigger && word[0] != '=' && !isCJK(word) {
			w.words.term(word, xxhash.Sum64String(word)).Frequency = 1
		}
	})
	stems := w.stems.takeField(stemField)
	isInBodyOnly := func(term store.Term) bool { return term.Frequency <= bodyZonesMask }
	inBodyOnly := slices.DeleteFunc(slices.Clone(stems.Terms), func(term store.Term) bool { return !isInBodyOnly(term) })
	w.bodyMemory += bytesPerBodyPosting * len(inBodyOnly)
	w.contents, w.bodyTerms = append(w.contents, c.hash), append(w.bodyTerms, inBodyOnly)
	stems.Terms = slices.DeleteFunc(stems.Terms, isInBodyOnly)
	w.batch.Add(documentID(c.hash), stats.encode(), stems, w.words.takeField(wordField))
}

// finishBatch adds the document that holds the body postings of all the others.
func (w *documentWriter) finishBatch() (*store.Batch, error) {
	if len(w.contents) == 0 {
		return w.batch, nil
	}
	hashes, dictionary := make([]uint64, w.stems.used+w.words.used), store.Field{Name: stemField}
	for _, slot := range w.stems.slots {
		if slot.hash == 0 {
			continue
		}
		// Chinese, Japanese and Korean words are neither completed nor corrected, so they need not be in the dictionary.
		if hashes[slot.number] = slot.hash; !isCJK(w.batch.TermText(slot.number)) {
			dictionary.Terms = append(dictionary.Terms, store.Term{Number: slot.number, Frequency: 1})
		}
	}
	payload, err := packBodyPostings(w.contents, w.bodyTerms, hashes).encode()
	w.batch.Add(bodyPostingsPrefix+rand.Text(), payload, dictionary)
	return w.batch, err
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
