package overlap

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/skillatlas/skillatlas/index/model"
)

// maxQuoters is how many items of a repository may quote a phrase before it counts as boilerplate rather than as a trigger.
const maxQuoters = 5

// quoted matches a phrase in quotation marks. It does not mistake the apostrophe of "user's" for one.
var quoted = regexp.MustCompile(`"([^"\n]+)"|“([^”\n]+)”|„([^“”\n]+)[“”]|«([^»\n]+)»|»([^«\n]+)«|「([^」\n]+)」|『([^』\n]+)』|` +
	`‘([^’\n]+)’|\B'((?:[^'\n]|\b'\b)+)'\B`)

func quotedPhrasesIn(purpose string) []string {
	if !strings.ContainsAny(purpose, `"“„«「『‘'`) {
		return nil
	}
	var phrases []string
	for _, match := range quoted.FindAllStringSubmatch(purpose, -1) {
		if phrase := strings.Trim(strings.Join(match[1:], ""), " .,?!？！。，¿¡"); strings.ContainsFunc(phrase, unicode.IsLetter) {
			phrases = append(phrases, phrase)
		}
	}
	return phrases
}

func sharedQuotedPhrases(a, b *model.Item) []string {
	theirs := map[string]bool{}
	for _, phrase := range quotedPhrasesIn(PurposeOf(b)) {
		theirs[strings.ToLower(phrase)] = true
	}
	var shared []string
	for _, phrase := range quotedPhrasesIn(PurposeOf(a)) {
		if key := strings.ToLower(phrase); theirs[key] {
			shared = append(shared, phrase)
			delete(theirs, key)
		}
	}
	return shared
}

// hashQuotedPhrases returns each phrase that a text quotes as one term.
func hashQuotedPhrases(purpose string) termVector {
	var terms []weightedTerm
	for _, phrase := range quotedPhrasesIn(purpose) {
		terms = append(terms, weightedTerm{stemHash(hashStrings(strings.ToLower(phrase))), 1})
	}
	return toVector(terms)
}

// setTriggers gives each entry the phrases that it quotes, without the repository's boilerplate. It returns the pairs of distinct items
// that share such a phrase, which the search for similar items may not find.
func (r *repoAnalysis) setTriggers() (pairs [][2]*weightedItem) {
	quoters := map[stemHash][]*weightedItem{}
	for _, e := range r.distinct {
		for _, w := range e.quotes {
			quoters[w.term] = append(quoters[w.term], e)
		}
	}
	for _, e := range r.entries {
		e.triggers = slices.DeleteFunc(slices.Clone(e.quotes), func(w weightedTerm) bool { return len(quoters[w.term]) > maxQuoters })
	}
	for _, e := range r.distinct {
		for _, w := range e.triggers {
			for _, earlier := range quoters[w.term][:slices.Index(quoters[w.term], e)] {
				pairs = append(pairs, [2]*weightedItem{earlier, e})
			}
		}
	}
	return pairs
}
