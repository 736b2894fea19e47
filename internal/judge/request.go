package judge

import (
	"encoding/json"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/skillatlas/skillatlas/index/verdicts"
)

// BatchSize is the number of questions in one request. It keeps the answer within a model's output limit, and a
// failed request loses little.
const BatchSize = 25

// Request is everything that a judge is given, whether it is sent to a program or printed. It has the list of one kind only.
type Request struct {
	Instructions string                 `json:"instructions"`
	Pairs        []verdicts.Inquiry     `json:"pairs,omitzero"`
	Calls        []verdicts.CallInquiry `json:"calls,omitzero"`
	Listings     []Listing              `json:"listings,omitzero"`
}

// Request asks some questions of this kind.
func (k *Kind) Request(questions []Question) Request {
	request := Request{Instructions: k.instructions}
	k.fill(&request, questions)
	return request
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
