package overlap

import (
	"slices"
	"strings"
	"sync"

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

// maxWordings bounds the work on a request that is full of abbreviations.
const maxWordings = 8

// respellings pairs each abbreviation of several words with its long form, both ways round.
var respellings = sync.OnceValue(func() (pairs [][2][]weighted) {
	for short, longs := range text.Abbreviations() {
		for _, long := range longs {
			if from, to := termsOf(short), termsOf(long); len(from) > 0 && len(to) > 1 {
				pairs = append(pairs, [2][]weighted{from, to}, [2][]weighted{to, from})
			}
		}
	}
	return pairs
})

// wordings returns the terms of a request as typed, then with "PR" for "pull
// request" and the reverse.
func wordings(typed []weighted) [][]weighted {
	all := [][]weighted{typed}
	for _, respelling := range respellings() {
		from, to := respelling[0], respelling[1]
		for at := 0; at+len(from) <= len(typed) && len(all) < maxWordings; at++ {
			if slices.Equal(typed[at:at+len(from)], from) {
				all = append(all, slices.Concat(typed[:at], to, typed[at+len(from):]))
				break
			}
		}
	}
	return all
}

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
