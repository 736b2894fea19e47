package overlap

import (
	"math"
	"strings"
	"sync"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/text"
)

// Respond scores how well each candidate item fits a user's request. It uses only the name and the description, since
// the model sees nothing else when choosing an item. A candidate that shares no word with the request gets 0.
func (a *Analysis) Respond(request string, lexicon text.Lexicon, candidates []*model.Item, params RequestParameters) []float64 {
	return a.NewResponder(candidates).Respond(request, lexicon, params)
}

// Responder scores many requests against the same candidates, and does the work on each description once. It is safe for concurrent use.
type Responder struct {
	words      documentFrequency
	candidates []respondingItem
	// holders lists the candidates that have each term, apart from generic ones. Only those can score.
	holders map[stemHash][]int
}

type respondingItem struct {
	*textProfile
	unitListing func() termVector
	spellings   func() termSpellings
}

// NewResponder prepares the candidates.
func (a *Analysis) NewResponder(candidates []*model.Item) *Responder {
	a.prepare()
	r := &Responder{candidates: make([]respondingItem, len(candidates)), holders: map[stemHash][]int{}}
	for i, it := range candidates {
		c := &r.candidates[i]
		if e := a.byID[it.ID]; e != nil && e.item == it {
			c.textProfile = e.textProfile
		} else {
			c.textProfile = a.params.profileNameAndDescription(it)
		}
		c.unitListing = sync.OnceValue(func() termVector { return r.words.toUnitTFIDF(c.listing) })
		c.spellings = sync.OnceValue(func() termSpellings { return spellingsIn(it.Name + " " + truncateForTokenizing(it.Listing())) })
		r.words.countDocument(c.listing)
		for _, w := range c.listing {
			if !filler[w.term] {
				r.holders[w.term] = append(r.holders[w.term], i)
			}
		}
	}
	return r
}

// Respond scores each candidate, as Analysis.Respond does.
func (r *Responder) Respond(request string, lexicon text.Lexicon, params RequestParameters) []float64 {
	scores := make([]float64, len(r.candidates))
	for _, wording := range abbreviationVariants(truncateForTokenizing(request), lexicon) {
		asked, scored := tokenizeRequest(wording, &r.words, params), make([]bool, len(r.candidates))
		for _, w := range asked.terms {
			for _, i := range r.holders[w.term] {
				if !scored[i] {
					scores[i], scored[i] = max(scores[i], asked.scoreItem(r.candidates[i])), true
				}
			}
		}
	}
	return scores
}

// tokenizedRequest is one wording of what a user asks.
type tokenizedRequest struct {
	params    RequestParameters
	spellings termSpellings
	terms     termVector
	// subjects counts the distinct words of the request, apart from generic words such as "use".
	subjects int
}

func tokenizeRequest(wording string, words *documentFrequency, params RequestParameters) tokenizedRequest {
	terms := extractWeightedTerms(wording)
	for i := range terms {
		terms[i].weight /= 1 + float32(i)/float32(params.HalfWeightPosition)
	}
	r := tokenizedRequest{params: params, spellings: spellingsIn(wording), terms: toVector(terms)}
	for i, w := range r.terms {
		r.terms[i].weight = min(w.weight, defaultTermWeight(w.term))
		if !filler[w.term] {
			r.subjects++
		}
	}
	r.terms = words.toUnitTFIDF(r.terms)
	return r
}

// scoreItem scores how well one item fits the request. The score is high if the item's description covers the request and says little else.
func (r tokenizedRequest) scoreItem(p respondingItem) float64 {
	var covered float32
	var shared []stemHash
	for _, w := range r.terms {
		if weight := p.listing.weightOfTerm(w.term); weight > 0 {
			covered += w.weight * w.weight * saturateTermWeight(weight)
			if !filler[w.term] {
				shared = append(shared, w.term)
			}
		}
	}
	if len(shared) == 0 {
		return 0
	}
	// A long request also describes circumstances that no listing mentions, so the score is scaled up with its length.
	score := math.Sqrt(float64(covered)*r.terms.dot(p.unitListing())) * math.Pow(float64(r.subjects), r.params.LengthExponent)
	switch lone := shared[0]; {
	case len(shared) > 1, r.subjects == 1, p.name.hasTerm(lone) && verbGroup[lone] == 0:
		return score
	case !shareWordForm(r.spellings[lone], p.spellings()[lone]):
		return 0
	}
	return score * r.params.SingleWordFactor
}

// shareWordForm reports whether two texts spell a term the same, or one spelling extends the other.
// That is true for "deploy" and "deploys", but not for "staging" and "staged".
func shareWordForm(a, b []text.Token) bool {
	for _, x := range a {
		for _, y := range b {
			// If the stems of one term differ, one word is an abbreviation of the other, which counts as the same.
			if x.Stem != y.Stem || strings.HasPrefix(x.Word, y.Word) || strings.HasPrefix(y.Word, x.Word) {
				return true
			}
		}
	}
	return false
}

// termSpellings holds the words of a text, by their term.
type termSpellings map[stemHash][]text.Token

func spellingsIn(s string) termSpellings {
	forms := termSpellings{}
	for token := range text.Tokens(s) {
		if term, ok := stemHashOfToken(token); ok {
			forms[term] = append(forms[term], token)
		}
	}
	return forms
}
