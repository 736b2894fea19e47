package search

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skillatlas/skillatlas/index/embedding"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/text"
)

// MaxQuery is the greatest length of a query, in characters.
const MaxQuery = 1000

var filterKeys = []string{"kind", "repo", "plugin", "status", "model", "tool", "assistant", "owner", "changed"}

// Query is a parsed search query: its words, phrases, exclusions and filters.
type Query struct {
	// Filters holds the values of filters such as kind:skill, by key and as written. Without holds those
	// of negated filters, such as -kind:hook. The caller applies both.
	Filters, Without map[string][]string
	// Unfiltered is the input without its filters.
	Unfiltered string

	params *Parameters
	// text is the input without filters and exclusions. name is the same text in the form in which whole item names are indexed.
	text, name         string
	terms              []queryTerm
	required, excluded []exactPhrase
	// translations holds the English item names that a Chinese, Japanese or Korean query translates to.
	translations []string
	// space and vector are set by WithMeaning, and let the query be ranked by semantic similarity.
	embeddings *embedding.Embeddings
	vector     embedding.Vector
}

// Parse reads a query. abbreviations maps short forms to long ones, and adds
// to those built in. The only error is a query longer than MaxQuery.
func Parse(input string, abbreviations map[string]string) (Query, error) {
	return DefaultParameters().Parse(input, abbreviations)
}

// Parse is like the function Parse, but the query will be ranked with these parameters instead of the defaults.
func (p Parameters) Parse(input string, abbreviations map[string]string) (Query, error) {
	if length := utf8.RuneCountInString(input); length > MaxQuery {
		return Query{}, fmt.Errorf("the query has %d characters, and the limit is %d", length, MaxQuery)
	}
	q := Query{params: &p, Filters: map[string][]string{}, Without: map[string][]string{}}
	var ranked []string
	typing := false
	for rest := strings.TrimSpace(input); rest != ""; rest = strings.TrimSpace(rest) {
		c, after := nextClause(rest)
		if c.key == "" {
			q.Unfiltered = strings.TrimSpace(q.Unfiltered + " " + rest[:len(rest)-len(after)])
		}
		rest = after
		switch {
		case c.key != "" && c.value == "":
			// A filter without a value is ignored, since the user is still typing it.
		case c.key != "" && c.negated:
			q.Without[c.key] = append(q.Without[c.key], c.value)
		case c.key != "":
			q.Filters[c.key] = append(q.Filters[c.key], c.value)
		case c.negated:
			q.excluded = appendPhrase(q.excluded, c.value)
		default:
			if c.quoted {
				q.required = appendPhrase(q.required, c.value)
			}
			ranked, typing = append(ranked, c.value), !c.quoted
		}
	}
	q.text = strings.Join(ranked, " ")
	q.name = wholeNameTerm(q.text)
	lexicon := text.NewLexicon(abbreviations)
	q.terms, q.translations = p.parseQueryTerms(q.text, typing, lexicon), translatedNames(q.text, lexicon)
	return q, nil
}

func (q Query) wholeNameTerms() []string { return append([]string{q.name}, q.translations...) }

// Text returns the query without its filters and exclusions.
func (q Query) Text() string { return q.text }

// Empty reports whether the query has no text to rank by.
func (q Query) Empty() bool { return len(q.terms) == 0 }

// Wordless reports whether the query consists of punctuation or symbols alone. A lone dash or quotation
// mark beside a filter does not count, since the user is probably still typing.
func (q Query) Wordless() bool {
	return q.Empty() && (q.text != "" || q.Unfiltered != "" && len(q.excluded)+len(q.Filters)+len(q.Without) == 0)
}

// Excludes reports whether the item holds a word or phrase that the query rules out.
func (q Query) Excludes(it *model.Item) bool {
	return len(q.excluded) > 0 && slices.ContainsFunc(q.excluded, searchableTextOf(it).containsPhrase)
}

func (q Query) hasPhrases(it *model.Item) bool {
	for _, p := range q.required {
		if !searchableTextOf(it).containsPhrase(p) {
			return false
		}
	}
	return true
}

// queryClause is one piece of a query: [-][key:]value, where value may be quoted.
type queryClause struct {
	key, value      string
	negated, quoted bool
}

func nextClause(input string) (c queryClause, rest string) {
	// One dash excludes a word. Two dashes, as in --force, are ordinary text.
	if after, ok := strings.CutPrefix(input, "-"); ok && !strings.HasPrefix(after, "-") {
		c.negated, input = true, after
	}
	for _, key := range filterKeys {
		if n := len(key); len(input) > n && input[n] == ':' && strings.EqualFold(input[:n], key) {
			c.key, input = key, input[n+1:]
			break
		}
	}
	if first, size := utf8.DecodeRuneInString(input); isQuote(first) {
		if end := strings.IndexFunc(input[size:], isQuote); end >= 0 {
			_, closing := utf8.DecodeRuneInString(input[size+end:])
			c.value, c.quoted = input[size:size+end], true
			return c, input[size+end+closing:]
		}
		input = input[size:]
	}
	end := strings.IndexFunc(input, unicode.IsSpace)
	if end < 0 {
		end = len(input)
	}
	c.value = input[:end]
	return c, input[end:]
}

func isQuote(r rune) bool { return r == '"' || r == '“' || r == '”' }
