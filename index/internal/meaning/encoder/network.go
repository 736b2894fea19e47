package encoder

import (
	"math"
	"slices"
	"sync"

	"github.com/tphakala/simd/f32"
)

// network is BERT. Its matrices are flat, with a row for each token.
type network struct {
	config
	words, positions, segments []float32
	embedded                   layerNorm
	layers                     []layer
	workspaces                 sync.Pool
}

type layer struct {
	query, key, value, merge, widen, narrow linear
	attended, finished                      layerNorm
}

// workspace holds what one text needs on its way through the network.
type workspace struct {
	states, queries, keys, values, mixed, change, inner []float32
	scores, columns, spare                              []float32
}

func newWorkspace(c config) *workspace {
	matrix := func(width int) []float32 { return make([]float32, maxTokens*width) }
	return &workspace{
		states: matrix(c.Width), queries: matrix(c.Width), keys: matrix(c.Width), values: matrix(c.Width),
		mixed: matrix(c.Width), change: matrix(c.Width), inner: matrix(c.Inner),
		scores: matrix(maxTokens), columns: matrix(c.Width), spare: matrix(max(c.Width, c.Inner)),
	}
}

func row(matrix []float32, i, width int) []float32 { return matrix[i*width : (i+1)*width] }

// sumOfStates adds every token's last state to sum.
func (n *network) sumOfStates(sum []float32, ids []int) {
	w := n.workspaces.Get().(*workspace)
	defer n.workspaces.Put(w)
	size := len(ids) * n.Width
	states, mixed, change, inner := w.states[:size], w.mixed[:size], w.change[:size], w.inner[:len(ids)*n.Inner]

	for i, id := range ids {
		f32.Add(row(change, i, n.Width), row(n.words, id, n.Width), row(n.segments, 0, n.Width))
	}
	copy(states, n.positions)
	n.embedded.addAndNormalise(states, change)
	for i := range n.layers {
		l := &n.layers[i]
		l.query.apply(w.queries, states, w.spare)
		l.key.apply(w.keys, states, w.spare)
		l.value.apply(w.values, states, w.spare)
		n.attend(w, len(ids))
		l.merge.apply(change, mixed, w.spare)
		l.attended.addAndNormalise(states, change)

		l.widen.apply(inner, states, w.spare)
		gelu(inner, w.spare)
		l.narrow.apply(change, inner, w.spare)
		l.finished.addAndNormalise(states, change)
	}
	for state := range slices.Chunk(states, n.Width) {
		f32.Add(sum, sum, state)
	}
}

// attend gives each token, head by head, the mean of all values weighted by how well their keys fit its query.
func (n *network) attend(w *workspace, tokens int) {
	head := n.Width / n.Heads
	queries, scores := w.queries[:tokens*n.Width], w.scores[:tokens]
	f32.Scale(queries, queries, float32(1/math.Sqrt(float64(head))))
	for t := range tokens {
		for d, value := range row(w.values, t, n.Width) {
			w.columns[d*tokens+t] = value
		}
	}
	for from := 0; from < n.Width; from += head {
		for t := range tokens {
			at := t*n.Width + from
			f32.DotProductStrided(scores, w.keys[from:], queries[at:at+head], tokens, head, n.Width)
			softmax(scores)
			f32.DotProductStrided(w.mixed[at:at+head], w.columns[from*tokens:], scores, head, tokens, tokens)
		}
	}
}
