package overlap

import (
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/skillatlas/skillatlas/index/text"
)

// spelledOut maps the stem hash of each built-in abbreviation of a single word to the term of that word.
var spelledOut = func() map[uint64]stemHash {
	terms := map[uint64]stemHash{}
	for short, longs := range text.Abbreviations() {
		if len(longs) == 1 && !strings.Contains(longs[0], " ") {
			terms[xxhash.Sum64String(text.Stem(short))] = hashStem(text.Stem(longs[0]))
		}
	}
	return terms
}()

// filler holds the terms that descriptions use whatever their subject, such as "use" and "skill".
var filler = func() map[stemHash]bool {
	set := map[stemHash]bool{}
	for _, stem := range text.DescriptionFillers() {
		set[hashStem(stem)] = true
	}
	return set
}()

// maxWordings limits how many variants of a request are scored, when the request is full of abbreviations.
const maxWordings = 8

// abbreviationVariants returns a request as typed, followed by one variant for each abbreviation that can be expanded or
// introduced, such as "PR" for "pull request".
func abbreviationVariants(request string, lexicon text.Lexicon) []string {
	all := []string{request}
	for other := range lexicon.OtherForms(text.Words(request)) {
		start, end := other.Replaces[0].Start, other.Replaces[len(other.Replaces)-1].End
		// Skip a variant that gives the same terms as the original, which happens for abbreviations that tokenizing already expands.
		if !slices.Equal(extractWeightedTerms(request[start:end]), extractWeightedTerms(other.Text)) {
			all = append(all, request[:start]+" "+other.Text+" "+request[end:])
		}
		if len(all) == maxWordings {
			break
		}
	}
	return all
}

// verbGroup maps each verb of text.VerbGroups to the number of its group, counting from 1.
var verbGroup = func() map[stemHash]int {
	numbers := map[stemHash]int{}
	for i, verbs := range text.VerbGroups() {
		for _, stem := range verbs {
			numbers[hashStem(stem)] = i + 1
		}
	}
	return numbers
}()

// hasSimilarVerb reports whether t is a verb and the vector holds a verb of similar meaning, so that "audit" and "check"
// do not count as different subjects.
func (v termVector) hasSimilarVerb(t stemHash) bool {
	group := verbGroup[t]
	return group != 0 && slices.ContainsFunc(v, func(w weightedTerm) bool { return verbGroup[w.term] == group })
}
