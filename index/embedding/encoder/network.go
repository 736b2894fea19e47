package encoder

import (
	"sync"

	"github.com/tphakala/simd/f32"

	"github.com/skillatlas/skillatlas/index/embedding/encoder/matrix"
)

// bertNetwork holds the weights of a BERT model.
type bertNetwork struct {
	modelConfig
	words, positions, segments matrix.Matrix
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
	matrix.Multiplier
	states, queries, keys, values, mixed, change, inner, scores []float32
}

func newEncodingBuffers(c modelConfig) *encodingBuffers {
	buffer := func(rows int) []float32 { return make([]float32, rows*maxTokens) }
	return &encodingBuffers{
		states: buffer(c.Width), queries: buffer(c.Width), keys: buffer(c.Width), values: buffer(c.Width),
		mixed: buffer(c.Width), change: buffer(c.Width), inner: buffer(c.Inner), scores: buffer(maxTokens),
	}
}

// sumFinalHiddenStates runs the model on a sequence of token ids, and sets sum to the sum of the tokens' final hidden states.
//
// Each token is a column of the matrices, so SIMD instructions work on several tokens at once, and the weights are used
// as the file has them. No column reads the columns of padding after the last token.
func (n *bertNetwork) sumFinalHiddenStates(sum []float32, ids []int) {
	w := n.workspaces.Get().(*encodingBuffers)
	defer n.workspaces.Put(w)
	tokens, columns, headWidth := len(ids), matrix.Padded(len(ids)), n.Width/n.Heads
	view := func(buffer []float32) matrix.Matrix { return matrix.New(buffer, n.Width, columns) }
	states, queries, keys, values := view(w.states), view(w.queries), view(w.keys), view(w.values)
	mixed, change, inner := view(w.mixed), view(w.change), matrix.New(w.inner, n.Inner, columns)

	clear(states.Values)
	clear(change.Values)
	for t, id := range ids {
		position, segment := n.positions.Row(t), n.segments.Row(0)
		for i, word := range n.words.Row(id) {
			states.Values[i*columns+t] = word + segment[i] + position[i]
		}
	}
	n.embeddingNorm.addAndNormalise(states, change)
	for i := range n.layers {
		l := &n.layers[i]
		l.query.apply(queries, states, w)
		l.key.apply(keys, states, w)
		l.value.apply(values, states, w)
		for first := 0; first < n.Width; first += headWidth {
			head := func(m matrix.Matrix, columns int) matrix.Matrix { return m.Slice(first, headWidth, columns) }
			attend(head(mixed, columns), head(queries, columns), head(keys, tokens), head(values, tokens), w)
		}
		l.attentionOutput.apply(change, mixed, w)
		l.attentionNorm.addAndNormalise(states, change)

		l.intermediate.apply(inner, states, w)
		applyGELU(inner.Values, w.scores)
		l.output.apply(change, inner, w)
		l.outputNorm.addAndNormalise(states, change)
	}
	for i := range sum {
		sum[i] = f32.Sum(states.Row(i)[:tokens])
	}
}
