package search

import (
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/text"
)

// queryTerm is one word of a query, with the variants that count as a match for it.
type queryTerm struct {
	word string
	// variants lists the forms that count as a match for the word. The first form is the word's own stem.
	variants []termVariant
	weight   float64
	// minor is true for a filler word such as "want", and for a single character of a CJK word.
	minor bool
	// unfinished is set on the word that the user may still be typing.
	unfinished bool
	// follows is the stem of the word before an unfinished one, not counting stop words.
	follows string
}

// termVariant is one form that counts as a match for a query word: a single stem, or several consecutive stems.
type termVariant struct {
	stems []string
	// synonym is true if the meaning is only similar. Only those in another language match in bodies.
	synonym bool
}

func (p *Parameters) parseQueryTerms(written string, typing bool, lexicon text.Lexicon) []queryTerm {
	var words []text.Token
	var terms []queryTerm
	for token := range text.Tokens(written) {
		if !token.Part {
			words, terms = append(words, token), append(terms, p.queryTermForWord(token))
		} else if !token.Stop {
			terms[len(terms)-1].addCamelCasePart(token.Stem)
		}
	}
	if len(terms) == 0 {
		return nil
	}
	last := len(terms) - 1
	terms[last].unfinished = typing && words[last].End == len(written) && !isCJK(words[last].Word)
	for _, word := range words[:last] {
		if !word.Stop {
			terms[last].follows = word.Stem
		}
	}

	addJoinedWordVariants(terms, words)
	addJavaScriptNames(terms)
	addRewordings(terms, words, lexicon)
	all := append(withoutStopWords(terms, words), p.singleCJKCharacterTerms(words)...)
	shareTranslations(all)
	return dropDuplicateTerms(all)
}

func (p *Parameters) queryTermForWord(word text.Token) queryTerm {
	t := queryTerm{word: word.Word, weight: 1, variants: []termVariant{{stems: []string{word.Stem}}}}
	if _, _, ok := splitCJKPair(word.Word); ok {
		t.weight = p.CJKPairWeight
	} else if text.IsRequestFiller(word.Stem) {
		t.weight, t.minor = p.FillerWeight, true
	}
	return t
}

// addCamelCasePart adds one part of a camel-case query word to the word's variants, so that "codeReview" finds "code review".
func (t *queryTerm) addCamelCasePart(stem string) {
	if len(t.variants) == 1 {
		t.variants = append(t.variants, termVariant{})
	}
	t.variants[1].stems = append(t.variants[1].stems, stem)
}

// namesSubject reports whether the word tells what the query is about.
func (t *queryTerm) namesSubject() bool { return !t.minor && !text.IsGeneralVerb(t.primaryStem()) }

func (t *queryTerm) primaryStem() string { return t.variants[0].stems[0] }

func (t *queryTerm) addVariant(r termVariant) {
	if !slices.ContainsFunc(t.variants, func(known termVariant) bool { return slices.Equal(known.stems, r.stems) }) {
		t.variants = append(t.variants, r)
	}
}

// addJoinedWordVariants lets "front end" find "frontend".
func addJoinedWordVariants(terms []queryTerm, words []text.Token) {
	for at := 1; at < len(words); at++ {
		if a, b := words[at-1], words[at]; !a.Stop && !isCJK(a.Word) && !isCJK(b.Word) && len(b.Word) > 1 {
			joined := termVariant{stems: []string{text.Stem(a.Word + b.Word)}}
			terms[at-1].addVariant(joined)
			terms[at].addVariant(joined)
		}
	}
}

// addJavaScriptNames lets "nodejs" find "Node.js".
func addJavaScriptNames(terms []queryTerm) {
	for at, t := range terms {
		if name, ok := strings.CutSuffix(t.word, "js"); ok && name != "" {
			terms[at].addVariant(termVariant{stems: []string{text.Stem(name), "js"}})
		}
	}
}

func addRewordings(terms []queryTerm, words []text.Token, lexicon text.Lexicon) {
	for other := range lexicon.Rewordings(words) {
		r := termVariant{stems: other.Stems, synonym: other.Synonym}
		for offset := range other.Replaces {
			terms[other.At+offset].addVariant(r)
		}
	}
}

// shareTranslations lets a translated CJK word answer for its single characters, and for a pair that only joins it to the next
// translated word, as 码审 does in 代码审查. An English item would otherwise always lack most of the query's terms.
func shareTranslations(terms []queryTerm) {
	byCharacter := map[rune][]termVariant{}
	var untranslated []*queryTerm
	for at, t := range terms {
		if !isCJK(t.word) {
			continue
		}
		translations := slices.DeleteFunc(slices.Clone(t.variants), func(r termVariant) bool { return !r.synonym || isCJK(r.stems[0]) })
		if len(translations) == 0 {
			untranslated = append(untranslated, &terms[at])
		}
		for _, character := range t.word {
			byCharacter[character] = append(byCharacter[character], translations...)
		}
	}
	for _, t := range untranslated {
		if !strings.ContainsFunc(t.word, func(character rune) bool { return len(byCharacter[character]) == 0 }) {
			for _, r := range byCharacter[[]rune(t.word)[0]] {
				t.addVariant(r)
			}
		}
	}
}

// withoutStopWords removes stop words, unless the query has no other words.
func withoutStopWords(terms []queryTerm, words []text.Token) []queryTerm {
	var kept []queryTerm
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

// singleCJKCharacterTerms returns a term for each single CJK character, since words of similar meaning often share a character.
func (p *Parameters) singleCJKCharacterTerms(words []text.Token) (terms []queryTerm) {
	for _, w := range words {
		if first, second, ok := splitCJKPair(w.Word); ok && !w.Stop {
			for _, character := range []string{first, second} {
				t := p.queryTermForWord(text.Token{Word: character, Stem: character})
				t.weight, t.minor = t.weight*p.CJKCharacterWeight, true
				terms = append(terms, t)
			}
		}
	}
	return terms
}

func dropDuplicateTerms(terms []queryTerm) []queryTerm {
	seen := map[string]bool{}
	return slices.DeleteFunc(terms, func(t queryTerm) bool {
		repeated := seen[t.primaryStem()]
		seen[t.primaryStem()] = true
		return repeated
	})
}
