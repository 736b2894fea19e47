package overlap

import (
	"math"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/skillatlas/skillatlas/index/internal/text"
	"github.com/skillatlas/skillatlas/index/model"
)

var (
	// readBytes is how much of a body or listing is read, and bodyTerms how
	// many of the body's most frequent terms are kept.
	readBytes = 8000
	bodyTerms = 96
	// nameWeight is what a word of the name counts for, against 1 for the first
	// word of the listing.
	nameWeight float32 = 1.5
	// leadWords is the place in a listing where a word counts half: the main
	// job comes first, details and examples follow.
	leadWords float32 = 15
)

// profile is all that follows from one item's own text.
type profile struct {
	name vector
	// listing holds the name and what the listing claims.
	listing vector
	// body holds the body's most frequent terms.
	body vector
	// outline is the shape of the body, whatever its language.
	outline vector
	// disclaimed is what the listing leaves to others, in lower case.
	disclaimed string
}

// entry is an item as its repository weighs it. It never changes once the
// repository is built.
type entry struct {
	item *model.Item
	*profile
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
		e := &entry{item: it, textKey: hash(it.Trigger(), it.Body)}
		k := key{ownName(it), it.Kind, e.textKey}
		if known[k] == nil {
			known[k] = new(profile)
			unread = append(unread, e)
		}
		e.profile, entries[i] = known[k], e
	}
	parallel(len(unread), func() func(int) {
		var r reader
		return func(i int) { *unread[i].profile = *r.read(unread[i].item) }
	})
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

// reader makes profiles, and keeps its scratch space between them.
type reader struct {
	place  map[term]int
	counts []weighted
}

func (r *reader) read(it *model.Item) *profile {
	p := readListing(it)
	p.body, p.outline = r.frequentTerms(head(it.Body)), outlineOf(it.Body)
	return p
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
	return &profile{name: name, listing: slices.Clone(gather(terms)), disclaimed: disclaimed}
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

func (r *reader) frequentTerms(body string) vector {
	if r.place == nil {
		r.place = map[term]int{}
	}
	clear(r.place)
	r.counts = r.counts[:0]
	for token := range text.Tokens(body) {
		t, ok := termOf(token)
		if !ok {
			continue
		}
		if at, seen := r.place[t]; seen {
			r.counts[at].weight++
		} else {
			r.place[t] = len(r.counts)
			r.counts = append(r.counts, weighted{t, 1})
		}
	}
	// Of terms that are equally frequent, the earlier ones stay.
	var holding [64]int
	for _, w := range r.counts {
		holding[min(int(w.weight), len(holding)-1)]++
	}
	least, room := len(holding)-1, bodyTerms
	for ; least > 1 && holding[least] < room; least-- {
		room -= holding[least]
	}
	kept := make([]weighted, 0, min(len(r.counts), bodyTerms))
	for _, w := range r.counts {
		count := min(int(w.weight), len(holding)-1)
		if count == least {
			room--
		}
		if count > least || count == least && room >= 0 {
			kept = append(kept, weighted{w.term, plainWeight(w.term) * float32(math.Log1p(float64(w.weight)))})
		}
	}
	return gather(kept)
}
