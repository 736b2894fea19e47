// Package judge puts shortlisted pairs to a large language model, and reads its answers. See docs/overlaps.md.
package judge

import (
	_ "embed"
	"encoding/json"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/skillatlas/skillatlas/index/verdicts"
)

// BatchSize keeps an answer within what a model writes in one go, and a failure cheap.
const BatchSize = 25

//go:embed instructions.txt
var instructions string

// Request is all that a judge is given, by whichever route.
type Request struct {
	Instructions string             `json:"instructions"`
	Pairs        []verdicts.Inquiry `json:"pairs"`
}

// NewRequest asks about some pairs.
func NewRequest(pairs []verdicts.Inquiry) Request {
	return Request{instructions, append([]verdicts.Inquiry{}, pairs...)}
}

// Write sends the request as a program reads it. Indents and escaped HTML would only cost tokens.
func (r Request) Write(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(r)
}

// Tokens estimates the request's size: four ASCII characters make a token, and any other is one.
func (r Request) Tokens() int {
	var text strings.Builder
	_ = r.Write(&text) // strings cannot fail to be encoded
	quarters := 0
	for _, char := range text.String() {
		if quarters++; char >= utf8.RuneSelf {
			quarters += 3
		}
	}
	return quarters / 4
}
