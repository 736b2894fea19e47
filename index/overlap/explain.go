package overlap

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/text"
)

const (
	// distinctiveWords is how many words are shown of those that only one listing has.
	distinctiveWords = 5
	// longestClause is the greatest length, in characters, of a CJK clause that is shown in place of a distinctive word.
	longestClause = 30
)

// Explanation shows why two items overlap.
type Explanation struct {
	// A and B are the two listings, with the phrases that they share marked.
	A, B model.Marked
	// Quoted holds the trigger phrases that both put in quotation marks.
	Quoted []string
	// OnlyA and OnlyB hold the most distinctive words, or CJK clauses, that occur in only one of the listings.
	OnlyA, OnlyB []string
	// Boundary is set when one names the other, or rules out the other's job.
	Boundary bool
}

// Explain compares the listings of two items, which may be edited or new.
func (a *Analysis) Explain(first, second *model.Item) Explanation {
	x, y := a.weighEdited(first), a.weighEdited(second)
	inX, inY := claimedTerms(first), claimedTerms(second)
	return Explanation{
		A:        markPhrases(first.Listing(), inX, inY),
		B:        markPhrases(second.Listing(), inX, inY),
		Quoted:   sharedQuotes(first, second),
		OnlyA:    x.distinctiveFrom(y),
		OnlyB:    y.distinctiveFrom(x),
		Boundary: x.statesBoundary(y) || y.statesBoundary(x),
	}
}

func claimsOf(it *model.Item) string {
	claimed, _ := splitClaims(head(it.Listing()))
	return claimed
}

func claimedTerms(it *model.Item) vector { return toVector(termsOf(claimsOf(it))) }

// markPhrases marks the words that a and b share, and the stop words between two of them. A filler word is
// marked only where it continues a marked phrase, as "request" does in "pull request".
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

// quoted matches a phrase in quotation marks. It does not mistake the apostrophe of "user's" for one.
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

// distinctiveFrom returns the heaviest words of e's listing that the other listing lacks. Chinese and
// Japanese have no spaces between words, so whole clauses are returned for them.
func (e *entry) distinctiveFrom(other *entry) []string {
	type phrase struct {
		text   string
		weight float32
	}
	var phrases []phrase
	seen := map[term]bool{}
	own := func(t term) bool { return !filler[t] && !other.listing.has(t) }
	claims := claimsOf(e.item)
	if strings.ContainsFunc(claims, text.IsCJK) {
		claims = parenthesis.ReplaceAllString(claims, "")
	}
	for clause := range strings.FieldsFuncSeq(claims, endsClause) {
		if clause = strings.TrimSpace(clause); strings.ContainsFunc(clause, text.IsCJK) {
			terms, whole := termsOf(clause), phrase{text: clause}
			alone := slices.DeleteFunc(slices.Clone(terms), func(w weighted) bool { return !own(w.term) || seen[w.term] })
			if 3*len(alone) <= 2*len(terms) || utf8.RuneCountInString(clause) > longestClause {
				continue
			}
			for _, w := range alone {
				whole.weight, seen[w.term] = max(whole.weight, e.topic.weight(w.term)), true
			}
			phrases = append(phrases, whole)
			continue
		}
		for token := range text.Tokens(clause) {
			if t, ok := termOf(token); ok && own(t) && !seen[t] && utf8.RuneCountInString(token.Word) > 1 {
				phrases, seen[t] = append(phrases, phrase{clause[token.Start:token.End], e.topic.weight(t)}), true
			}
		}
	}
	slices.SortStableFunc(phrases, func(a, b phrase) int { return cmp.Compare(b.weight, a.weight) })
	var words []string
	for _, p := range phrases[:min(len(phrases), distinctiveWords)] {
		words = append(words, p.text)
	}
	return words
}

// parenthesis matches a remark in brackets, which is removed so that it does not cut a CJK clause in two.
var parenthesis = regexp.MustCompile(`[(（][^()（）]*[)）]`)

func endsClause(r rune) bool {
	return strings.ContainsRune("\n,;:!?()\"，。、；：！？（）「」『』“”—", r)
}

// statesBoundary reports whether e's listing names other or rules out its job.
func (e *entry) statesBoundary(other *entry) bool {
	// A one-word name may occur as an ordinary word, so it counts only with a slash before it.
	name, listing := baseName(other.item), lowerASCII(e.item.Listing())
	if !strings.ContainsAny(name, "-_") {
		name = "/" + name
	}
	if e.defersTo(other) || name != "/" && baseName(e.item) != baseName(other.item) && indexWord(listing, name) >= 0 {
		return true
	}
	// A word that the listing uses both for what the item does and for what it does not do is ignored.
	ruledOut := slices.DeleteFunc(toVector(termsOf(e.disclaimed)), func(w weighted) bool { return e.listing.has(w.term) })
	return ruledOut.normalize().dot(slices.Clone(other.listing).normalize()) >= NearFrom
}
