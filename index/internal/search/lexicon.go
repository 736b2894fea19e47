package search

import (
	_ "embed"
	"strings"
	"sync"

	"github.com/skillatlas/skillatlas/index/internal/text"
)

// synonymTable has one group of related words a line. A word with another common
// meaning in software, such as port or store, does not belong in it.
//
//go:embed synonyms.txt
var synonymTable string

// fillerWords belong to the way in which people ask, and not to what they ask
// for. They are rare in extensions, and would otherwise count for much.
const fillerWords = `able anything everything get give go good got help keep kind know let like look
	lot make need new off one out over put really right see show someone something sort stuff take
	tell thing try up want way`

// fillerCharacters do the same in Chinese: pronouns, particles and verbs of asking.
const fillerCharacters = "我你他它们想帮把了这那哪些是都吗呢吧么很也就还让给"

// lexicon holds the other ways to say something, by its first stem.
type lexicon map[string][]equivalent

// equivalent says that the stems from may also be written as the stems to.
type equivalent struct {
	from, to []string
	// loose is set on a synonym, whose meaning is only near.
	loose bool
}

var builtInLexicon = sync.OnceValue(func() lexicon {
	all := lexicon{}
	for short, longs := range text.Abbreviations() {
		for _, long := range longs {
			all.add(short, long, false)
		}
	}
	for line := range strings.Lines(synonymTable) {
		group := strings.Fields(line)
		for at, word := range group {
			for _, other := range group[:at] {
				all.add(word, other, true)
			}
		}
	}
	return all
})

var fillerStems = sync.OnceValue(func() []string {
	stems, _ := stemsOf(fillerWords)
	return stems
})

// add enters both directions.
func (l lexicon) add(one, other string, loose bool) {
	for _, pair := range [][2]string{{one, other}, {other, one}} {
		from, _ := stemsOf(pair[0])
		if _, to := stemsOf(pair[1]); len(from) > 0 && len(to) > 0 {
			l[from[0]] = append(l[from[0]], equivalent{from, to, loose})
		}
	}
}

// stemsOf gives the stems of s, with and without its function words.
func stemsOf(s string) (all, telling []string) {
	for token := range text.Tokens(s) {
		if token.Part {
			continue
		}
		if all = append(all, token.Stem); !token.Stop {
			telling = append(telling, token.Stem)
		}
	}
	return all, telling
}
