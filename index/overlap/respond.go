package overlap

import (
	"math"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/text"
)

// Respond scores how well each candidate item fits a user's request. It uses only the name and the description, since
// the model sees nothing else when choosing an item. A candidate that shares no word with the request gets 0.
func (a *Analysis) Respond(request string, lexicon text.Lexicon, candidates []*model.Item, params RequestParameters) []float64 {
	a.prepare()
	profiles := make([]*textProfile, len(candidates))
	var words documentFrequency
	for i, it := range candidates {
		if e := a.byID[it.ID]; e != nil && e.item == it {
			profiles[i] = e.textProfile
		} else {
			profiles[i] = a.params.profileNameAndDescription(it)
		}
		words.countDocument(profiles[i].listing)
	}
	scores := make([]float64, len(candidates))
	for _, wording := range abbreviationVariants(truncateForTokenizing(request), lexicon) {
		asked := tokenizeRequest(wording, &words, params)
		for i, p := range profiles {
			scores[i] = max(scores[i], asked.scoreItem(candidates[i], p, &words))
		}
	}
	return scores
}

// tokenizedRequest is one wording of what a user asks.
type tokenizedRequest struct {
	params RequestParameters
	text   string
	terms  termVector
	// subjects counts the distinct words of the request, apart from generic words such as "use".
	subjects int
}

func tokenizeRequest(wording string, words *documentFrequency, params RequestParameters) tokenizedRequest {
	terms := extractWeightedTerms(wording)
	for i := range terms {
		terms[i].weight /= 1 + float32(i)/float32(params.HalfWeightPosition)
	}
	r := tokenizedRequest{params: params, text: wording, terms: toVector(terms)}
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
func (r tokenizedRequest) scoreItem(it *model.Item, p *textProfile, words *documentFrequency) float64 {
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
	score := math.Sqrt(float64(covered)*r.terms.dot(words.toUnitTFIDF(p.listing))) * math.Pow(float64(r.subjects), r.params.LengthExponent)
	switch lone := shared[0]; {
	case len(shared) > 1, r.subjects == 1, p.name.hasTerm(lone) && verbGroup[lone] == 0:
		return score
	case !shareWordForm(r.text, it.Name+" "+truncateForTokenizing(it.Listing()), lone):
		return 0
	}
	return score * r.params.SingleWordFactor
}

// shareWordForm reports whether two texts spell a term the same, or one spelling extends the other.
// That is true for "deploy" and "deploys", but not for "staging" and "staged".
func shareWordForm(a, b string, t stemHash) bool {
	for _, x := range spellingsOfTerm(a, t) {
		for _, y := range spellingsOfTerm(b, t) {
			// If the stems of one term differ, one word is an abbreviation of the other, which counts as the same.
			if x.Stem != y.Stem || strings.HasPrefix(x.Word, y.Word) || strings.HasPrefix(y.Word, x.Word) {
				return true
			}
		}
	}
	return false
}

func spellingsOfTerm(s string, t stemHash) (forms []text.Token) {
	for token := range text.Tokens(s) {
		if its, ok := stemHashOfToken(token); ok && its == t {
			forms = append(forms, token)
		}
	}
	return forms
}
