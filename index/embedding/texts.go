package embedding

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/vocab"
)

// The parts of an item that have a vector each, in the order in which they are made.
const (
	Listing = iota // its name with its description
	Body           // the opening of its body
	Parts
)

// openingChars is how much of a body is passed to the model, which reads less than that anyway.
const openingChars = 1000

// Texts returns what is encoded of each part. An empty part has no vector.
func Texts(item *model.Item) (texts [Parts]string) {
	if item.Kind.Callable() {
		name := strings.NewReplacer("-", " ", "_", " ").Replace(vocab.BareName(item.Name))
		texts[Listing] = strings.TrimPrefix(name+": "+item.Listing(), ": ")
		texts[Body] = strings.TrimSpace(model.Shorten(item.Body, openingChars))
	}
	return texts
}

// Reads reports whether the model understands the script in which a text is mostly written. An English model gives nearly the same
// vector to all Chinese texts. A model counts as multilingual if it finds a Chinese sentence similar to its translation.
func (s *Embeddings) Reads(text string) bool {
	const translated = 0.5
	balance := 0
	for _, r := range text {
		if unicode.Is(unicode.Latin, r) {
			balance++
		} else if unicode.IsLetter(r) {
			balance -= utf8.RuneLen(r)
		}
	}
	return balance >= 0 || Cosine(s.Encode("The weather is fine today"), s.Encode("今天天气很好")) >= translated
}
