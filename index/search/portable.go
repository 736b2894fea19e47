package search

import (
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/text"
)

// Portable is a search index as plain data. The static catalogue site writes this data to files, and searches it in the visitor's browser.
type Portable struct {
	// Postings lists, for each term, the items that hold the term, in order. A term is a stem, two consecutive stems of a
	// name or description ("code review"), or a whole name ("=codereview").
	Postings map[string][]PortablePosting
	// Words counts, for each unstemmed word, the items that have the word in their name or description.
	Words map[string]int
	// Factors holds, for each item, the factor by which the item's search score is multiplied.
	Factors []float64
	// Weights holds, by name, the ranking parameters that are needed to score a query.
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
	// Described is true if the item's name or description holds the term.
	Described bool
}

// NewPortable indexes the names, descriptions and bodies of items, but not their supporting files.
func NewPortable(items []*model.Item) Portable {
	params := DefaultParameters()
	out := Portable{
		Postings: map[string][]PortablePosting{}, Words: map[string]int{}, Factors: make([]float64, len(items)), Rules: text.BuiltInRules(),
		Weights: map[string]float64{
			"k1": params.K1, "neighbours": params.BigramWeight, "synonym": params.SynonymWeight, "filler": params.FillerWeight,
			"pair": params.CJKPairWeight, "character": params.CJKCharacterWeight, "unlikely": unlikelyWeight, "listed": listedShare,
			"specificity": params.SpecificityEvidence, "undescribed": params.UndescribedPenalty, "strong": params.StrongEvidence,
			"plausible": params.PlausibleEvidence, "sizePenalty": sizePenalty(len(items)),
			"maxSpecificity": maxSpecificity, "fewItems": float64(mostItemsOfDistinctiveWord(len(items))),
		},
	}
	var all documentCollection
	lists := map[string][]posting{}
	for number, it := range items {
		counts, words, stats := countTerms(it)
		all.addDocument(number, indexedDocument{documentStats: documentStats{lengths: stats.lengths}})
		for term, tf := range counts {
			lists[term] = append(lists[term], posting{int32(number), tf})
		}
		for word := range words {
			out.Words[word]++
		}
		out.Factors[number] = scoreFactorForKindAndStatus(it)
	}
	for term, list := range lists {
		postings := make([]PortablePosting, len(list))
		for at, p := range list {
			postings[at] = PortablePosting{Item: int(p.document), Frequency: 1, Described: p.isInNameOrDescription()}
			if term[0] != '=' {
				postings[at].Frequency = all.weightedTF(p, &params)
			} else if term == wholeNameTerm(items[p.document].Name) {
				postings[at].Frequency = 2
			}
		}
		out.Postings[term] = postings
		delete(lists, term)
	}
	return out
}

func countTerms(it *model.Item) (counts map[string]countsPerZone, words map[string]bool, stats documentStats) {
	c := searchableTextOf(it)
	c.files = nil
	counts, words = map[string]countsPerZone{}, map[string]bool{}
	stats = tokenizeDocument(c, func(where textZone, word, stem string, _ uint64) {
		counts[stem] = counts[stem].incrementZone(where)
		if where >= inTrigger && word[0] != '=' && !isCJK(word) {
			words[word] = true
		}
	})
	// Pairs of neighbouring words are not indexed for the body, since they would make the index several times larger.
	c.body = ""
	for where, s := range c.textsByZone() {
		previous := text.Token{End: -bigramGap}
		for token := range text.Tokens(s) {
			if token.Stop || token.Part || isCJK(token.Word) || len(token.Word) > longestTerm {
				continue
			}
			if token.Start-previous.End < bigramGap {
				pair := previous.Stem + " " + token.Stem
				counts[pair] = counts[pair].incrementZone(where)
			}
			previous = token
		}
	}
	return counts, words, stats
}
