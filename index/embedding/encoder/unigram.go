package encoder

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"
	"github.com/sugarme/tokenizer/spm"
)

const (
	wordStart      = "▁"
	unknownPenalty = 10
	// As in Hugging Face's tokenizer, a grapheme of fewer than shortGrapheme bytes is looked up whole in the character map.
	shortGrapheme = 6
)

// unigramTokenizer is SentencePiece's tokenizer. The tokenizer library is used only to read the character map. Its own
// normalizer drops the text after the first replacement, and its search misses pieces of over 20 bytes, which are
// common outside the Latin script.
type unigramTokenizer struct {
	charsmap     *spm.Precompiled
	ids          map[string]int
	scores       []float64
	longest      int
	unknown      int
	unknownScore float64
}

func newUnigram(spec *tokenizerSpec, words int) (*unigramTokenizer, error) {
	var vocab [][2]any
	if err := json.Unmarshal(spec.Model.Vocab, &vocab); err != nil {
		return nil, fmt.Errorf("the vocabulary is damaged: %w", err)
	}
	u := &unigramTokenizer{ids: make(map[string]int, len(vocab)), scores: make([]float64, len(vocab)), unknown: spec.Model.UnknownID}
	for id, entry := range vocab {
		piece, isText := entry[0].(string)
		score, isNumber := entry[1].(float64)
		if !isText || !isNumber {
			return nil, fmt.Errorf("entry %d of the vocabulary is damaged", id)
		} else if id >= words {
			return nil, errOutsideVocabulary(piece, words)
		}
		u.ids[piece], u.scores[id], u.longest = id, score, max(u.longest, len(piece))
	}
	charsmap := spec.Normalizer.Charsmap
	switch {
	case spec.Model.ByteFallback:
		return nil, errors.New("byte_fallback is not supported")
	case u.unknown < 0 || u.unknown >= len(vocab):
		return nil, errors.New("unk_id is not in the vocabulary")
	case len(charsmap) < 4 || uint64(binary.LittleEndian.Uint32(charsmap)) > uint64(len(charsmap)-4):
		return nil, errors.New("precompiled_charsmap is incomplete")
	}
	u.unknownScore = slices.Min(u.scores) - unknownPenalty
	var err error
	u.charsmap, err = spm.NewPrecompiledFrom(charsmap)
	return u, err
}

func (u *unigramTokenizer) words(text string) iter.Seq[string] {
	var plain strings.Builder
	for graphemes := uniseg.NewGraphemes(text); graphemes.Next(); {
		if grapheme := graphemes.Str(); len(grapheme) >= shortGrapheme || !u.writeNormalizedForm(&plain, grapheme) {
			for _, r := range grapheme {
				if !u.writeNormalizedForm(&plain, string(r)) {
					plain.WriteRune(r)
				}
			}
		}
	}
	return strings.FieldsSeq(plain.String())
}

// writeNormalizedForm writes the replacement that the model's normalization table gives for some text, and reports whether the
// table has an entry for that text. The replacement may be empty.
func (u *unigramTokenizer) writeNormalizedForm(plain *strings.Builder, text string) bool {
	found := u.charsmap.Trie.CommonPrefixSearch([]byte(text))
	if len(found) > 0 {
		replacement, _, _ := strings.Cut(u.charsmap.Normalized[found[0]:], "\x00")
		plain.WriteString(replacement)
	}
	return len(found) > 0
}

// appendIDs splits a word into the vocabulary pieces whose scores have the highest sum, and appends the ids of those pieces.
func (u *unigramTokenizer) appendIDs(ids []int, word string) []int {
	word = wordStart + word
	type path struct {
		score      float64
		length, id int // of its last piece
	}
	best := make([]path, len(word)+1)
	offer := func(from, to, id int, score float64) {
		score += best[from].score
		if best[to].length == 0 || score > best[to].score {
			best[to] = path{score, to - from, id}
		}
	}
	for from, first := range word {
		for to := from + 1; to <= min(len(word), from+u.longest); to++ {
			if to < len(word) && !utf8.RuneStart(word[to]) {
				continue
			}
			if id, found := u.ids[word[from:to]]; found {
				offer(from, to, id, u.scores[id])
			}
		}
		offer(from, from+utf8.RuneLen(first), u.unknown, u.unknownScore)
	}
	start := len(ids)
	for at := len(word); at > 0; at -= best[at].length {
		if id := best[at].id; id != u.unknown || len(ids) == start || ids[len(ids)-1] != id {
			ids = append(ids, id)
		}
	}
	slices.Reverse(ids[start:])
	return ids
}
