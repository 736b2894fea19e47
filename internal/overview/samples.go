package overview

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/index/vocab"
)

const (
	sampleCount = 3
	// longestSample is in bytes, and lets all samples fit on one line.
	longestSample = 18
)

// sampleSearches makes searches from the names of the items that others call most. The last one also shows how to filter.
func sampleSearches(s *index.Snapshot) []string {
	type candidate struct {
		kind    model.Kind
		words   []string
		callers int
	}
	var candidates []candidate
	for _, item := range s.ByName() {
		name := vocab.BareName(item.Name)
		if words := strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }); len(words) > 0 &&
			item.Kind.Callable() && item.Status.Usable() && item.Aside == "" && len(name) <= longestSample {
			candidates = append(candidates, candidate{item.Kind, words, question.CountCallers(s.Graph().In(item.ID))})
		}
	}
	// Names of several words come first, because they read like what people search for.
	slices.SortStableFunc(candidates, func(a, b candidate) int {
		return cmp.Or(min(len(b.words), 2)-min(len(a.words), 2), b.callers-a.callers)
	})
	samples := []string{}
	for _, c := range candidates {
		sample := strings.Join(c.words, " ")
		if slices.Contains(samples, sample) {
			continue
		} else if len(samples) == sampleCount-1 {
			return append(samples, "kind:"+string(c.kind)+" "+slices.MaxFunc(c.words, func(a, b string) int { return len(a) - len(b) }))
		}
		samples = append(samples, sample)
	}
	return samples
}
