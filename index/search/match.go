package search

import (
	"cmp"
	"context"
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/skillatlas/skillatlas/index/parallel"
	"github.com/skillatlas/skillatlas/index/search/store"
)

// postingSource supplies the postings for a ranking. It is either the stored index or the result of Scan.
type postingSource interface {
	// postings lists the documents that hold a stem, in order.
	postings(ctx context.Context, stem string) ([]posting, error)
	completions(ctx context.Context, field, prefix string) ([]store.Entry, error)
	corrections(ctx context.Context, field, word string, edits int, prefix string) ([]store.Entry, error)
}

type posting struct {
	document int32
	tf       countsPerZone
}

func (p posting) isInNameOrDescription() bool {
	return p.tf.countInZone(inName) > 0 || p.tf.countInZone(inTrigger) > 0
}

func (p posting) isPassingMention() bool {
	return !p.isInNameOrDescription() && p.tf.countInZone(inBody)+p.tf.countInZone(inFiles) == 1
}

// variantMatch lists the documents in which one variant of a term occurs.
type variantMatch struct {
	postings []posting
	// df is the number of documents that contain this form of the query word anywhere.
	df     int
	weight float64
	// typed is true for the word as the user typed it, in any inflection or abbreviation.
	typed bool
	// confident is true for the typed word, and for a completion or correction that the user probably meant.
	confident bool
	// synonym is true if this form only has a meaning similar to the query word. A match that is neither confident nor a
	// synonym is an unlikely guess.
	synonym bool
	// translation is true for a synonym in another language.
	translation bool
}

// documentFrequency returns the number of documents that hold a query word. Of the word's forms that mean exactly the
// same, the most common form is counted. A word that occurs only in translation is as common as that.
func documentFrequency(matches []variantMatch) int {
	df, translated := 0, 0
	for _, found := range matches {
		if found.confident {
			df = max(df, found.df)
		} else if found.translation {
			translated = max(translated, found.df)
		}
	}
	return cmp.Or(df, translated)
}

// termMatcher looks up the terms of one query.
type termMatcher struct {
	*documentCollection
	params  *Parameters
	source  postingSource
	cached  map[string][]posting
	guesses []wordGuess
	err     error // the first failure, after which nothing more is found
}

func (m *termMatcher) postingsOfStem(ctx context.Context, stem string) []posting {
	list, ok := m.cached[stem]
	m.err = cmp.Or(m.err, ctx.Err())
	if !ok && m.err == nil {
		list, m.err = m.source.postings(ctx, stem)
		m.cached[stem] = list
	}
	return list
}

// prefetchPostings reads the postings of all the query's words in parallel, because reading them takes a third of a search's time.
func (m *termMatcher) prefetchPostings(ctx context.Context, q Query) {
	var stems []string
	for _, t := range q.terms {
		for _, r := range t.variants {
			if _, known := m.cached[r.stems[0]]; !known && !slices.Contains(stems, r.stems[0]) {
				stems = append(stems, r.stems[0])
			}
		}
	}
	lists, errs := make([][]posting, len(stems)), make([]error, len(stems))
	parallel.Each(len(stems), func(i int) {
		if errs[i] = ctx.Err(); errs[i] == nil {
			lists[i], errs[i] = m.source.postings(ctx, stems[i])
		}
	})
	for i, stem := range stems {
		m.cached[stem], m.err = lists[i], cmp.Or(m.err, errs[i])
	}
}

// findDocumentsWithAllStems lists the documents that hold all the stems within one part of the item, such as the description or the body.
func (m *termMatcher) findDocumentsWithAllStems(ctx context.Context, stems ...string) []posting {
	list := m.postingsOfStem(ctx, stems[0])
	for _, stem := range stems[1:] {
		if len(list) == 0 {
			break
		}
		var both []posting
		others := m.postingsOfStem(ctx, stem)
		for _, p := range list {
			for len(others) > 0 && others[0].document < p.document {
				others = others[1:]
			}
			if len(others) > 0 && others[0].document == p.document {
				if shared := p.tf.minPerZone(others[0].tf); shared != 0 {
					both = append(both, posting{p.document, shared})
				}
			}
		}
		list = both
	}
	return list
}

// findConsecutiveStems lists the documents in which the stems are consecutive. CJK pairs need no such check,
// because consecutive pairs share a character.
func (m *termMatcher) findConsecutiveStems(ctx context.Context, stems ...string) []posting {
	list := m.findDocumentsWithAllStems(ctx, stems...)
	for at := 1; at < len(stems) && !isCJK(stems[at]); at++ {
		hash := bigramHash(xxhash.Sum64String(stems[at-1]), xxhash.Sum64String(stems[at]))
		list = slices.DeleteFunc(list, func(p posting) bool { return !m.documents[p.document].bigrams.has(hash) })
	}
	return list
}

// findTermMatches lists the documents in which a query word occurs, separately for each form of the word.
func (m *termMatcher) findTermMatches(ctx context.Context, t queryTerm) []variantMatch {
	var found, synonyms []variantMatch
	for _, r := range t.variants {
		switch list := m.findConsecutiveStems(ctx, r.stems...); {
		case len(list) == 0:
		case r.synonym && isCJK(r.stems[0]) != isCJK(t.word):
			synonyms = append(synonyms, variantMatch{postings: list, df: len(list), weight: m.params.SynonymWeight, synonym: true,
				translation: true})
		case r.synonym:
			synonyms = append(synonyms, variantMatch{postings: keepNameOrDescriptionPostings(list), df: len(list),
				weight: m.params.SynonymWeight, synonym: true})
		default:
			found = append(found, variantMatch{postings: list, df: len(list), weight: 1, typed: true, confident: true})
		}
	}
	return slices.Concat(found, m.guessIntendedWords(ctx, t, found), synonyms)
}

// bigramMatches lists the documents in which the second term directly follows the first. Abbreviations
// count, so "db migration" also matches "database migration".
func (m *termMatcher) bigramMatches(ctx context.Context, first, second queryTerm) (found []variantMatch) {
	for _, a := range first.variants {
		for _, b := range second.variants {
			if a.synonym || b.synonym || slices.Equal(a.stems, b.stems) {
				continue
			}
			if list := m.findConsecutiveStems(ctx, a.stems[len(a.stems)-1], b.stems[0]); len(list) > 0 {
				found = append(found, variantMatch{postings: list, df: len(list), confident: true})
			}
		}
	}
	return found
}

// keepNameOrDescriptionPostings keeps the documents that have the term in their name or description.
func keepNameOrDescriptionPostings(list []posting) (kept []posting) {
	for _, p := range list {
		if p.isInNameOrDescription() {
			kept = append(kept, p)
		}
	}
	return kept
}
