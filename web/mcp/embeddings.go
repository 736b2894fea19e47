package mcp

import (
	"context"
	"time"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
)

// warmUp is how long after the server's start a call may wait for the embeddings.
// It is enough to load the model and read cached embeddings, but not to compute new ones.
const warmUp = 5 * time.Second

// waitForWarmUp delays an early call until the embeddings are ready, so that it gets the same answer as a later call would.
func waitForWarmUp(ctx context.Context, live *index.Live, started time.Time) {
	ctx, cancel := context.WithDeadline(ctx, started.Add(warmUp))
	defer cancel()
	_ = live.WaitMeaning(ctx) // If the wait times out, the call is answered by words alone.
}

// similarItemOutput describes an existing item that is similar to a draft, in the result of an MCP tool.
type similarItemOutput struct {
	model.Ref
	ByMeaning bool `json:"by_meaning,omitempty" jsonschema:"true if it was found by meaning alone"`
}

// Matching tells whether embeddings were compared as well as words.
type Matching struct {
	Meaning string `json:"meaning" jsonschema:"off without a model, indexing while its vectors are being made, else ready"`
	Hint    string `json:"hint,omitempty"`
}

func (t toolHandlers) semanticSearchStatus() Matching {
	_, progress, _ := t.live.State()
	return Matching{Meaning: progress.Meaning}
}

// addModelHintIf adds a hint on how to download the embedding model, if none is installed and it would have helped this answer.
func (t toolHandlers) addModelHintIf(helps bool, m Matching) Matching {
	_, progress, _ := t.live.State()
	if helps && progress.WantsModel() {
		m.Hint = "Only words were compared. To match by meaning too, the user can run: skillatlas model pull"
	}
	return m
}
