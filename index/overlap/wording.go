package overlap

import (
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/skillatlas/skillatlas/index/text"
)

// spelledOut maps the stem hash of each built-in abbreviation of a single word to the term of that word.
var spelledOut = func() map[uint64]term {
	terms := map[uint64]term{}
	for short, longs := range text.Abbreviations() {
		if len(longs) == 1 && !strings.Contains(longs[0], " ") {
			terms[xxhash.Sum64String(text.Stem(short))] = stemTerm(text.Stem(longs[0]))
		}
	}
	return terms
}()

// filler holds the terms that descriptions use whatever their subject, such as "use" and "skill".
var filler = func() map[term]bool {
	set := map[term]bool{}
	for _, stem := range text.DescriptionFillers() {
		set[stemTerm(stem)] = true
	}
	return set
}()

// maxWordings bounds the work on a request that is full of abbreviations.
const maxWordings = 8

// wordings returns a request as typed, then once for each
// abbreviation in its other form: "PR" for "pull request", and the reverse.
func wordings(request string, lexicon text.Lexicon) []string {
	all := []string{request}
	for other := range lexicon.OtherForms(text.Words(request)) {
		start, end := other.Replaces[0].Start, other.Replaces[len(other.Replaces)-1].End
		// Skip a wording that gives the same terms, as it does for the abbreviations in spelledOut.
		if !slices.Equal(termsOf(request[start:end]), termsOf(other.Text)) {
			all = append(all, request[:start]+" "+other.Text+" "+request[end:])
		}
		if len(all) == maxWordings {
			break
		}
	}
	return all
}

// verbGroup maps each verb of text.VerbGroups to the number of its group, counting from 1.
var verbGroup = func() map[term]int {
	numbers := map[term]int{}
	for i, verbs := range text.VerbGroups() {
		for _, stem := range verbs {
			numbers[stemTerm(stem)] = i + 1
		}
	}
	return numbers
}()

// hasVerbLike reports whether t is a verb and v holds one of its group, so that
// "audit" and "check" do not count as two subjects.
func (v vector) hasVerbLike(t term) bool {
	group := verbGroup[t]
	return group != 0 && slices.ContainsFunc(v, func(w weighted) bool { return verbGroup[w.term] == group })
}
