package overlap

import (
	"hash/maphash"
	"strings"
	"sync/atomic"

	"github.com/cespare/xxhash/v2"

	"github.com/skillatlas/skillatlas/index/text"
)

// stemHash is the hash of a stem. Hashes need no dictionary, so texts can be read
// in parallel and cached one by one.
type stemHash uint32

// stemHashOfToken returns a token's term. It returns false for stop words, numbers and the parts of camel-case words.
func stemHashOfToken(token text.Token) (stemHash, bool) {
	if token.Stop || token.Part || token.Word[0] <= '9' && strings.Trim(token.Word, "0123456789") == "" {
		return 0, false
	}
	if long, short := spelledOut[token.Hash]; short {
		return long, true
	}
	if root := trimAgentNounSuffix(token.Stem); root != token.Stem {
		return stemHash(xxhash.Sum64String(root)), true
	}
	return stemHash(token.Hash), true
}

// knownTerms is a fixed-size, lock-free cache of the term of each spelling, which is far more compact than the tokenizer's own. A slot
// holds the term, and the spelling's hash XORed with the term, so that halves from two different writes do not match.
var (
	knownTerms     [1 << 16]struct{ check, term atomic.Uint64 }
	knownTermsSeed = maphash.MakeSeed()
)

// termAt is stemHashOfToken for a span that text.Spans yielded.
func termAt(s string, start, end int) (stemHash, bool) {
	const isTerm = 1 << 32
	spelling := maphash.String(knownTermsSeed, s[start:end])
	slot := &knownTerms[spelling%uint64(len(knownTerms))]
	term := slot.term.Load()
	if slot.check.Load() != spelling^term {
		term = 0
		if t, ok := stemHashOfToken(text.TokenAt(s, start, end)); ok {
			term = isTerm | uint64(t)
		}
		slot.term.Store(term)
		slot.check.Store(spelling ^ term)
	}
	return stemHash(term), term != 0
}

func hashStem(stem string) stemHash { return stemHash(xxhash.Sum64String(trimAgentNounSuffix(stem))) }

// trimAgentNounSuffix cuts the -er or -or that Snowball leaves, so that "planner" matches "plan", and "auditor" "audit".
func trimAgentNounSuffix(stem string) string {
	if n := len(stem); n > 5 && stem[n-1] == 'r' && (stem[n-2] == 'e' || stem[n-2] == 'o') {
		stem = stem[:n-2]
	}
	// Drop a final e or a doubled letter, so that "write" matches what is left of "writer", and "plan" what is left of "planner".
	if n := len(stem); n > 4 && (stem[n-1] == 'e' || stem[n-1] == stem[n-2] && stem[n-1] < 0x80) {
		stem = stem[:n-1]
	}
	return stem
}

// fillerWeight is the weight of a generic word such as "use" or "skill". Any other word has the weight 1.
const fillerWeight = 0.15

// extractWeightedTerms returns the terms of s in their order.
func extractWeightedTerms(s string) []weightedTerm {
	var terms []weightedTerm
	for start, end := range text.Spans(s) {
		if t, ok := termAt(s, start, end); ok {
			terms = append(terms, weightedTerm{t, defaultTermWeight(t)})
		}
	}
	return terms
}

func defaultTermWeight(t stemHash) float32 {
	if filler[t] {
		return fillerWeight
	}
	return 1
}
