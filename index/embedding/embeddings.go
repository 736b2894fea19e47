// Package embedding turns texts into vectors, so that items can be matched by
// what they mean and not only by their words.
package embedding

import (
	"crypto/sha256"
	"sync"

	"github.com/skillatlas/skillatlas/index/model"
)

// maxAsked is how many vectors of queries and drafts are kept.
const maxAsked = 4096

// Encoder gives a text's vector, of unit length. It is safe for concurrent use.
type Encoder interface {
	Encode(text string) []float32
}

// key stands for a text. A vector is found by it, so none outlives a change.
type key [16]byte

func keyOf(text string) key {
	sum := sha256.Sum256([]byte(text))
	return key(sum[:len(key{})])
}

// keys are an item's by part. An empty part has the zero key.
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
	// items spares hashing the texts of the items last synced.
	items map[*model.Item]keys
	// held has the vectors of those items, and asked the latest of other texts.
	held, asked map[key]Vector
}

// New returns a space that holds no item yet.
func New(encoder Encoder) *Embeddings {
	return &Embeddings{encoder: encoder, asked: map[key]Vector{}}
}

// NewCached is New with the items' vectors kept in a file, which is
// for this one model. Other processes may use it at the same time.
func NewCached(encoder Encoder, file string, dimensions int) *Embeddings {
	s := New(encoder)
	s.file = vectorFile{file, dimensions}
	return s
}

// Encode returns the vector of a query, a request or a part of a draft.
func (s *Embeddings) Encode(text string) Vector {
	k := keyOf(text)
	s.mu.RLock()
	vector, found := s.held[k]
	if !found {
		vector, found = s.asked[k]
	}
	s.mu.RUnlock()
	if found {
		return vector
	}
	vector = s.encoder.Encode(text)
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.asked) >= maxAsked {
		clear(s.asked)
	}
	s.asked[k] = vector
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
		vectors[part] = s.held[k]
	}
	return vectors
}

// VectorsFor makes the vectors of an item that is not in the space, such as a draft.
func (s *Embeddings) VectorsFor(item *model.Item) (vectors Vectors) {
	for part, text := range Texts(item) {
		if text != "" {
			vectors[part] = s.Encode(text)
		}
	}
	return vectors
}
