package overlap

import (
	"math"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/text"
)

// Respond rates each candidate for a request on its name and listing alone, as
// the model sees them. One that shares no word gets 0.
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
	// subjects counts its distinct words, less filler.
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

// response is high where a listing covers a request, and the request is its main job.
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
	// A long request tells its circumstances too, which no listing covers.
	score := math.Sqrt(float64(covered)*r.terms.dot(words.weigh(p.listing))) * math.Pow(float64(r.subjects), r.params.LengthExponent)
	switch lone := shared[0]; {
	case len(shared) > 1, r.subjects == 1, p.name.has(lone) && verbGroup[lone] == 0:
		return score
	case !saySameWord(r.text, it.Name+" "+head(it.Listing()), lone):
		return 0
	}
	return score * r.params.SingleWordFactor
}

// saySameWord reports whether two texts have a term in one form, or one of them
// with an ending: "deploy" and "deploys", but not "staging" and "staged".
func saySameWord(a, b string, t term) bool {
	for _, x := range formsOf(a, t) {
		for _, y := range formsOf(b, t) {
			// Stems differ where one is an abbreviation of the other.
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
