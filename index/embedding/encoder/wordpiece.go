package encoder

import (
	"encoding/json"
	"fmt"
	"iter"
	"strings"
	"unicode"

	"github.com/sugarme/tokenizer/model"
	"github.com/sugarme/tokenizer/model/wordpiece"
	"github.com/sugarme/tokenizer/normalizer"
	"golang.org/x/text/unicode/norm"
)

// wordPieceTokenizer is BERT's tokenizer. The tokenizer library splits words into pieces. Normalizing is done
// here, because the library keeps accents that BERT drops.
type wordPieceTokenizer struct {
	normalizerSpec
	pieces wordpiece.WordPiece
}

func newWordPiece(spec *tokenizerSpec, words int) (*wordPieceTokenizer, error) {
	var vocab model.Vocab
	if err := json.Unmarshal(spec.Model.Vocab, &vocab); err != nil {
		return nil, fmt.Errorf("the vocabulary is damaged: %w", err)
	}
	for token, id := range vocab {
		if id < 0 || id >= words {
			return nil, errOutsideVocabulary(token, words)
		}
	}
	if _, found := vocab[spec.Model.Unknown]; !found {
		return nil, errOutsideVocabulary(spec.Model.Unknown, words)
	}
	if spec.Normalizer.StripAccents == nil {
		spec.Normalizer.StripAccents = new(spec.Normalizer.Lowercase)
	}
	pieces := wordpiece.NewWordPieceBuilder().Vocab(&vocab).UnkToken(spec.Model.Unknown).
		ContinuingSubwordPrefix(spec.Model.Prefix).MaxInputCharsPerWord(spec.Model.LongestWord).Build()
	return &wordPieceTokenizer{spec.Normalizer, pieces}, nil
}

func (w *wordPieceTokenizer) words(text string) iter.Seq[string] {
	if *w.StripAccents {
		text = norm.NFD.String(text)
	}
	var spaced strings.Builder
	for _, r := range text {
		switch {
		case r == '\t' || r == '\n' || r == '\r':
			spaced.WriteByte(' ')
		case w.Clean && (r == unicode.ReplacementChar || unicode.In(r, unicode.Cc, unicode.Cf, unicode.Co)):
		case *w.StripAccents && unicode.Is(unicode.Mn, r):
		case normalizer.IsBertPunctuation(r) || w.Chinese && normalizer.IsChinese(r):
			spaced.WriteString(" " + string(r) + " ")
		case w.Lowercase:
			spaced.WriteRune(unicode.ToLower(r))
		default:
			spaced.WriteRune(r)
		}
	}
	return strings.FieldsSeq(spaced.String())
}

func (w *wordPieceTokenizer) appendIDs(ids []int, word string) []int {
	tokens, _ := w.pieces.Tokenize(word) // It fails only without an unknown token.
	for _, token := range tokens {
		ids = append(ids, token.Id)
	}
	return ids
}
