package search

import (
	"cmp"
	"context"
	"slices"
	"unicode/utf8"

	"github.com/skillatlas/skillatlas/index/internal/text"
)

// source is where a ranking finds its terms: the index, or one scan.
type source interface {
	// postings lists the documents that hold a stem, in order.
	postings(ctx context.Context, stem string) ([]posting, error)
	completions(ctx context.Context, field, prefix string) ([]candidate, error)
	corrections(ctx context.Context, field, word string, edits int) ([]candidate, error)
}

type posting struct {
	document int32
	counts   counts
}

// candidate is a term of the dictionary that the user may have meant.
type candidate struct {
	term      string
	documents int
}

// match is where one reading of a term occurs.
type match struct {
	postings []posting
	// documents counts all that hold it, in any zone.
	documents int
	weight    float64
	// guess is set where the user may have meant something else.
	guess bool
}

const maxGuesses = 6

var (
	// guessWeight is for a completion or correction of a word that no item
	// holds; asideWeight for a completion of one that some item does.
	guessWeight = 0.8
	asideWeight = 0.5
)

// matcher looks up the terms of one query.
type matcher struct {
	source  source
	known   map[string][]posting
	guessed []string
	err     error // the first failure, after which nothing more is found
}

func (m *matcher) postings(ctx context.Context, stem string) []posting {
	list, ok := m.known[stem]
	if m.err = cmp.Or(m.err, ctx.Err()); !ok && m.err == nil {
		list, m.err = m.source.postings(ctx, stem)
		m.known[stem] = list
	}
	return list
}

// all lists the documents that hold every stem within one zone.
func (m *matcher) all(ctx context.Context, stems []string) []posting {
	list := m.postings(ctx, stems[0])
	for _, stem := range stems[1:] {
		var both []posting
		others := m.postings(ctx, stem)
		for _, p := range list {
			for len(others) > 0 && others[0].document < p.document {
				others = others[1:]
			}
			if len(others) > 0 && others[0].document == p.document {
				if shared := p.counts.least(others[0].counts); shared != 0 {
					both = append(both, posting{p.document, shared})
				}
			}
		}
		list = both
	}
	return list
}

// matches lists where a term occurs, guesses last.
func (m *matcher) matches(ctx context.Context, t term) (found []match) {
	var synonyms []match
	for _, r := range t.readings {
		switch list := m.all(ctx, r.stems); {
		case len(list) == 0:
		case r.loose:
			synonyms = append(synonyms, match{postings: prominent(list), documents: len(list), weight: r.weight, guess: true})
		default:
			found = append(found, match{postings: list, documents: len(list), weight: r.weight})
		}
	}
	if isCJK(t.word) {
		return append(found, synonyms...)
	}
	weight := asideWeight
	if len(found) == 0 {
		weight = guessWeight
	}
	for _, stem := range m.guesses(ctx, t, found) {
		if list := m.postings(ctx, stem); stem != t.stem() {
			found = append(found, match{postings: list, documents: len(list), weight: weight, guess: true})
			m.guessed = append(m.guessed, stem)
		}
	}
	return append(found, synonyms...)
}

// prominent keeps the documents that have a term in their name or trigger.
func prominent(list []posting) (kept []posting) {
	for _, p := range list {
		if p.counts.in(inName) > 0 || p.counts.in(inTrigger) > 0 {
			kept = append(kept, p)
		}
	}
	return kept
}

// guesses gives the stems that an unfinished or mistyped word may stand for.
// It prefers the words of names and triggers to those of bodies.
func (m *matcher) guesses(ctx context.Context, t term, found []match) []string {
	length := utf8.RuneCountInString(t.word)
	unknown := len(found) == 0
	// A typo in the query may well be a typo in a body or two.
	doubtful := unknown || len(found) == 1 && found[0].documents <= 2 && prominent(found[0].postings) == nil
	if t.weight < 1 || builtInLexicon()[t.stem()] != nil {
		// The word is a real one, whether or not an item uses it.
		unknown, doubtful = false, false
	}
	for _, field := range []string{wordField, stemField} {
		var candidates []candidate
		if m.err == nil && (t.unfinished && (length > 1 || field == wordField) || unknown && length >= 3) {
			candidates, m.err = m.source.completions(ctx, field, t.word)
		}
		if m.err == nil && len(candidates) == 0 && doubtful && length >= 4 && length <= 30 {
			candidates = m.corrections(ctx, field, t, unknown && length >= 8)
		}
		if len(candidates) > 0 || !unknown {
			return commonest(candidates, field)
		}
	}
	return nil
}

func (m *matcher) corrections(ctx context.Context, field string, t term, twoEdits bool) (found []candidate) {
	word := t.word
	if field == stemField {
		word = t.stem()
	}
	found, m.err = m.source.corrections(ctx, field, word, 1)
	if m.err == nil && len(found) == 0 && twoEdits && field == wordField {
		found, m.err = m.source.corrections(ctx, field, word, 2)
	}
	// A word with another initial is mostly another word, unless the first
	// two letters have changed places.
	return slices.DeleteFunc(found, func(c candidate) bool {
		return len(c.term) < 3 || c.term[0] != word[0] && (c.term[0] != word[1] || c.term[1] != word[0])
	})
}

func commonest(candidates []candidate, field string) (stems []string) {
	slices.SortFunc(candidates, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(b.documents, a.documents), cmp.Compare(a.term, b.term))
	})
	for _, c := range candidates {
		stem := c.term
		if field == wordField {
			stem = text.Stem(stem)
		}
		if len(stems) < maxGuesses && !slices.Contains(stems, stem) {
			stems = append(stems, stem)
		}
	}
	return stems
}
