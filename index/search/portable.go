package search

import (
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/text"
)

// Portable is a search index as plain data. The catalogue writes it to files, and searches it in the reader's browser.
type Portable struct {
	// Postings lists the items of each term, in order. A term is a stem, two stems that follow
	// each other in a name or trigger ("code review"), or a whole name ("=codereview").
	Postings map[string][]PortablePosting
	// Words counts the items that have each unstemmed word in a name or trigger.
	Words map[string]int
	// Factors holds what each item's score is multiplied by.
	Factors []float64
	// Weights holds the fitted values that apply to a query.
	Weights map[string]float64
	Rules   text.Rules
}

// PortablePosting records how often one item holds a term.
type PortablePosting struct {
	// Item is the item's position in the list that NewPortable was given.
	Item int
	// Frequency is the term frequency of BM25F, before saturation. For a whole name it is 2 if that is
	// the name that the item is shown by, and 1 if it is another of its names.
	Frequency float64
	// Described is set where the name or trigger has the term.
	Described bool
}

// NewPortable indexes names, triggers and bodies, but no supporting files.
func NewPortable(items []*model.Item) Portable {
	params := DefaultParameters()
	out := Portable{
		Postings: map[string][]PortablePosting{}, Words: map[string]int{}, Factors: make([]float64, len(items)), Rules: text.BuiltInRules(),
		Weights: map[string]float64{
			"k1": params.K1, "neighbours": params.BigramWeight, "synonym": params.SynonymWeight, "filler": params.FillerWeight,
			"pair": params.CJKPairWeight, "character": params.CJKCharacterWeight, "unlikely": unlikelyWeight, "listed": listedShare,
		},
	}
	var all collection
	lists := map[string][]posting{}
	for number, it := range items {
		counts, words, stats := countTerms(it)
		all.add(number, document{documentStats: documentStats{lengths: stats.lengths}})
		for term, tf := range counts {
			lists[term] = append(lists[term], posting{int32(number), tf})
		}
		for word := range words {
			out.Words[word]++
		}
		out.Factors[number] = itemFactor(it)
	}
	for term, list := range lists {
		postings := make([]PortablePosting, len(list))
		for at, p := range list {
			postings[at] = PortablePosting{Item: int(p.document), Frequency: 1, Described: p.described()}
			if term[0] != '=' {
				postings[at].Frequency = all.weightedTF(p, &params)
			} else if term == nameTerm(items[p.document].Name) {
				postings[at].Frequency = 2
			}
		}
		out.Postings[term] = postings
	}
	return out
}

func countTerms(it *model.Item) (counts map[string]frequencies, words map[string]bool, stats documentStats) {
	c := contentOf(it)
	c.files = nil
	counts, words = map[string]frequencies{}, map[string]bool{}
	stats = analyze(c, func(where zone, word, stem string, _ uint64) {
		counts[stem] = counts[stem].plusOne(where)
		if where >= inTrigger && word[0] != '=' && !isCJK(word) {
			words[word] = true
		}
	})
	// Pairs of neighbouring words are not indexed for the body, since they would make the index several times larger.
	c.body = ""
	for where, s := range c.texts() {
		previous := text.Token{End: -bigramGap}
		for token := range text.Tokens(s) {
			if token.Stop || token.Part || isCJK(token.Word) || len(token.Word) > longestTerm {
				continue
			}
			if token.Start-previous.End < bigramGap {
				pair := previous.Stem + " " + token.Stem
				counts[pair] = counts[pair].plusOne(where)
			}
			previous = token
		}
	}
	return counts, words, stats
}
