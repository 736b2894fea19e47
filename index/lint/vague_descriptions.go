package lint

import (
	"slices"
	"sync"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/text"
)

// emptyWords are words so general that they could appear in the description of any job.
var emptyWords = sync.OnceValue(func() []string {
	stems := text.DescriptionFillers()
	for _, word := range text.Words(`stuff things something anything everything various general misc miscellaneous tasks work useful
		helper helpful utility tool assist support run description todo tbd placeholder goes`) {
		stems = append(stems, word.Stem)
	}
	return stems
})

// hasVagueDescription reports whether an item's description has no meaningful word that is not already in the item's name.
func hasVagueDescription(item *model.Item) bool {
	var name []text.Token
	for token := range text.Tokens(item.Trigger()) {
		if token.Stop || token.Part || slices.Contains(emptyWords(), token.Stem) {
			continue
		}
		if name == nil {
			name = text.Words(item.Name)
		}
		if !slices.ContainsFunc(name, func(word text.Token) bool { return word.Stem == token.Stem }) {
			return false
		}
	}
	return true
}
