package encoder

import (
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"regexp"
	"strings"
)

// maxBytes is how much of a text is tokenized. Far less is enough to reach maxTokens, unless the text is nearly all white space.
const maxBytes = 16 << 10

// tokenizerSpec holds the fields of a tokenizer.json that this package uses.
type tokenizerSpec struct {
	Added []struct {
		ID      int
		Content string
	} `json:"added_tokens"`
	Normalizer normalizerSpec
	Splitter   splitterSpec `json:"pre_tokenizer"`
	Template   struct {
		Single []struct{ SpecialToken struct{ ID string } }
	} `json:"post_processor"`
	Model struct {
		Type         string
		Vocab        json.RawMessage
		Unknown      string `json:"unk_token"`
		UnknownID    int    `json:"unk_id"`
		Prefix       string `json:"continuing_subword_prefix"`
		LongestWord  int    `json:"max_input_chars_per_word"`
		ByteFallback bool   `json:"byte_fallback"`
	}
}

type normalizerSpec struct {
	Type         string
	Clean        bool  `json:"clean_text"`
	Chinese      bool  `json:"handle_chinese_chars"`
	StripAccents *bool `json:"strip_accents"`
	Lowercase    bool
	Charsmap     []byte `json:"precompiled_charsmap"`
}

type splitterSpec struct {
	Type  string
	Steps []splitterSpec `json:"pretokenizers"`
}

func (s splitterSpec) String() string {
	if len(s.Steps) > 0 {
		return fmt.Sprint(s.Steps)
	}
	return s.Type
}

// tokenizationScheme is a tokenizing algorithm, such as WordPiece. It splits text into words, and words into tokens.
type tokenizationScheme interface {
	words(text string) iter.Seq[string]
	appendIDs(ids []int, word string) []int
}

type tokenizer struct {
	tokenizationScheme
	first, last int
	added       map[string]int // tokens such as [SEP], which count wherever a text spells them
	anyAdded    *regexp.Regexp
}

// readTokenizer reads a tokenizer.json, and checks that every token id is below words, the size of the model's vocabulary.
func readTokenizer(path string, words int) (*tokenizer, error) {
	var spec tokenizerSpec
	err := readJSON(path, &spec)
	if err != nil {
		return nil, err
	}
	if spec.Model.Vocab == nil {
		return nil, errors.New("it holds no vocabulary")
	}
	t := &tokenizer{added: map[string]int{}}
	switch kind := fmt.Sprintf("%s with %s and %s", spec.Model.Type, spec.Normalizer.Type, spec.Splitter); kind {
	case "WordPiece with BertNormalizer and BertPreTokenizer":
		t.tokenizationScheme, err = newWordPiece(&spec, words)
	case "Unigram with Precompiled and [WhitespaceSplit Metaspace]":
		t.tokenizationScheme, err = newUnigram(&spec, words)
	default:
		err = fmt.Errorf("%q is not supported, only BERT's WordPiece and SentencePiece's Unigram", kind)
	}
	if err != nil {
		return nil, err
	}
	var patterns []string
	for _, token := range spec.Added {
		if token.ID < 0 || token.ID >= words || token.Content == "" {
			return nil, errOutsideVocabulary(token.Content, words)
		}
		t.added[token.Content] = token.ID
		patterns = append(patterns, regexp.QuoteMeta(token.Content))
	}
	if t.anyAdded, err = regexp.Compile(strings.Join(patterns, "|")); err != nil {
		return nil, err
	}
	t.anyAdded.Longest()
	if around := spec.Template.Single; len(around) == 3 {
		first, hasFirst := t.added[around[0].SpecialToken.ID]
		last, hasLast := t.added[around[2].SpecialToken.ID]
		if hasFirst && hasLast {
			t.first, t.last = first, last
			return t, nil
		}
	}
	return nil, errors.New("only a post_processor that puts one added token on each side of the text is supported")
}

func errOutsideVocabulary(token string, words int) error {
	return fmt.Errorf("the token %q is not among the %d that %s allows", token, words, configFile)
}

func (t *tokenizer) tokenIDs(text string) []int {
	text = strings.ToValidUTF8(text[:min(len(text), maxBytes)], "\uFFFD")
	ids, from := append(make([]int, 0, maxTokens), t.first), 0
	for _, at := range t.anyAdded.FindAllStringIndex(text, maxTokens) {
		ids = append(t.appendIDsOfPlainText(ids, text[from:at[0]]), t.added[text[at[0]:at[1]]])
		from = at[1]
	}
	ids = t.appendIDsOfPlainText(ids, text[from:])
	return append(ids[:min(len(ids), maxTokens-1)], t.last)
}

func (t *tokenizer) appendIDsOfPlainText(ids []int, text string) []int {
	for word := range t.words(text) {
		if len(ids) >= maxTokens {
			break
		}
		ids = t.appendIDs(ids, word)
	}
	return ids
}
