package index

import "github.com/skillatlas/skillatlas/index/text"

// OtherLanguageHint is the advice for results whose OtherLanguage is set.
const OtherLanguageHint = "Most items are in another language than the query. " +
	"To match across languages, run: skillatlas model pull multilingual"

type latinInventoryKey struct{}

// needsMultilingualModel reports whether a query is in another script than most descriptions, and no model bridges the two.
func (s *Snapshot) needsMultilingualModel(query string) bool {
	latin := Derived(s, latinInventoryKey{}, func() bool {
		balance := 0
		for _, item := range s.Items {
			switch {
			case item.Description == "":
			case text.IsMostlyLatin(item.Description):
				balance++
			default:
				balance--
			}
		}
		return balance >= 0
	})
	finder := s.Finder()
	return latin != text.IsMostlyLatin(query) && finder.State != MeaningIndexing && (finder.Meaning == nil || !finder.Meaning.Multilingual())
}
