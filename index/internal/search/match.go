package search

import (
	"cmp"
	"context"
	"slices"

	"github.com/cespare/xxhash/v2"
)

// source is where a ranking finds its terms: the index, or one scan.
type source interface {
	// postings lists the documents that hold a stem, in order.
	postings(ctx context.Context, stem string) ([]posting, error)
	completions(ctx context.Context, field, prefix string) ([]candidate, error)
	corrections(ctx context.Context, field, word string, edits int, prefix string) ([]candidate, error)
}

type posting struct {
	document int32
	counts   counts
}

// match is where one reading of a term occurs.
type match struct {
	postings []posting
	// documents counts all that hold it, in any zone.
	documents int
	weight    float64
	// sure is set where this is what the user meant, and not just near it.
	sure bool
	// loose is set on a synonym. A match with neither is an idle guess.
	loose bool
}

// spread is the number of documents that hold a term in its commonest sure reading.
func spread(matches []match) (documents int) {
	for _, found := range matches {
		if found.sure {
			documents = max(documents, found.documents)
		}
	}
	return documents
}

// matcher looks up the terms of one query.
type matcher struct {
	*collection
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
func (m *matcher) all(ctx context.Context, stems ...string) []posting {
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
				if shared := p.counts.least(others[0].counts); shared != 0 {
					both = append(both, posting{p.document, shared})
				}
			}
		}
		list = both
	}
	return list
}

// together lists the documents in which the stems follow each other. CJK pairs
// overlap, which ties them to each other already.
func (m *matcher) together(ctx context.Context, stems ...string) []posting {
	list := m.all(ctx, stems...)
	for at := 1; at < len(stems) && !isCJK(stems[at]); at++ {
		hash := pairHash(xxhash.Sum64String(stems[at-1]), xxhash.Sum64String(stems[at]))
		list = slices.DeleteFunc(list, func(p posting) bool { return !m.documents[p.document].pairs.has(hash) })
	}
	return list
}

// matches lists where a term occurs.
func (m *matcher) matches(ctx context.Context, t term) []match {
	var found, synonyms []match
	for _, r := range t.readings {
		switch list := m.together(ctx, r.stems...); {
		case len(list) == 0:
		case r.loose:
			synonyms = append(synonyms, match{postings: prominent(list), documents: len(list), weight: r.weight, loose: true})
		default:
			found = append(found, match{postings: list, documents: len(list), weight: r.weight, sure: true})
		}
	}
	return slices.Concat(found, m.guesses(ctx, t, found), synonyms)
}

// neighbours lists where one term follows another, each as typed or as its
// equivalent: "db migration" also stands together in "database migration".
func (m *matcher) neighbours(ctx context.Context, first, second term) (found []match) {
	for _, a := range first.readings {
		for _, b := range second.readings {
			if a.loose || b.loose || slices.Equal(a.stems, b.stems) {
				continue
			}
			if list := m.together(ctx, a.stems[len(a.stems)-1], b.stems[0]); len(list) > 0 {
				found = append(found, match{postings: list, documents: len(list), sure: true})
			}
		}
	}
	return found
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
