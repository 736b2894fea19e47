package overlap

import (
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/skillatlas/skillatlas/index/text"
)

// term is the hash of a stem. Hashes need no dictionary, so texts can be read
// in parallel and cached one by one.
type term uint32

// termOf returns a token's term. It returns false for stop words, numbers and the parts of camel-case words.
func termOf(token text.Token) (term, bool) {
	if token.Stop || token.Part || token.Word[0] <= '9' && strings.Trim(token.Word, "0123456789") == "" {
		return 0, false
	}
	if long, short := spelledOut[token.Hash]; short {
		return long, true
	}
	if root := rootOf(token.Stem); root != token.Stem {
		return term(xxhash.Sum64String(root)), true
	}
	return term(token.Hash), true
}

func stemTerm(stem string) term { return term(xxhash.Sum64String(rootOf(stem))) }

// rootOf cuts the -er or -or that Snowball leaves, so that "planner" matches "plan", and "auditor" "audit".
func rootOf(stem string) string {
	if n := len(stem); n > 5 && stem[n-1] == 'r' && (stem[n-2] == 'e' || stem[n-2] == 'o') {
		stem = stem[:n-2]
	}
	// Drop a final e or a doubled letter, so that "write" matches what is left of "writer", and "plan" what is left of "planner".
	if n := len(stem); n > 4 && (stem[n-1] == 'e' || stem[n-1] == stem[n-2] && stem[n-1] < 0x80) {
		stem = stem[:n-1]
	}
	return stem
}

// fillerWeight is the weight of a filler word, where any other word weighs 1.
const fillerWeight = 0.15

// termsOf returns the terms of s in their order.
func termsOf(s string) []weighted {
	var terms []weighted
	for token := range text.Tokens(s) {
		if t, ok := termOf(token); ok {
			terms = append(terms, weighted{t, baseWeight(t)})
		}
	}
	return terms
}

func baseWeight(t term) float32 {
	if filler[t] {
		return fillerWeight
	}
	return 1
}
