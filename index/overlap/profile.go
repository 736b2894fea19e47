package overlap

import (
	"slices"

	"github.com/skillatlas/skillatlas/index/model"
)

// readBytes is how much of a body or a listing is tokenized.
const readBytes = 4096

// profile holds what can be computed from one item's text alone. Its vectors hold term frequencies. It
// is cached, so it must not refer to the memory of that text.
type profile struct {
	name vector
	// wholeName is the hash of the base name, in the form in which compounds holds hyphenated words.
	wholeName term
	// listing holds the terms of the name and of the part of the listing that says what the item is for.
	listing vector
	// disclaimed is the part of the listing that says what the item is not for, in lower case.
	disclaimed string

	body      vector
	outline   vector
	compounds []term
}

func (params *Parameters) readProfile(it *model.Item) *profile {
	p := params.readListing(it)
	p.body, p.outline, p.compounds = frequentTerms(it.Body), outlineOf(it.Body), compoundsOf(it.Body)
	return p
}

func head(s string) string { return s[:min(len(s), readBytes)] }

// readListing returns a profile of the name and the listing alone.
func (params *Parameters) readListing(it *model.Item) *profile {
	claimed, disclaimed := splitClaims(head(it.Listing()))
	name := toVector(termsOf(ownName(it)))
	terms := termsOf(claimed)
	for i := range terms {
		terms[i].weight /= 1 + float32(i)/float32(params.HalfWeightPosition)
	}
	for _, w := range name {
		terms = append(terms, weighted{w.term, float32(params.NameWeight) * min(w.weight, 1)})
	}
	return &profile{name: name, wholeName: term(hash(baseName(it))), listing: slices.Clone(toVector(terms)), disclaimed: disclaimed}
}
