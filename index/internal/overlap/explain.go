package overlap

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skillatlas/skillatlas/index/internal/text"
	"github.com/skillatlas/skillatlas/index/model"
)

// tellingWords is how many words stand for what one listing alone says.
const tellingWords = 5

// Explanation shows why two items overlap.
type Explanation struct {
	// A and B are the listings, with the phrases that both claim marked.
	A, B model.Marked
	// Quoted holds the trigger phrases that both put in quotation marks.
	Quoted []string
	// OnlyA and OnlyB hold the most telling words that each alone says.
	OnlyA, OnlyB []string
	// Boundary is set when one names the other, or rules out the other's job.
	Boundary bool
}

// Explain compares the listings of two items, which may be edited or new.
func (a *Analysis) Explain(first, second *model.Item) Explanation {
	x, y := a.reread(first), a.reread(second)
	inX, inY := claimedTerms(first), claimedTerms(second)
	return Explanation{
		A:        markPhrases(first.Listing(), inX, inY),
		B:        markPhrases(second.Listing(), inX, inY),
		Quoted:   sharedQuotes(first, second),
		OnlyA:    x.saysAlone(y),
		OnlyB:    y.saysAlone(x),
		Boundary: x.bounds(y) || y.bounds(x),
	}
}

func claimsOf(it *model.Item) string {
	claimed, _ := splitClaims(head(it.Listing()))
	return claimed
}

func claimedTerms(it *model.Item) vector { return gather(termsOf(claimsOf(it))) }

// markPhrases marks the words that a and b share, and the function words between
// two of them. Filler counts only where it continues a phrase: "pull request".
func markPhrases(listing string, a, b vector) model.Marked {
	marked := map[int]bool{}
	var between []int
	open := false
	for token := range text.Tokens(listing) {
		t, isShared := termOf(token)
		isShared = isShared && a.has(t) && b.has(t)
		switch {
		case token.Part:
		case isShared && (open && between == nil || !filler[t]):
			for _, start := range append(between, token.Start) {
				marked[start] = true
			}
			between, open = nil, true
		case open && token.Stop && len(between) < 2:
			between = append(between, token.Start)
		default:
			between, open = nil, false
		}
		if !token.Part && strings.IndexAny(listing[token.End:min(token.End+1, len(listing))], ".,;:") == 0 {
			between, open = nil, false
		}
	}
	return text.Mark(listing, func(token text.Token) bool { return marked[token.Start] })
}

// quoted does not take the apostrophe of "user's" for a quotation mark.
var quoted = regexp.MustCompile(`"([^"\n]+)"|“([^”\n]+)”|「([^」\n]+)」|‘([^’\n]+)’|\B'((?:[^'\n]|\b'\b)+)'\B`)

func quotesOf(it *model.Item) []string {
	var phrases []string
	for _, match := range quoted.FindAllStringSubmatch(claimsOf(it), -1) {
		if phrase := strings.Trim(strings.Join(match[1:], ""), " .,?!？。，"); phrase != "" {
			phrases = append(phrases, phrase)
		}
	}
	return phrases
}

func sharedQuotes(a, b *model.Item) []string {
	theirs := map[string]bool{}
	for _, phrase := range quotesOf(b) {
		theirs[strings.ToLower(phrase)] = true
	}
	var shared []string
	for _, phrase := range quotesOf(a) {
		if key := strings.ToLower(phrase); theirs[key] {
			shared = append(shared, phrase)
			delete(theirs, key)
		}
	}
	return shared
}

// saysAlone returns the heaviest words of e's listing that other's lacks.
// Pairs of CJK characters are joined into the phrases that they come from.
func (e *entry) saysAlone(other *entry) []string {
	type phrase struct {
		start, end int
		weight     float32
	}
	claims, seen := claimsOf(e.item), map[term]bool{}
	var phrases []phrase
	for token := range text.Tokens(claims) {
		t, ok := termOf(token)
		if !ok || filler[t] || other.listing.has(t) || utf8.RuneCountInString(token.Word) < 2 {
			continue
		}
		if last := len(phrases) - 1; last >= 0 && token.Start < phrases[last].end {
			phrases[last].end, phrases[last].weight = token.End, max(phrases[last].weight, e.topic.weight(t))
		} else if !seen[t] {
			phrases = append(phrases, phrase{token.Start, token.End, e.topic.weight(t)})
		}
		seen[t] = true
	}
	slices.SortStableFunc(phrases, func(a, b phrase) int { return cmp.Compare(b.weight, a.weight) })
	var words []string
	for _, p := range phrases[:min(len(phrases), tellingWords)] {
		words = append(words, claims[p.start:p.end])
	}
	return words
}

// bounds reports whether e's listing names other or rules out its job.
func (e *entry) bounds(other *entry) bool {
	// A name of one plain word may be there as a word and not as a name.
	name, listing := baseName(other.item), lowerASCII(e.item.Listing())
	if !strings.ContainsAny(name, "-_") {
		name = "/" + name
	}
	if e.defersTo(other) || name != "/" && baseName(e.item) != baseName(other.item) && indexWord(listing, name) >= 0 {
		return true
	}
	// Words that e both claims and disclaims draw no line.
	ruledOut := slices.DeleteFunc(gather(termsOf(e.disclaimed)), func(w weighted) bool { return e.listing.has(w.term) })
	return ruledOut.normalize().dot(slices.Clone(other.listing).normalize()) >= NearFrom
}
