package overlap

import (
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
)

const (
	// readBytes is how much of a body or a listing is cut into words.
	readBytes = 4096
	// nameWeight is what a word of the name counts for, against 1 for the first
	// word of the listing.
	nameWeight = 1.25
	// leadWords is the place in a listing where a word counts half: the main
	// job comes first, details and examples follow.
	leadWords = 15
)

// profile is all that follows from one item's own text. Its vectors hold term
// frequencies. It is cached, so it must not point into that text.
type profile struct {
	name vector
	// wholeName is the hash of the base name, as compounds would hold it.
	wholeName term
	// listing holds the name and what the listing claims.
	listing vector
	// disclaimed is what the listing leaves to others, in lower case.
	disclaimed string
	// titleOnly is set where the body's title stands in for a description.
	titleOnly bool

	body      vector
	outline   vector
	compounds []term
}

func readProfile(it *model.Item) *profile {
	p := readListing(it)
	p.titleOnly = describedByTitle(it)
	p.body, p.outline, p.compounds = frequentTerms(it.Body), outlineOf(it.Body), compoundsOf(it.Body)
	return p
}

// describedByTitle reports whether the description is only the body's opening
// heading or tag, which Claude Code takes when the frontmatter has none.
func describedByTitle(it *model.Item) bool {
	line, _, _ := strings.Cut(strings.TrimSpace(it.Body), "\n")
	return strings.IndexAny(line, "#<") == 0 && strings.Trim(line, "# \r") == strings.TrimLeft(it.Trigger(), "# ")
}

func head(s string) string { return s[:min(len(s), readBytes)] }

// readListing returns a profile of the name and the listing alone.
func readListing(it *model.Item) *profile {
	claimed, disclaimed := splitClaims(head(it.Listing()))
	name := toVector(termsOf(ownName(it)))
	terms := termsOf(claimed)
	for i := range terms {
		terms[i].weight /= 1 + float32(i)/leadWords
	}
	for _, w := range name {
		terms = append(terms, weighted{w.term, nameWeight * min(w.weight, 1)})
	}
	return &profile{name: name, wholeName: term(hash(baseName(it))), listing: slices.Clone(toVector(terms)), disclaimed: disclaimed}
}
