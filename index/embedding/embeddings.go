// Package embedding turns texts into vectors, so that items can be matched by
// what they mean and not only by their words.
package embedding

import (
	"crypto/sha256"
	"sync"

	"github.com/skillatlas/skillatlas/index/model"
)

// maxQueryVectors is how many embeddings of search queries and of draft items are cached.
const maxQueryVectors = 4096

// Encoder turns a text into an embedding vector of unit length. It is safe for concurrent use.
type Encoder interface {
	Encode(text string) []float32
}

// textHash is the hash of a text. Vectors are looked up by it, so an edited text never gets its old vector.
type textHash [16]byte

func hashText(text string) textHash {
	sum := sha256.Sum256([]byte(text))
	return textHash(sum[:len(textHash{})])
}

// itemTextHashes holds a hash of each text of an item that gets an embedding. An empty text has the zero hash.
type itemTextHashes [Parts]textHash

func hashItemTexts(item *model.Item) (all itemTextHashes) {
	for part, text := range Texts(item) {
		if text != "" {
			all[part] = hashText(text)
		}
	}
	return all
}

// Embeddings holds the vectors of a snapshot's items. It is safe for concurrent use.
type Embeddings struct {
	encoder Encoder
	file    vectorCacheFile
	syncing sync.Mutex

	mu sync.RWMutex
	// items holds the text hashes of the items that were passed to the last Sync, so that each text is hashed only once.
	items map[*model.Item]itemTextHashes
	// itemVectors holds the embeddings of the indexed items. queryVectors holds the embeddings of recent search queries and draft items.
	itemVectors, queryVectors map[textHash]Vector
}

// New returns embeddings that hold no item yet. Call Sync to add some.
func New(encoder Encoder) *Embeddings {
	return &Embeddings{encoder: encoder, queryVectors: map[textHash]Vector{}}
}

// NewCached is like New, but caches the items' vectors in a file. Each model needs its own file. Other
// processes may use it at the same time.
func NewCached(encoder Encoder, file string, dimensions int) *Embeddings {
	s := New(encoder)
	s.file = vectorCacheFile{file, dimensions}
	return s
}

// Encode returns the vector of a query, a request or a part of a draft.
func (s *Embeddings) Encode(text string) Vector {
	k := hashText(text)
	s.mu.RLock()
	vector, found := s.itemVectors[k]
	if !found {
		vector, found = s.queryVectors[k]
	}
	s.mu.RUnlock()
	if found {
		return vector
	}
	vector = s.encoder.Encode(text)
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.queryVectors) >= maxQueryVectors {
		clear(s.queryVectors)
	}
	s.queryVectors[k] = vector
	return vector
}

// Of returns an item's embedding vectors. A vector that has not been computed yet is nil.
func (s *Embeddings) Of(item *model.Item) (vectors Vectors) {
	s.mu.RLock()
	defer s.mu.RUnlock()
	all, synced := s.items[item]
	if !synced {
		all = hashItemTexts(item)
	}
	for part, k := range all {
		vectors[part] = s.itemVectors[k]
	}
	return vectors
}

// VectorsFor computes the vectors of an item that was not synced, such as a draft.
func (s *Embeddings) VectorsFor(item *model.Item) (vectors Vectors) {
	for part, text := range Texts(item) {
		if text != "" {
			vectors[part] = s.Encode(text)
		}
	}
	return vectors
}
