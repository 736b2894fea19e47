package sitesearch

import "github.com/skillatlas/skillatlas/index/model"

// offsetsToFirstCopy returns, for each item, the distance in the list from the item back to the first copy of the same item. The distance
// is 0 for the first copy.
func offsetsToFirstCopy(items []*model.Item, copiesOf func(id string) *model.Family) []int {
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
