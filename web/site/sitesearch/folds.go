package sitesearch

import "github.com/skillatlas/skillatlas/index/model"

// folds returns, for each item, how many positions before it the first of its copies stands.
func folds(items []*model.Item, copiesOf func(id string) *model.Family) []int {
	first, distances := map[*model.Family]int{}, make([]int, len(items))
	for at, it := range items {
		copies := copiesOf(it.ID)
		if earlier, seen := first[copies]; seen {
			distances[at] = at - earlier
		} else if copies != nil {
			first[copies] = at
		}
	}
	return distances
}
