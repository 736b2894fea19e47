package encoder

import (
	"math"
	"slices"

	"github.com/tphakala/simd/f32"

	"github.com/skillatlas/skillatlas/index/embedding/encoder/matrix"
)

// linearLayer is a fully connected layer, with a row of weights for each output.
type linearLayer struct {
	weights matrix.Matrix
	bias    []float32
}

func (l *linearLayer) apply(out, in matrix.Matrix, w *encodingBuffers) {
	w.Multiply(out, l.weights, in)
	for i, bias := range l.bias {
		f32.AddScalar(out.Row(i), out.Row(i), bias)
	}
}

type layerNorm struct {
	gain, bias []float32
	epsilon    float64
}

// addAndNormalise adds change to states, and normalises each column.
func (n *layerNorm) addAndNormalise(states, change matrix.Matrix) {
	var buffers [3][maxTokens]float32
	means, squares, scales := buffers[0][:states.Columns], buffers[1][:states.Columns], buffers[2][:states.Columns]
	f32.Add(states.Values, states.Values, change.Values)
	for row := range slices.Chunk(states.Values, states.Columns) {
		f32.AddScaled(means, 1/float32(states.Rows), row)
	}
	for row := range slices.Chunk(states.Values, states.Columns) {
		f32.Sub(row, row, means)
		f32.MulAdd(squares, row, row)
	}
	for t, sum := range squares {
		scales[t] = float32(1 / math.Sqrt(float64(sum)/float64(states.Rows)+n.epsilon))
	}
	for i, gain := range n.gain {
		row := states.Row(i)
		f32.Mul(row, row, scales)
		f32.Affine(row, row, gain, n.bias[i])
	}
}

// applyGELU applies the GELU activation in place. The SIMD library has no erf, so it uses x·sigmoid(ax + bx³), which is within 0.0005.
func applyGELU(values, scratch []float32) {
	const a, b, chunk = 1.5957691216, 0.0713548163, 2048
	for x := range slices.Chunk(values, chunk) {
		gate := scratch[:len(x)]
		f32.Mul(gate, x, x)
		f32.Affine(gate, gate, b, a)
		f32.Mul(gate, gate, x)
		f32.SigmoidInPlace(gate)
		f32.Mul(x, x, gate)
	}
}
