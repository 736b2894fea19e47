package encoder

import (
	"slices"
	"sync"

	"github.com/tphakala/simd/f32"
)

// bertNetwork holds the weights of a BERT model. Matrices are stored as flat slices, with a row for each token.
type bertNetwork struct {
	modelConfig
	words, positions, segments []float32
	embeddingNorm              layerNorm
	layers                     []transformerLayer
	workspaces                 sync.Pool
}

type transformerLayer struct {
	query, key, value, attentionOutput, intermediate, output linearLayer
	attentionNorm, outputNorm                                layerNorm
}

// encodingBuffers holds the buffers that are needed to encode one text.
type encodingBuffers struct {
	states, queries, keys, values, mixed, change, inner []float32
	scratch                                             []float32
	head                                                *attentionHead
}

func newEncodingBuffers(c modelConfig) *encodingBuffers {
	matrix := func(width int) []float32 { return make([]float32, maxTokens*width) }
	return &encodingBuffers{
		states: matrix(c.Width), queries: matrix(c.Width), keys: matrix(c.Width), values: matrix(c.Width),
		mixed: matrix(c.Width), change: matrix(c.Width), inner: matrix(c.Inner),
		scratch: matrix(max(c.Width, c.Inner)), head: newAttentionHead(c.Width / c.Heads),
	}
}

func matrixRow(matrix []float32, i, width int) []float32 { return matrix[i*width : (i+1)*width] }

// sumFinalHiddenStates runs the model on a sequence of token ids, and adds the final hidden state of every token to sum.
func (n *bertNetwork) sumFinalHiddenStates(sum []float32, ids []int) {
	w := n.workspaces.Get().(*encodingBuffers)
	defer n.workspaces.Put(w)
	size := len(ids) * n.Width
	states, mixed, change, inner := w.states[:size], w.mixed[:size], w.change[:size], w.inner[:len(ids)*n.Inner]

	for i, id := range ids {
		f32.Add(matrixRow(change, i, n.Width), matrixRow(n.words, id, n.Width), matrixRow(n.segments, 0, n.Width))
	}
	copy(states, n.positions)
	n.embeddingNorm.addAndNormalise(states, change)
	for i := range n.layers {
		l := &n.layers[i]
		l.query.apply(w.queries, states, w.scratch)
		l.key.apply(w.keys, states, w.scratch)
		l.value.apply(w.values, states, w.scratch)
		for from := 0; from < n.Width; from += w.head.width {
			w.head.attend(mixed[from:], w.queries[from:], w.keys[from:], w.values[from:], len(ids), n.Width)
		}
		l.attentionOutput.apply(change, mixed, w.scratch)
		l.attentionNorm.addAndNormalise(states, change)

		l.intermediate.apply(inner, states, w.scratch)
		applyGELU(inner, w.scratch)
		l.output.apply(change, inner, w.scratch)
		l.outputNorm.addAndNormalise(states, change)
	}
	for state := range slices.Chunk(states, n.Width) {
		f32.Add(sum, sum, state)
	}
}
