package search

import (
	"cmp"
	"context"
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/skillatlas/skillatlas/index/parallel"
	"github.com/skillatlas/skillatlas/index/search/store"
)

// source supplies the postings for a ranking. It is either the stored index or the result of Scan.
type source interface {
	// postings lists the documents that hold a stem, in order.
	postings(ctx context.Context, stem string) ([]posting, error)
	completions(ctx context.Context, field, prefix string) ([]store.Entry, error)
	corrections(ctx context.Context, field, word string, edits int, prefix string) ([]store.Entry, error)
}

type posting struct {
	document int32
	tf       frequencies
}

func (p posting) described() bool { return p.tf.in(inName) > 0 || p.tf.in(inTrigger) > 0 }

// match lists the documents in which one variant of a term occurs.
type match struct {
	postings []posting
	// df is the number of documents that contain the variant in any zone.
	df     int
	weight float64
	// confident is true if the variant is taken to mean exactly what the user typed.
	confident bool
	// synonym is true if the variant only has a similar meaning. A match with neither flag is an unlikely guess.
	synonym bool
}

// documentFrequency is the number of documents that hold a term in its commonest confident variant.
func documentFrequency(matches []match) (df int) {
	for _, found := range matches {
		if found.confident {
			df = max(df, found.df)
		}
	}
	return df
}

// matcher looks up the terms of one query.
type matcher struct {
	*collection
	params  *Parameters
	source  source
	cached  map[string][]posting
	guessed []string
	err     error // the first failure, after which nothing more is found
}

func (m *matcher) postings(ctx context.Context, stem string) []posting {
	list, ok := m.cached[stem]
	m.err = cmp.Or(m.err, ctx.Err())
	if !ok && m.err == nil {
		list, m.err = m.source.postings(ctx, stem)
		m.cached[stem] = list
	}
	return list
}

// fetch reads the postings of all the query's words in parallel, because reading them takes a third of a search's time.
func (m *matcher) fetch(ctx context.Context, q Query) {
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

// intersect lists the documents that hold every stem within one zone.
func (m *matcher) intersect(ctx context.Context, stems ...string) []posting {
	list := m.postings(ctx, stems[0])
	for _, stem := range stems[1:] {
		if len(list) == 0 {
			break
		}
		var both []posting
		others := m.postings(ctx, stem)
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

// inSequence lists the documents in which the stems are consecutive. CJK pairs need no such check,
// because consecutive pairs share a character.
func (m *matcher) inSequence(ctx context.Context, stems ...string) []posting {
	list := m.intersect(ctx, stems...)
	for at := 1; at < len(stems) && !isCJK(stems[at]); at++ {
		hash := bigramHash(xxhash.Sum64String(stems[at-1]), xxhash.Sum64String(stems[at]))
		list = slices.DeleteFunc(list, func(p posting) bool { return !m.documents[p.document].bigrams.has(hash) })
	}
	return list
}

// matches lists where a term occurs.
func (m *matcher) matches(ctx context.Context, t term) []match {
	var found, synonyms []match
	for _, r := range t.variants {
		switch list := m.inSequence(ctx, r.stems...); {
		case len(list) == 0:
		case r.synonym:
			synonyms = append(synonyms, match{postings: inNameOrTrigger(list), df: len(list), weight: m.params.SynonymWeight, synonym: true})
		default:
			found = append(found, match{postings: list, df: len(list), weight: 1, confident: true})
		}
	}
	return slices.Concat(found, m.guesses(ctx, t, found), synonyms)
}

// bigramMatches lists the documents in which the second term directly follows the first. Abbreviations
// count, so "db migration" also matches "database migration".
func (m *matcher) bigramMatches(ctx context.Context, first, second term) (found []match) {
	for _, a := range first.variants {
		for _, b := range second.variants {
			if a.synonym || b.synonym || slices.Equal(a.stems, b.stems) {
				continue
			}
			if list := m.inSequence(ctx, a.stems[len(a.stems)-1], b.stems[0]); len(list) > 0 {
				found = append(found, match{postings: list, df: len(list), confident: true})
			}
		}
	}
	return found
}

// inNameOrTrigger keeps the documents that have a term in their name or trigger.
func inNameOrTrigger(list []posting) (kept []posting) {
	for _, p := range list {
		if p.described() {
			kept = append(kept, p)
		}
	}
	return kept
}
