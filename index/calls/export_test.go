package calls

import (
	"github.com/skillatlas/skillatlas/index/cache"
	"github.com/skillatlas/skillatlas/index/model"
)

// Sample opens one repository to the command that fits the weights.
type Sample struct {
	repo  *repository
	texts *textCache
}

// Sighting is one name in a text, with what the model is told of it.
type Sighting struct {
	model.Evidence
	To *model.Item
	// Signals holds places in Weights.
	Signals []int
}

// NewSample prepares a repository.
func NewSample(items []*model.Item, contexts []*model.Context) Sample {
	repo := newRepository(items, contexts)
	return Sample{repo, newTextCache(repo.names, new(cache.Memo))}
}

// Edges returns an item's edges under some weights.
func (s Sample) Edges(item *model.Item, weights *Weights) []model.Edge {
	return (&source{Item: item, repo: s.repo, texts: s.texts, weights: weights}).findEdges()
}

// Sightings lists the names of other items in an item's texts.
func (s Sample) Sightings(item *model.Item) (all []Sighting) {
	for _, seen := range (&source{Item: item, repo: s.repo, texts: s.texts}).occurrences() {
		if seen.target == nil {
			continue
		}
		next := Sighting{Evidence: seen.Evidence, To: seen.target.Item}
		for one := range signalCount {
			if seen.signals.has(one) {
				next.Signals = append(next.Signals, int(one))
			}
		}
		all = append(all, next)
	}
	return all
}

// Meaning words the signal at a place in Weights.
func Meaning(place int) string { return meanings[place] }
