package search

import (
	_ "embed"
	"strings"
	"sync"

	"github.com/skillatlas/skillatlas/index/internal/text"
)

var (
	// abbreviationTable has one "short: long, long" a line.
	//go:embed abbreviations.txt
	abbreviationTable string
	// synonymTable has one group of related words a line.
	//go:embed synonyms.txt
	synonymTable string
)

// fillerWords belong to the way in which people ask, and not to what they ask
// for. They are rare in extensions, and would otherwise count for much.
const fillerWords = `able anything everything get give go good got help keep kind know let like look
	lot make need new off one out over put really right see show someone something sort stuff take
	tell thing try up want way`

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
	for line := range strings.Lines(abbreviationTable) {
		short, longs, _ := strings.Cut(line, ":")
		for long := range strings.SplitSeq(longs, ",") {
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

var fillerStems = sync.OnceValue(func() []string { return stemsOf(fillerWords) })

// add enters both directions.
func (l lexicon) add(one, other string, loose bool) {
	if a, b := stemsOf(one), stemsOf(other); len(a) > 0 && len(b) > 0 {
		l[a[0]] = append(l[a[0]], equivalent{a, b, loose})
		l[b[0]] = append(l[b[0]], equivalent{b, a, loose})
	}
}

func stemsOf(s string) (stems []string) {
	for token := range text.Tokens(s) {
		if !token.Part {
			stems = append(stems, token.Stem)
		}
	}
	return stems
}
