package overlap

import (
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/skillatlas/skillatlas/index/internal/text"
)

// spelledOut gives the term of each abbreviation that stands for one word, by
// the hash of its stem.
var spelledOut = func() map[uint64]term {
	terms := map[uint64]term{}
	for short, longs := range text.Abbreviations() {
		if len(longs) == 1 && !strings.Contains(longs[0], " ") {
			terms[xxhash.Sum64String(text.Stem(short))] = stemTerm(text.Stem(longs[0]))
		}
	}
	return terms
}()

// deeds numbers the verbs that names use for one kind of work.
var deeds = func() map[term]int {
	numbers := map[term]int{}
	for i, verbs := range []string{
		"check verify validate audit review inspect",
		"create generate write make draft scaffold",
		"debug troubleshoot diagnose",
		"find search locate",
		"fix repair resolve",
		"optimize tune",
	} {
		for token := range text.Tokens(verbs) {
			numbers[stemTerm(token.Stem)] = i + 1
		}
	}
	return numbers
}()

// hasDeedLike reports whether t is a verb for which v holds another: an audit
// and a check are not two subjects.
func (v vector) hasDeedLike(t term) bool {
	deed := deeds[t]
	return deed != 0 && slices.ContainsFunc(v, func(w weighted) bool { return deeds[w.term] == deed })
}
