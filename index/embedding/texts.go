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

// openingChars is more than the model reads of a text.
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

// Reads reports whether the model can make sense of a text's script. To an
// English model all Chinese is alike, so its cosines would be noise.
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
