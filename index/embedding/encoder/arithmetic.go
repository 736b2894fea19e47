package encoder

import (
	"math"
	"slices"

	"github.com/tphakala/simd/f32"
)

// linearLayer is a fully connected layer, with a row of weights for each output.
type linearLayer struct {
	weights, bias []float32
	inputs        int
}

// tileFloats is how many weights are applied to all tokens at a time. That many fit in the CPU's first-level cache.
const tileFloats = 6144

func (l *linearLayer) apply(out, in, scratch []float32) {
	outputs, tokens := len(l.bias), len(in)/l.inputs
	step := max(4, tileFloats/l.inputs&^3)
	for from := 0; from < outputs; from += step {
		rows := min(step, outputs-from)
		// The weights are copied because the buffer is aligned to cache lines, and the mapped file is not.
		tile := scratch[:copy(scratch, l.weights[from*l.inputs:(from+rows)*l.inputs])]
		for t := range tokens {
			f32.DotProductStrided(out[t*outputs+from:], tile, matrixRow(in, t, l.inputs), rows, l.inputs, l.inputs)
		}
	}
	for output := range slices.Chunk(out[:tokens*outputs], outputs) {
		f32.Add(output, output, l.bias)
	}
}

type layerNorm struct {
	gain, bias []float32
	epsilon    float64
}

func (n *layerNorm) addAndNormalise(states, change []float32) {
	f32.Add(states, states, change)
	for state := range slices.Chunk(states, len(n.gain)) {
		f32.AddScalar(state, state, -f32.Mean(state))
		variance := float64(f32.SumOfSquares(state)) / float64(len(state))
		f32.Scale(state, state, float32(1/math.Sqrt(variance+n.epsilon)))
		f32.FMA(state, state, n.gain, n.bias)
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
