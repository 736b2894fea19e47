package search

import (
	"maps"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/internal/text"
)

// term is one word of a query, with the ways in which an item may say it.
type term struct {
	word string
	// readings begins with the word's own stem.
	readings []reading
	// weight is less than 1 for a word that says little.
	weight float64
	// unfinished is set on the word that the user may still be typing.
	unfinished bool
}

// reading matches the zones that hold all of its stems.
type reading struct {
	stems  []string
	weight float64
}

var (
	abbreviationWeight = 0.9
	// spreadWeight is for a reading of several words, which may stand apart.
	spreadWeight    = 0.7
	characterWeight = 0.3
)

func termsOf(written string, typing bool, abbreviations map[string]string) []term {
	var words []text.Token
	var terms []term
	for token := range text.Tokens(written) {
		if !token.Part {
			words = append(words, token)
			terms = append(terms, term{word: token.Word, weight: 1, readings: []reading{{[]string{token.Stem}, 1}}})
		} else if last := &terms[len(terms)-1]; len(last.readings) == 1 {
			last.add(spreadWeight, token.Stem)
		} else {
			last.readings[1].stems = append(last.readings[1].stems, token.Stem)
		}
	}
	if len(terms) == 0 {
		return nil
	}
	last := len(terms) - 1
	terms[last].unfinished = typing && words[last].End == len(written) && !isCJK(words[last].Word)

	addCompounds(terms, words)
	addEquivalents(terms, words, builtInEquivalents())
	var own []equivalent
	for _, short := range slices.Sorted(maps.Keys(abbreviations)) {
		own = appendEquivalents(own, short, abbreviations[short])
	}
	addEquivalents(terms, words, own)
	return distinct(append(withoutStopWords(terms, words), characters(words)...))
}

func (t *term) add(weight float64, stems ...string) {
	if !slices.ContainsFunc(t.readings, func(r reading) bool { return slices.Equal(r.stems, stems) }) {
		t.readings = append(t.readings, reading{stems, weight})
	}
}

// addCompounds lets "front end" find "frontend".
func addCompounds(terms []term, words []text.Token) {
	for at := 1; at < len(words); at++ {
		if a, b := words[at-1], words[at]; !a.Stop && !isCJK(a.Word) && !isCJK(b.Word) && len(b.Word) > 1 {
			joined := text.Stem(a.Word + b.Word)
			terms[at-1].add(abbreviationWeight, joined)
			terms[at].add(abbreviationWeight, joined)
		}
	}
}

func addEquivalents(terms []term, words []text.Token, equivalents []equivalent) {
	for _, e := range equivalents {
		weight := abbreviationWeight
		if len(e.to) > 1 {
			weight = spreadWeight
		}
		for at := 0; at+len(e.from) <= len(words); at++ {
			if slices.EqualFunc(words[at:at+len(e.from)], e.from, func(w text.Token, stem string) bool { return w.Stem == stem }) {
				for offset := range e.from {
					terms[at+offset].add(weight, e.to...)
				}
			}
		}
	}
}

// withoutStopWords keeps function words only where there is nothing else.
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

// characters gives CJK characters a say of their own, since words of like
// meaning often share one.
func characters(words []text.Token) (terms []term) {
	for _, w := range words {
		if first, second, ok := splitPair(w.Word); ok && !w.Stop {
			for _, character := range []string{first, second} {
				terms = append(terms, term{word: character, weight: characterWeight, readings: []reading{{[]string{character}, 1}}})
			}
		}
	}
	return terms
}

func distinct(terms []term) []term {
	seen := map[string]bool{}
	return slices.DeleteFunc(terms, func(t term) bool {
		stem := strings.Join(t.readings[0].stems, " ")
		repeated := seen[stem]
		seen[stem] = true
		return repeated
	})
}
