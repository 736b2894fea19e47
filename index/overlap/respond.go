package overlap

import (
	"math"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/text"
)

// Respond scores each candidate for a request. It uses only the name and the listing, since the model
// sees nothing else. A candidate that shares no word with the request gets 0.
func (a *Analysis) Respond(request string, lexicon text.Lexicon, candidates []*model.Item, params RequestParameters) []float64 {
	a.prepare()
	profiles := make([]*profile, len(candidates))
	var words documentFrequency
	for i, it := range candidates {
		if e := a.byID[it.ID]; e != nil && e.item == it {
			profiles[i] = e.profile
		} else {
			profiles[i] = a.params.readListing(it)
		}
		words.add(profiles[i].listing)
	}
	scores := make([]float64, len(candidates))
	for _, wording := range wordings(head(request), lexicon) {
		asked := readRequest(wording, &words, params)
		for i, p := range profiles {
			scores[i] = max(scores[i], asked.response(candidates[i], p, &words))
		}
	}
	return scores
}

// request is one wording of what a user asks.
type request struct {
	params RequestParameters
	text   string
	terms  vector
	// subjects is the number of its distinct words that are not filler.
	subjects int
}

func readRequest(wording string, words *documentFrequency, params RequestParameters) request {
	terms := termsOf(wording)
	for i := range terms {
		terms[i].weight /= 1 + float32(i)/float32(params.HalfWeightPosition)
	}
	r := request{params: params, text: wording, terms: toVector(terms)}
	for i, w := range r.terms {
		r.terms[i].weight = min(w.weight, baseWeight(w.term))
		if !filler[w.term] {
			r.subjects++
		}
	}
	r.terms = words.weigh(r.terms)
	return r
}

// response scores one item. The score is high if the listing covers the request and says little else.
func (r request) response(it *model.Item, p *profile, words *documentFrequency) float64 {
	var covered float32
	var shared []term
	for _, w := range r.terms {
		if weight := p.listing.weight(w.term); weight > 0 {
			covered += w.weight * w.weight * saturated(weight)
			if !filler[w.term] {
				shared = append(shared, w.term)
			}
		}
	}
	if len(shared) == 0 {
		return 0
	}
	// A long request also describes circumstances that no listing mentions, so the score is scaled up with its length.
	score := math.Sqrt(float64(covered)*r.terms.dot(words.weigh(p.listing))) * math.Pow(float64(r.subjects), r.params.LengthExponent)
	switch lone := shared[0]; {
	case len(shared) > 1, r.subjects == 1, p.name.has(lone) && verbGroup[lone] == 0:
		return score
	case !shareWordForm(r.text, it.Name+" "+head(it.Listing()), lone):
		return 0
	}
	return score * r.params.SingleWordFactor
}

// shareWordForm reports whether two texts spell a term the same, or one spelling extends the other.
// That is true for "deploy" and "deploys", but not for "staging" and "staged".
func shareWordForm(a, b string, t term) bool {
	for _, x := range formsOf(a, t) {
		for _, y := range formsOf(b, t) {
			// If the stems of one term differ, one word is an abbreviation of the other, which counts as the same.
			if x.Stem != y.Stem || strings.HasPrefix(x.Word, y.Word) || strings.HasPrefix(y.Word, x.Word) {
				return true
			}
		}
	}
	return false
}

func formsOf(s string, t term) (forms []text.Token) {
	for token := range text.Tokens(s) {
		if its, ok := termOf(token); ok && its == t {
			forms = append(forms, token)
		}
	}
	return forms
}
