package encoder

import (
	"math"
	"slices"

	"github.com/tphakala/simd/f32"
)

// lanes is how many floats the widest SIMD instructions take. Rows are padded to a multiple of it, so
// that no remainder is left for a slower loop.
const lanes = 16

// attentionHead holds the buffers for one attention head. The head's keys and values are copied into contiguous memory, so that
// they fit the CPU's first-level cache.
type attentionHead struct {
	width   int
	keys    [][]float32 // by token
	columns [][]float32 // the values, by dimension
	scores  []float32
}

func newAttentionHead(width int) *attentionHead {
	rows := func(length int) [][]float32 {
		return slices.Collect(slices.Chunk(make([]float32, width*maxTokens), length))
	}
	return &attentionHead{width: width, keys: rows(width), columns: rows(maxTokens), scores: make([]float32, maxTokens*maxTokens)}
}

// attend gives each token the mean of all values, weighted by the softmax of how well their keys fit its query.
// The rows of the four matrices lie stride apart.
func (h *attentionHead) attend(mixed, queries, keys, values []float32, tokens, stride int) {
	of := func(matrix []float32, token int) []float32 { return matrix[token*stride:][:h.width] }
	padded := (tokens + lanes - 1) / lanes * lanes
	for t := range tokens {
		f32.Scale(h.keys[t], of(keys, t), float32(1/math.Sqrt(float64(h.width))))
		for d, value := range of(values, t) {
			h.columns[d][t] = value
		}
	}
	// The padding repeats a real key, so that the highest score does not change. Its values are zero, so it adds nothing to the result.
	for _, key := range h.keys[tokens:padded] {
		copy(key, h.keys[0])
	}
	for _, column := range h.columns {
		clear(column[tokens:padded])
	}
	for t := range tokens {
		scores := matrixRow(h.scores, t, padded)
		f32.DotProductBatch(scores, h.keys[:padded], of(queries, t))
		f32.AddScalar(scores, scores, -f32.Max(scores))
	}
	f32.ExpInPlace(h.scores[:tokens*padded])
	for t := range tokens {
		weights, mean := matrixRow(h.scores, t, padded), of(mixed, t)
		f32.DotProductBatch(mean, h.columns, weights)
		f32.Scale(mean, mean, 1/f32.Sum(weights[:tokens]))
	}
}
