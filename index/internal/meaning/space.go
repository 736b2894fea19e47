// Package meaning turns texts into vectors, so that items can be matched by
// what they mean and not only by their words.
package meaning

import (
	"context"
	"sync"

	"github.com/skillatlas/skillatlas/index/model"
)

// Encoder gives a text's vector, of unit length.
type Encoder interface {
	Encode(text string) []float32
}

// Space holds the vectors of a snapshot's items. It is safe for concurrent use.
type Space struct {
	encoder Encoder
	byText  sync.Map // string -> Vector
	byItem  sync.Map // id -> Vectors
}

// NewSpace returns a space that holds no item yet.
func NewSpace(encoder Encoder) *Space { return &Space{encoder: encoder} }

// Encode returns the vector of a query, a request or a part of a draft.
func (s *Space) Encode(text string) Vector {
	if known, found := s.byText.Load(text); found {
		return known.(Vector)
	}
	vector := Vector(s.encoder.Encode(text))
	s.byText.Store(text, vector)
	return vector
}

// Of returns an item's vectors. Those that are not made yet are nil.
func (s *Space) Of(item *model.Item) Vectors {
	known, _ := s.byItem.Load(item.ID)
	vectors, _ := known.(Vectors)
	return vectors
}

// Sync makes the vectors of the items.
func (s *Space) Sync(ctx context.Context, items []*model.Item) error {
	for _, item := range items {
		if err := ctx.Err(); err != nil {
			return err
		}
		s.byItem.Store(item.ID, s.VectorsFor(item))
	}
	return nil
}

// VectorsFor makes the vectors of an item that is not in the space, such as a draft.
func (s *Space) VectorsFor(item *model.Item) (vectors Vectors) {
	for part, text := range Texts(item) {
		if text != "" {
			vectors[part] = s.Encode(text)
		}
	}
	return vectors
}
