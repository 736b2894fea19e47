// Package judge picks the pairs of items that may conflict, asks a large language model about them, and reads its verdicts.
package judge

import (
	_ "embed"
	"encoding/json"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/skillatlas/skillatlas/index/verdicts"
)

// BatchSize is the number of pairs in one request. It keeps the answer within a model's output limit, and a failed request loses little.
const BatchSize = 25

//go:embed instructions.txt
var instructions string

// Request is everything that a judge is given, whether it is sent to a program or printed.
type Request struct {
	Instructions string             `json:"instructions"`
	Pairs        []verdicts.Inquiry `json:"pairs"`
}

// NewRequest builds the request that asks a language model to judge the given pairs of items.
func NewRequest(pairs []verdicts.Inquiry) Request {
	return Request{instructions, append([]verdicts.Inquiry{}, pairs...)}
}

// Write writes the request as compact JSON, because indentation and HTML escaping would only waste the model's tokens.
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
		quarters++
		if char >= utf8.RuneSelf {
			quarters += 3
		}
	}
	return quarters / 4
}
