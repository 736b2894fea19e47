package search

import (
	"cmp"
	"context"
	"slices"
	"unicode/utf8"

	"github.com/skillatlas/skillatlas/index/search/store"
	"github.com/skillatlas/skillatlas/index/text"
)

const (
	// unlikelyWeight is the weight of a completion or correction that the user probably did not mean.
	unlikelyWeight = 0.3
	maxGuesses     = 6
	// A word counts as unfinished if its completion is at least dominance times as common as the word itself.
	dominance = 8
)

// These are the least word lengths, in letters, at which each kind of completion or typo correction is tried.
const (
	completedFrom = 3 // unless it is the word being typed
	correctedFrom = 4
	// A correction is trusted only from this length, because short words are often one edit from another
	// real word, as helm is from help.
	trustedFrom  = 6
	twoEditsFrom = 8
	guessedUpTo  = 30
)

// guessIntendedWords finds the words that an unfinished, mistyped or run-together word may stand for. found holds the matches of
// the word as it was typed. The words of names and descriptions are tried before those of bodies.
func (m *termMatcher) guessIntendedWords(ctx context.Context, t queryTerm, found []variantMatch) []variantMatch {
	length := utf8.RuneCountInString(t.word)
	if isCJK(t.word) || length > guessedUpTo {
		return nil
	}
	// A real word is no typo, however few items hold it. It may still be unfinished.
	inLexicon := t.minor || text.InLexicon(t.primaryStem())
	if inLexicon || length > completedFrom && text.IsEnglish(t.word) {
		completions := m.completeRealWord(ctx, t)
		return setGuessWeights(completions, !inLexicon && len(completions) > 0 && len(found) > 0 && isFarMoreCommon(completions[0], found[0]))
	}
	unknown := len(found) == 0
	// A word that occurs in only one or two bodies may still be a typo, since authors make the same typos as users.
	doubtful := unknown || documentFrequency(found) <= 2 && keepNameOrDescriptionPostings(found[0].postings) == nil

	for _, field := range []string{wordField, stemField} {
		if t.unfinished && field == wordField || unknown && length >= completedFrom {
			completions := m.lookUpCommonestCandidates(ctx, t, field, m.findWordCompletions(ctx, field, t.word))
			if len(completions) > 0 {
				return setGuessWeights(completions, unknown || isFarMoreCommon(completions[0], found[0]))
			}
		}
		if doubtful && length >= correctedFrom {
			if corrections := m.lookUpCommonestCandidates(ctx, t, field, m.findTypoCorrections(ctx, field, t, unknown)); len(corrections) > 0 {
				// The correction of a short stem is not trusted either: "knitting" has the stem knit, which is one edit from kit.
				long := length >= trustedFrom && (field == wordField || len(t.primaryStem()) >= trustedFrom)
				return setGuessWeights(corrections, unknown && long)
			}
		}
		if !unknown {
			break
		}
	}
	if doubtful {
		return m.splitCompound(ctx, t.word)
	}
	return nil
}

// completeRealWord completes a real word that is still being typed, but only to words that somewhere follow the word before it.
// So "git stat" finds "git status", while "design a logo" does not find "logout".
func (m *termMatcher) completeRealWord(ctx context.Context, t queryTerm) []variantMatch {
	if !t.unfinished {
		return nil
	}
	candidates := slices.DeleteFunc(m.findWordCompletions(ctx, wordField, t.word), func(c store.Entry) bool {
		return t.follows != "" && len(m.findConsecutiveStems(ctx, t.follows, text.Stem(c.Term))) == 0
	})
	return m.lookUpCommonestCandidates(ctx, t, wordField, candidates)
}

func isFarMoreCommon(completion, word variantMatch) bool {
	return len(keepNameOrDescriptionPostings(completion.postings)) >= dominance*max(1, len(keepNameOrDescriptionPostings(word.postings)))
}

// setGuessWeights gives the guesses full weight if they are likely to be what the user meant.
func setGuessWeights(guesses []variantMatch, likely bool) []variantMatch {
	if likely {
		for at := range guesses {
			guesses[at].weight, guesses[at].confident = 1, true
		}
	}
	return guesses
}

func (m *termMatcher) findWordCompletions(ctx context.Context, field, prefix string) (found []store.Entry) {
	if m.err == nil {
		found, m.err = m.source.completions(ctx, field, prefix)
	}
	return found
}

func (m *termMatcher) findTypoCorrections(ctx context.Context, field string, t queryTerm, unknown bool) (found []store.Entry) {
	word, length := t.word, utf8.RuneCountInString(t.word)
	if field == stemField {
		word = t.primaryStem()
	}
	// Typos seldom change the first letter, and requiring it to match skips most of the dictionary.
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

// lookUpCommonestCandidates looks up the postings of those candidate words that occur in the most documents.
func (m *termMatcher) lookUpCommonestCandidates(
	ctx context.Context, t queryTerm, field string, candidates []store.Entry,
) (found []variantMatch) {
	slices.SortFunc(candidates, func(a, b store.Entry) int {
		return cmp.Or(cmp.Compare(b.Documents, a.Documents), cmp.Compare(a.Term, b.Term))
	})
	taken := []string{t.primaryStem()}
	for _, c := range candidates {
		stem := c.Term
		if field == wordField {
			stem = text.Stem(stem)
		}
		if len(found) < maxGuesses && !slices.Contains(taken, stem) {
			taken = append(taken, stem)
			if list := m.postingsOfStem(ctx, stem); len(list) > 0 {
				found = append(found, variantMatch{postings: list, df: len(list), weight: unlikelyWeight})
				m.guesses = append(m.guesses, wordGuess{t.word, []string{stem}, list})
			}
		}
	}
	return found
}

// splitCompound tries to split a query word in two, so that "loadtesting" finds "load testing" in a name or description.
func (m *termMatcher) splitCompound(ctx context.Context, word string) []variantMatch {
	for at := range word {
		if at < completedFrom || len(word)-at < completedFrom {
			continue
		}
		stems := []string{text.Stem(word[:at]), text.Stem(word[at:])}
		if list := keepNameOrDescriptionPostings(m.findConsecutiveStems(ctx, stems...)); len(list) > 0 {
			m.guesses = append(m.guesses, wordGuess{word, stems, list})
			return []variantMatch{{postings: list, df: len(list), weight: 1, confident: true}}
		}
	}
	return nil
}
