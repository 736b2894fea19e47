package text

import (
	_ "embed"
	"iter"
	"maps"
	"slices"
	"strings"
	"sync"
)

// abbreviationTable has one abbreviation on each line, in the form "short: long form, other long form".
//
//go:embed abbreviations.txt
var abbreviationTable string

// synonymTable has one group of related words on each line. A word with another common meaning in
// software, such as port or store, does not belong in it.
//
//go:embed synonyms.txt
var synonymTable string

// Lexicon knows the other ways to say a word or phrase. The zero value has the
// built-in abbreviations and synonyms.
type Lexicon struct{ own rewordingsByFirstStem }

// NewLexicon adds abbreviations, from short form to long, to those built in.
func NewLexicon(abbreviations map[string]string) Lexicon {
	own := rewordingsByFirstStem{}
	for _, short := range slices.Sorted(maps.Keys(abbreviations)) {
		own.addBothWays(short, abbreviations[short], false)
	}
	return Lexicon{own}
}

// Rewording is another way to say some words of a text.
type Rewording struct {
	// Replaces holds the words of the text that this rewording stands for, and At is the index of the first of those words.
	Replaces []Token
	At       int
	Text     string
	// Stems holds the stems of the words in Text, without stop words. Callers must not modify the slice.
	Stems []string
	// Synonym is true if the meaning is only similar. It is false for an abbreviation, whose meaning is the same.
	Synonym bool
}

// Rewordings yields every abbreviation, long form and synonym for the given words, which must come from Words.
// Rewordings from the abbreviations that were passed to NewLexicon come first.
func (l Lexicon) Rewordings(words []Token) iter.Seq[Rewording] {
	hasStem := func(word Token, stem string) bool { return word.Stem == stem }
	return func(yield func(Rewording) bool) {
		for _, table := range []rewordingsByFirstStem{l.own, builtIn()} {
			for at, word := range words {
				for _, e := range table[word.Stem] {
					written := words[at:min(at+len(e.from), len(words))]
					if slices.EqualFunc(written, e.from, hasStem) && !yield(Rewording{written, at, e.text, e.to, e.synonym}) {
						return
					}
				}
			}
		}
	}
}

// OtherForms yields the rewordings that abbreviate words or spell them out. It skips stop words, so that "it" is not read as "IT".
func (l Lexicon) OtherForms(words []Token) iter.Seq[Rewording] {
	return func(yield func(Rewording) bool) {
		for r := range l.Rewordings(words) {
			if stopWord := len(r.Replaces) == 1 && r.Replaces[0].Stop; !r.Synonym && !stopWord && !yield(r) {
				return
			}
		}
	}
}

// InLexicon reports whether a built-in abbreviation, long form or synonym begins with stem.
func InLexicon(stem string) bool { return builtIn()[stem] != nil }

// Abbreviations yields the built-in short forms, each with what it may stand for.
func Abbreviations() iter.Seq2[string, []string] {
	return func(yield func(string, []string) bool) {
		for line := range strings.Lines(abbreviationTable) {
			short, longs, _ := strings.Cut(strings.TrimSpace(line), ": ")
			if !yield(short, strings.Split(longs, ", ")) {
				return
			}
		}
	}
}

// rewordingsByFirstStem holds abbreviations and synonyms, keyed by the first stem of the words that they replace.
type rewordingsByFirstStem map[string][]rewordingRule

// rewordingRule says that the sequence of stems in from may also be written as text. The field to holds the stems of that text.
type rewordingRule struct {
	from, to []string
	text     string
	synonym  bool
}

var builtIn = sync.OnceValue(func() rewordingsByFirstStem {
	all := rewordingsByFirstStem{}
	for short, longs := range Abbreviations() {
		for _, long := range longs {
			all.addBothWays(short, long, false)
		}
	}
	for line := range strings.Lines(synonymTable) {
		group := strings.Fields(line)
		for at, word := range group {
			for _, other := range group[:at] {
				all.addBothWays(word, other, true)
			}
		}
	}
	return all
})

func (table rewordingsByFirstStem) addBothWays(one, other string, synonym bool) {
	table.addRewording(one, other, synonym)
	table.addRewording(other, one, synonym)
}

func (table rewordingsByFirstStem) addRewording(from, to string, synonym bool) {
	e := rewordingRule{text: to, synonym: synonym}
	for _, word := range Words(from) {
		e.from = append(e.from, word.Stem)
	}
	for _, word := range Words(to) {
		if !word.Stop {
			e.to = append(e.to, word.Stem)
		}
	}
	if e.from != nil && e.to != nil {
		table[e.from[0]] = append(table[e.from[0]], e)
	}
}
