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
	// distinctiveWords is how many words are shown, for each of two compared descriptions, that the other description lacks.
	distinctiveWords = 5
	// longestClause is the greatest length, in characters, of a CJK clause that is shown in place of a distinctive word.
	longestClause = 30
)

// Explanation shows why two items overlap.
type Explanation struct {
	// A and B are the descriptions of the two items, with the shared phrases highlighted.
	A, B model.Marked
	// Quoted holds the phrases that appear in quotation marks in both descriptions.
	Quoted []string
	// OnlyA and OnlyB hold the most distinctive words, or Chinese and Japanese clauses, that occur in only one of the two descriptions.
	OnlyA, OnlyB []string
	// Boundary is true if one description names the other item, or says that it is not for the other item's task.
	Boundary bool
}

// Explain shows what the descriptions of two items share and where they differ. The items may be edited or new.
func (a *Analysis) Explain(first, second *model.Item) Explanation {
	x, y := a.computeWeightsOfEditedItem(first), a.computeWeightsOfEditedItem(second)
	inX, inY := purposeTermsOf(first), purposeTermsOf(second)
	return Explanation{
		A:        highlightSharedPhrases(first.Listing(), inX, inY),
		B:        highlightSharedPhrases(second.Listing(), inX, inY),
		Quoted:   sharedQuotedPhrases(first, second),
		OnlyA:    x.wordsMissingFrom(y),
		OnlyB:    y.wordsMissingFrom(x),
		Boundary: x.namesOrRulesOut(y) || y.namesOrRulesOut(x),
	}
}

func purposeTermsOf(it *model.Item) termVector {
	return toVector(extractWeightedTerms(PurposeOf(it)))
}

// highlightSharedPhrases marks the words that a and b share, and the stop words between two of them. A filler word is
// marked only where it continues a marked phrase, as "request" does in "pull request".
func highlightSharedPhrases(listing string, a, b termVector) model.Marked {
	marked := map[int]bool{}
	var between []int
	open := false
	for token := range text.Tokens(listing) {
		t, isShared := stemHashOfToken(token)
		isShared = isShared && a.hasTerm(t) && b.hasTerm(t)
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

// wordsMissingFrom returns the highest-weighted words of this item's description that the other item's description
// lacks. Chinese and Japanese have no spaces between words, so whole clauses are returned for those languages.
func (e *weightedItem) wordsMissingFrom(other *weightedItem) []string {
	type phrase struct {
		text   string
		weight float32
	}
	var phrases []phrase
	seen := map[stemHash]bool{}
	own := func(t stemHash) bool { return !filler[t] && !other.listing.hasTerm(t) }
	claims := PurposeOf(e.item)
	if strings.ContainsFunc(claims, text.IsCJK) {
		claims = parenthesis.ReplaceAllString(claims, "")
	}
	for clause := range strings.FieldsFuncSeq(claims, endsClause) {
		if clause = strings.TrimSpace(clause); strings.ContainsFunc(clause, text.IsCJK) {
			terms, whole := extractWeightedTerms(clause), phrase{text: clause}
			alone := slices.DeleteFunc(slices.Clone(terms), func(w weightedTerm) bool { return !own(w.term) || seen[w.term] })
			if 3*len(alone) <= 2*len(terms) || utf8.RuneCountInString(clause) > longestClause {
				continue
			}
			for _, w := range alone {
				whole.weight, seen[w.term] = max(whole.weight, e.topic.weightOfTerm(w.term)), true
			}
			phrases = append(phrases, whole)
			continue
		}
		for token := range text.Tokens(clause) {
			if t, ok := stemHashOfToken(token); ok && own(t) && !seen[t] && utf8.RuneCountInString(token.Word) > 1 {
				phrases, seen[t] = append(phrases, phrase{clause[token.Start:token.End], e.topic.weightOfTerm(t)}), true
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

// namesOrRulesOut reports whether this item's description names the other item, or says that it is not for the other item's task.
func (e *weightedItem) namesOrRulesOut(other *weightedItem) bool {
	// A one-word name may occur as an ordinary word, so it counts only with a slash before it.
	name, listing := lowerCaseBareName(other.item), lowerASCII(e.item.Listing())
	if !strings.ContainsAny(name, "-_") {
		name = "/" + name
	}
	if e.refersUserTo(other) || name != "/" && lowerCaseBareName(e.item) != lowerCaseBareName(other.item) &&
		indexOfWholeWord(listing, name) >= 0 {
		return true
	}
	// A word that the listing uses both for what the item does and for what it does not do is ignored.
	ruledOut := slices.DeleteFunc(toVector(extractWeightedTerms(e.disclaimed)), func(w weightedTerm) bool { return e.listing.hasTerm(w.term) })
	return ruledOut.normalize().dot(slices.Clone(other.listing).normalize()) >= NearFrom
}
