package embedding

import (
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/overlap"
	"github.com/skillatlas/skillatlas/index/text"
	"github.com/skillatlas/skillatlas/index/vocab"
)

// These are the parts of an item that each get an embedding vector, in the order in which the vectors are computed.
const (
	Listing = iota // its name with its description
	Body           // the opening of its body
	Parts
)

// openingChars is how many characters of an item's body are passed to the embedding model. The model reads fewer than that anyway.
const openingChars = 1000

// Texts returns the text to embed for each part of an item. An empty text gets no vector.
// A model reads "not for X" as being about X, so such clauses of the description are left out.
func Texts(item *model.Item) (texts [Parts]string) {
	if item.Kind.Callable() {
		name := strings.NewReplacer("-", " ", "_", " ").Replace(vocab.BareName(item.Name))
		texts[Listing] = strings.TrimPrefix(name+": "+overlap.PurposeOf(item), ": ")
		texts[Body] = strings.TrimSpace(model.Shorten(item.Body, openingChars))
	}
	return texts
}

// Reads reports whether the model understands the script in which a text is mostly written. An English model gives nearly the same
// vector to all Chinese texts.
func (s *Embeddings) Reads(written string) bool {
	return text.IsMostlyLatin(written) || s.Multilingual()
}

// Multilingual reports whether the model finds a Chinese sentence similar to its translation.
func (s *Embeddings) Multilingual() bool {
	const translated = 0.5
	return Cosine(s.Encode("The weather is fine today"), s.Encode("今天天气很好")) >= translated
}
