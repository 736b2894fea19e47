package encoder

import (
	"math"
	"slices"

	"github.com/tphakala/simd/f32"
)

// linear has a row of weights for each output.
type linear struct {
	weights, bias []float32
	inputs        int
}

// tileFloats of weights stay in the first-level cache while every token passes them.
const tileFloats = 6144

func (l *linear) apply(out, in, spare []float32) {
	outputs, tokens := len(l.bias), len(in)/l.inputs
	step := max(4, tileFloats/l.inputs&^3)
	for from := 0; from < outputs; from += step {
		rows := min(step, outputs-from)
		// The copy is aligned to cache lines, which the file is not.
		tile := spare[:copy(spare, l.weights[from*l.inputs:(from+rows)*l.inputs])]
		for t := range tokens {
			f32.DotProductStrided(out[t*outputs+from:], tile, row(in, t, l.inputs), rows, l.inputs, l.inputs)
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

// gelu uses x·sigmoid(ax + bx³), within 0.0005 of the exact function, because the library has no erf.
func gelu(values, spare []float32) {
	const a, b, chunk = 1.5957691216, 0.0713548163, 2048
	for x := range slices.Chunk(values, chunk) {
		gate := spare[:len(x)]
		f32.Mul(gate, x, x)
		f32.Affine(gate, gate, b, a)
		f32.Mul(gate, gate, x)
		f32.SigmoidInPlace(gate)
		f32.Mul(x, x, gate)
	}
}
