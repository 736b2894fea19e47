package search

import (
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/text"
)

// maxNamePairs is the most CJK character pairs in a query that is translated into a name. It limits the number of translations.
const maxNamePairs = 6

// translatedNames returns the name terms of a CJK query whose words are all in the lexicon: 代码审查 translates to code-review.
// Without them, any item in the query's language that shares its characters would outrank the item of that name.
func translatedNames(query string, lexicon text.Lexicon) []string {
	words := slices.Collect(text.Tokens(query))
	if len(words) > maxNamePairs || slices.ContainsFunc(words, func(w text.Token) bool { return !isCJK(w.Word) }) {
		return nil
	}
	rewordings := slices.Collect(lexicon.Rewordings(words))
	var names []string
	var spell func(name string, from int)
	spell = func(name string, from int) {
		rest := strings.TrimLeft(query[from:], " ")
		if rest == "" {
			names = append(names, wholeNameTerm(name))
		}
		for _, r := range rewordings {
			if r.Replaces[0].Start == len(query)-len(rest) && !strings.ContainsFunc(r.Text, text.IsCJK) {
				spell(name+" "+r.Text, r.Replaces[len(r.Replaces)-1].End)
			}
		}
	}
	spell("", 0)
	return names
}
