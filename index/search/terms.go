package search

import (
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/text"
)

// term is one word of a query, with the variants that count as a match for it.
type term struct {
	word string
	// variants begins with the word's own stem.
	variants []variant
	weight   float64
	// minor is true for a filler word such as "want", and for a single character of a CJK word.
	minor bool
	// unfinished is set on the word that the user may still be typing.
	unfinished bool
}

// variant is one stem, or several in a row.
type variant struct {
	stems []string
	// synonym is true if the meaning is only similar. Synonyms match in names and descriptions, but not in bodies.
	synonym bool
}

func (p *Parameters) termsOf(written string, typing bool, lexicon text.Lexicon) []term {
	var words []text.Token
	var terms []term
	for token := range text.Tokens(written) {
		if !token.Part {
			words, terms = append(words, token), append(terms, p.termOf(token))
		} else if !token.Stop {
			terms[len(terms)-1].addPart(token.Stem)
		}
	}
	if len(terms) == 0 {
		return nil
	}
	last := len(terms) - 1
	terms[last].unfinished = typing && words[last].End == len(written) && !isCJK(words[last].Word)

	addCompounds(terms, words)
	addJavaScriptNames(terms)
	addRewordings(terms, words, lexicon)
	return distinct(append(withoutStopWords(terms, words), p.characters(words)...))
}

func (p *Parameters) termOf(word text.Token) term {
	t := term{word: word.Word, weight: 1, variants: []variant{{stems: []string{word.Stem}}}}
	if _, _, ok := splitPair(word.Word); ok {
		t.weight = p.CJKPairWeight
	} else if text.IsRequestFiller(word.Stem) {
		t.weight, t.minor = p.FillerWeight, true
	}
	return t
}

// addPart lets "codeReview" find "code review".
func (t *term) addPart(stem string) {
	if len(t.variants) == 1 {
		t.variants = append(t.variants, variant{})
	}
	t.variants[1].stems = append(t.variants[1].stems, stem)
}

func (t *term) stem() string { return t.variants[0].stems[0] }

func (t *term) add(r variant) {
	if !slices.ContainsFunc(t.variants, func(known variant) bool { return slices.Equal(known.stems, r.stems) }) {
		t.variants = append(t.variants, r)
	}
}

// addCompounds lets "front end" find "frontend".
func addCompounds(terms []term, words []text.Token) {
	for at := 1; at < len(words); at++ {
		if a, b := words[at-1], words[at]; !a.Stop && !isCJK(a.Word) && !isCJK(b.Word) && len(b.Word) > 1 {
			joined := variant{stems: []string{text.Stem(a.Word + b.Word)}}
			terms[at-1].add(joined)
			terms[at].add(joined)
		}
	}
}

// addJavaScriptNames lets "nodejs" find "Node.js".
func addJavaScriptNames(terms []term) {
	for at, t := range terms {
		if name, ok := strings.CutSuffix(t.word, "js"); ok && name != "" {
			terms[at].add(variant{stems: []string{text.Stem(name), "js"}})
		}
	}
}

func addRewordings(terms []term, words []text.Token, lexicon text.Lexicon) {
	for other := range lexicon.Rewordings(words) {
		r := variant{stems: other.Stems, synonym: other.Synonym}
		for offset := range other.Replaces {
			terms[other.At+offset].add(r)
		}
	}
}

// withoutStopWords removes stop words, unless the query has no other words.
func withoutStopWords(terms []term, words []text.Token) []term {
	var kept []term
	for at, t := range terms {
		if !words[at].Stop {
			kept = append(kept, t)
		}
	}
	if kept == nil {
		return terms
	}
	return kept
}

// characters returns a term for each single CJK character, since words of similar meaning often share a character.
func (p *Parameters) characters(words []text.Token) (terms []term) {
	for _, w := range words {
		if first, second, ok := splitPair(w.Word); ok && !w.Stop {
			for _, character := range []string{first, second} {
				t := p.termOf(text.Token{Word: character, Stem: character})
				t.weight, t.minor = t.weight*p.CJKCharacterWeight, true
				terms = append(terms, t)
			}
		}
	}
	return terms
}

func distinct(terms []term) []term {
	seen := map[string]bool{}
	return slices.DeleteFunc(terms, func(t term) bool {
		repeated := seen[t.stem()]
		seen[t.stem()] = true
		return repeated
	})
}
