package overlap

import (
	"strings"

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
	for token := range text.Tokens(s) {
		if t, ok := stemHashOfToken(token); ok {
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
