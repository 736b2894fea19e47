package search

import (
	"cmp"
	"context"
	"slices"
	"unicode/utf8"

	"github.com/skillatlas/skillatlas/index/internal/text"
)

const (
	// guessWeight is for what the user most likely meant; asideWeight is for
	// what they may have meant.
	guessWeight = 0.8
	asideWeight = 0.3
	maxGuesses  = 6
	// dominance is how many times commoner than a word its completion must be
	// for the word to count as unfinished.
	dominance = 8
)

// The lengths of word, in letters, at which each kind of guess begins.
const (
	completedFrom = 3 // unless it is the word being typed
	correctedFrom = 4
	// Short words have real words for neighbours: helm is no typo of help.
	trustedFrom  = 6
	twoEditsFrom = 8
	guessedUpTo  = 30
)

// candidate is a term of the dictionary that the user may have meant.
type candidate struct {
	term      string
	documents int
}

// guesses finds what an unfinished, mistyped or run-together word may stand
// for, given where it is found as written. It tries the words of names and
// triggers before those of bodies.
func (m *matcher) guesses(ctx context.Context, t term, found []match) []match {
	length := utf8.RuneCountInString(t.word)
	if isCJK(t.word) || length > guessedUpTo {
		return nil
	}
	inLexicon := t.minor || text.InLexicon(t.stem())
	unknown := len(found) == 0 && !inLexicon
	// A typo in the query may well be a typo in a body or two.
	doubtful := unknown || !inLexicon && spread(found) <= 2 && prominent(found[0].postings) == nil

	for _, field := range []string{wordField, stemField} {
		if t.unfinished && field == wordField || unknown && length >= completedFrom {
			completions := m.commonest(ctx, t, field, m.completions(ctx, field, t.word))
			if len(completions) > 0 {
				return trusted(completions, unknown || !inLexicon && dominates(completions[0], found[0]))
			}
		}
		if doubtful && length >= correctedFrom {
			if corrections := m.commonest(ctx, t, field, m.corrections(ctx, field, t, unknown)); len(corrections) > 0 {
				// The stem of knitting is as short as helm, and as near to kit.
				long := length >= trustedFrom && (field == wordField || len(t.stem()) >= trustedFrom)
				return trusted(corrections, unknown && long)
			}
		}
		if !unknown {
			break
		}
	}
	if doubtful {
		return m.halves(ctx, t.word)
	}
	return nil
}

func dominates(completion, word match) bool {
	return len(prominent(completion.postings)) >= dominance*max(1, len(prominent(word.postings)))
}

func trusted(guesses []match, likely bool) []match {
	if likely {
		for at := range guesses {
			guesses[at].weight, guesses[at].sure = guessWeight, true
		}
	}
	return guesses
}

func (m *matcher) completions(ctx context.Context, field, prefix string) (found []candidate) {
	if m.err == nil {
		found, m.err = m.source.completions(ctx, field, prefix)
	}
	return found
}

func (m *matcher) corrections(ctx context.Context, field string, t term, unknown bool) (found []candidate) {
	word, length := t.word, utf8.RuneCountInString(t.word)
	if field == stemField {
		word = t.stem()
	}
	// Typos seldom touch the first letter, and keeping it spares most of the dictionary.
	_, size := utf8.DecodeRuneInString(word)
	try := func(edits int, prefix string) {
		if m.err == nil && len(found) == 0 {
			found, m.err = m.source.corrections(ctx, field, word, edits, prefix)
		}
	}
	try(1, word[:size])
	if unknown && field == wordField && length >= trustedFrom {
		try(1, "")
	}
	if unknown && field == wordField && length >= twoEditsFrom {
		try(2, word[:size])
	}
	return found
}

// commonest looks up the candidates that most documents hold.
func (m *matcher) commonest(ctx context.Context, t term, field string, candidates []candidate) (found []match) {
	slices.SortFunc(candidates, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(b.documents, a.documents), cmp.Compare(a.term, b.term))
	})
	taken := []string{t.stem()}
	for _, c := range candidates {
		stem := c.term
		if field == wordField {
			stem = text.Stem(stem)
		}
		if len(found) < maxGuesses && !slices.Contains(taken, stem) {
			taken = append(taken, stem)
			list := m.postings(ctx, stem)
			found = append(found, match{postings: list, documents: len(list), weight: asideWeight})
		}
	}
	m.guessed = append(m.guessed, taken[1:]...)
	return found
}

// halves lets "loadtesting" find "load testing" in a name or trigger.
func (m *matcher) halves(ctx context.Context, word string) []match {
	for at := range word {
		if at < completedFrom || len(word)-at < completedFrom {
			continue
		}
		stems := []string{text.Stem(word[:at]), text.Stem(word[at:])}
		if list := prominent(m.together(ctx, stems...)); len(list) > 0 {
			m.guessed = append(m.guessed, stems...)
			return []match{{postings: list, documents: len(list), weight: guessWeight, sure: true}}
		}
	}
	return nil
}
