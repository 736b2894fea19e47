package encoder

import (
	"math"
	"slices"

	"github.com/tphakala/simd/f32"

	"github.com/skillatlas/skillatlas/index/embedding/encoder/matrix"
)

// attend runs one attention head. It gives each token the mean of all values, weighted by the softmax of how well their
// keys fit its query. The keys and values must not include padding.
func attend(mixed, queries, keys, values matrix.Matrix, w *encodingBuffers) {
	var buffers [3][maxTokens]float32
	highest, excess, sums := buffers[0][:queries.Columns], buffers[1][:queries.Columns], buffers[2][:queries.Columns]
	scores := matrix.New(w.scores, keys.Columns, queries.Columns)
	f32.Scale(queries.Values, queries.Values, float32(1/math.Sqrt(float64(queries.Rows))))
	w.Multiply(scores, keys.Transposed(), queries)

	// The SIMD library has no maximum of two vectors, so this uses max(a, b) = a + ReLU(b - a).
	copy(highest, scores.Row(0))
	rows := slices.Chunk(scores.Values, scores.Columns)
	for row := range rows {
		f32.Sub(excess, row, highest)
		f32.ReLUInPlace(excess)
		f32.Add(highest, highest, excess)
	}
	for row := range rows {
		f32.Sub(row, row, highest)
		f32.ExpInPlace(row)
		f32.Add(sums, sums, row)
	}
	w.Multiply(mixed, values, scores)
	for row := range slices.Chunk(mixed.Values, mixed.Columns) {
		f32.Div(row, row, sums)
	}
}
