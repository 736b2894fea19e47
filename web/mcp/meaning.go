package mcp

import (
	"context"
	"time"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
)

// warmUp is how long after the start a call waits for vectors: enough to open a
// model and read its cache, but not to fill a cold one.
const warmUp = 5 * time.Second

// waitForWarmUp holds calls back until then, so that the first answers as later ones will.
func waitForWarmUp(ctx context.Context, live *index.Live, started time.Time) {
	ctx, cancel := context.WithDeadline(ctx, started.Add(warmUp))
	defer cancel()
	_ = live.WaitMeaning(ctx) // words answer without it
}

// match is an item that answers a question.
type match struct {
	model.Ref
	ByMeaning bool `json:"by_meaning,omitempty" jsonschema:"true if it was found by meaning alone"`
}

// Matching tells whether meaning was used beside words.
type Matching struct {
	Meaning string `json:"meaning" jsonschema:"off without a model, indexing while its vectors are being made, else ready"`
	Hint    string `json:"hint,omitempty"`
}

func (a atlas) matching() Matching {
	_, progress, _ := a.live.State()
	return Matching{Meaning: progress.Meaning}
}

// hintIf says how to get a model, where there is none and meaning would help.
func (a atlas) hintIf(helps bool, m Matching) Matching {
	if _, progress, _ := a.live.State(); helps && progress.WantsModel() {
		m.Hint = "Only words were compared. To match by meaning too, the user can run: skillatlas model pull"
	}
	return m
}
