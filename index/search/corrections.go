package search

import (
	"fmt"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/text"
)

// Correction tells which words were searched for beside one that seemed unfinished or mistyped.
type Correction struct {
	Typed    string   `json:"typed"`
	Searched []string `json:"searched"`
}

// Corrections lists the corrections of one query.
type Corrections []Correction

// String tells of the corrections in a sentence. It is empty if there are none.
func (all Corrections) String() string {
	if len(all) == 0 {
		return ""
	}
	var parts []string
	for _, c := range all {
		parts = append(parts, fmt.Sprintf("“%s” as “%s”", c.Typed, strings.Join(c.Searched, "”, “")))
	}
	return "Search also read " + strings.Join(parts, ", and ") + "."
}

// wordGuess is one completion or correction of a query word, with the documents that hold it.
type wordGuess struct {
	typed    string
	stems    []string
	postings []posting
}

// describeGuesses returns the guessed stems, and the corrections in the words of the items, since a stem is often no word.
func (m *termMatcher) describeGuesses(lookup func(string) *model.Item) (stems []string, all Corrections) {
	for _, guess := range m.guesses {
		stems = append(stems, guess.stems...)
		if len(all) == 0 || all[len(all)-1].Typed != guess.typed {
			all = append(all, Correction{Typed: guess.typed})
		}
		words := slices.Clone(guess.stems)
		// The item is chosen by its id, since the order of the documents depends on the history of the index.
		var ids []string
		for _, p := range guess.postings {
			ids = append(ids, m.documents[p.document].items...)
		}
		if len(ids) > 0 && lookup(slices.Min(ids)) != nil {
			source := searchableTextOf(lookup(slices.Min(ids)))
			for at, stem := range words {
				words[at] = source.wordWithStem(stem)
			}
		}
		last := &all[len(all)-1]
		last.Searched = append(last.Searched, strings.Join(words, " "))
	}
	return stems, all
}

func (c searchableText) wordWithStem(stem string) string {
	for _, s := range c.textsByZone() {
		for token := range text.Tokens(s) {
			if token.Stem == stem {
				return token.Word
			}
		}
	}
	return stem
}
