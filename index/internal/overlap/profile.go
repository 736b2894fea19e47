package overlap

import (
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/skillatlas/skillatlas/index/internal/parallel"
	"github.com/skillatlas/skillatlas/index/internal/text"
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

// profile is all that follows from one item's own text. It outlives a reading
// of the files, so it must hold no part of that text.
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

// entry is an item as its repository weighs it. It never changes once the
// repository is built.
type entry struct {
	item *model.Item
	*profile
	choosable bool
	// textKey is equal where description and body are.
	textKey uint64
	// topic blends the listing and the body, at a length of 1.
	topic vector
	// subject holds the words of the name that the listing repeats, each with
	// its share of the listing's weight.
	subject vector
	// usual is the topic's mean similarity to its nearest neighbours.
	usual float64
	repo  *repo
}

// readEntries reads each distinct text once, unless an earlier entry had it.
func readEntries(items []*model.Item, earlier []*entry) []*entry {
	type key struct {
		name string
		kind model.Kind
		text uint64
	}
	known := make(map[key]*profile, len(items))
	for _, e := range earlier {
		known[key{ownName(e.item), e.item.Kind, e.textKey}] = e.profile
	}
	entries := make([]*entry, len(items))
	var unread []*entry
	for i, it := range items {
		e := &entry{item: it, choosable: it.Choosable(), textKey: hash(it.Trigger(), it.Body)}
		k := key{ownName(it), it.Kind, e.textKey}
		if known[k] == nil {
			known[k] = new(profile)
			unread = append(unread, e)
		}
		e.profile, entries[i] = known[k], e
	}
	parallel.Each(len(unread), func(i int) { *unread[i].profile = *readProfile(unread[i].item) })
	return entries
}

func hash(parts ...string) uint64 {
	var sum uint64
	for _, part := range parts {
		sum = sum*1099511628211 + xxhash.Sum64String(part)
	}
	return sum
}

// ownName is the name without the plugin's prefix, which says who ships the
// item and not what it does.
func ownName(it *model.Item) string { return strings.TrimPrefix(it.Name, it.Plugin+":") }

// baseName is the name without any prefix, in lower case.
func baseName(it *model.Item) string {
	return strings.ToLower(it.Name[strings.LastIndexByte(it.Name, ':')+1:])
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
	name := gather(termsOf(ownName(it)))
	terms := termsOf(claimed)
	for i := range terms {
		terms[i].weight /= 1 + float32(i)/leadWords
	}
	for _, w := range name {
		terms = append(terms, weighted{w.term, nameWeight * min(w.weight, 1)})
	}
	return &profile{name: name, wholeName: term(hash(baseName(it))), listing: slices.Clone(gather(terms)), disclaimed: disclaimed}
}

// termsOf returns the terms of s in their order.
func termsOf(s string) []weighted {
	var terms []weighted
	for token := range text.Tokens(s) {
		if t, ok := termOf(token); ok {
			terms = append(terms, weighted{t, plainWeight(t)})
		}
	}
	return terms
}

func plainWeight(t term) float32 {
	if filler[t] {
		return fillerWeight
	}
	return 1
}
