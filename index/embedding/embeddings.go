// Package embedding turns texts into vectors, so that items can be matched by
// what they mean and not only by their words.
package embedding

import (
	"crypto/sha256"
	"sync"

	"github.com/skillatlas/skillatlas/index/model"
)

// maxQueryVectors is how many vectors of queries and drafts are cached.
const maxQueryVectors = 4096

// Encoder gives a text's vector, of unit length. It is safe for concurrent use.
type Encoder interface {
	Encode(text string) []float32
}

// key is the hash of a text. Vectors are looked up by it, so an edited text never gets its old vector.
type key [16]byte

func keyOf(text string) key {
	sum := sha256.Sum256([]byte(text))
	return key(sum[:len(key{})])
}

// keys holds the key of each part of an item. An empty part has the zero key.
type keys [Parts]key

func keysOf(item *model.Item) (all keys) {
	for part, text := range Texts(item) {
		if text != "" {
			all[part] = keyOf(text)
		}
	}
	return all
}

// Embeddings holds the vectors of a snapshot's items. It is safe for concurrent use.
type Embeddings struct {
	encoder Encoder
	file    vectorFile
	syncing sync.Mutex

	mu sync.RWMutex
	// items holds the keys of the items of the last Sync, so that their texts are hashed only once.
	items map[*model.Item]keys
	// itemVectors holds the vectors of those items, and queryVectors those of recent queries and drafts.
	itemVectors, queryVectors map[key]Vector
}

// New returns embeddings that hold no item yet. Call Sync to add some.
func New(encoder Encoder) *Embeddings {
	return &Embeddings{encoder: encoder, queryVectors: map[key]Vector{}}
}

// NewCached is like New, but caches the items' vectors in a file. Each model needs its own file. Other
// processes may use it at the same time.
func NewCached(encoder Encoder, file string, dimensions int) *Embeddings {
	s := New(encoder)
	s.file = vectorFile{file, dimensions}
	return s
}

// Encode returns the vector of a query, a request or a part of a draft.
func (s *Embeddings) Encode(text string) Vector {
	k := keyOf(text)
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

// Of returns an item's vectors. Those that are not made yet are nil.
func (s *Embeddings) Of(item *model.Item) (vectors Vectors) {
	s.mu.RLock()
	defer s.mu.RUnlock()
	all, synced := s.items[item]
	if !synced {
		all = keysOf(item)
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
