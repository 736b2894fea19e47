package overlap

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
)

const (
	// Two items are copies if their bodies share at least the fraction mostlySame of their words. They are translations if
	// their heading structures match by at least the fraction sameOutline.
	mostlySame, sameOutline = 0.6, 0.5
	// copyWindow is how many earlier items of the same name or description an item is compared with.
	copyWindow = 32
)

// groupCopiesIntoFamilies decides which entries are copies of each other, using union-find. It returns, for
// each entry, the position of the first member of its family.
func groupCopiesIntoFamilies(entries []*weightedItem) []int {
	parent := make([]int, len(entries))
	root := func(i int) int {
		for parent[i] != i {
			i, parent[i] = parent[i], parent[parent[i]]
		}
		return i
	}
	join := func(i, j int) {
		i, j = root(i), root(j)
		parent[max(i, j)] = min(i, j)
	}
	type key struct {
		kind  model.Kind
		label string
		text  uint64
	}
	n := len(entries)
	sameText, listed := make(map[key]int, n), make(map[key]bool, n)
	sameName, sameDescription := make(map[key][]int, n), make(map[key][]int, n)
	compare := func(i int, groups map[key][]int, label string, alike func(a, b *weightedItem) bool) {
		k := key{kind: entries[i].item.Kind, label: label}
		group := groups[k]
		for _, j := range group[max(0, len(group)-copyWindow):] {
			if root(i) != root(j) && alike(entries[i], entries[j]) {
				join(i, j)
			}
		}
		groups[k] = append(group, i)
	}
	for i, e := range entries {
		parent[i] = i
		it := e.item
		if it.Trigger() == "" && len(e.body) == 0 {
			continue
		}
		text := key{kind: it.Kind, text: e.textKey}
		if j, seen := sameText[text]; seen {
			join(i, j)
		} else {
			sameText[text] = i
			if it.Description != "" && !isDescriptionJustTheTitle(it) {
				compare(i, sameDescription, it.Description, haveMostlySameBody)
			}
		}
		if named := (key{it.Kind, lowerCaseBareName(it), e.textKey}); !listed[named] {
			listed[named] = true
			compare(i, sameName, named.label, func(a, b *weightedItem) bool {
				return haveMostlySameBody(a, b) || isTranslation(a, b) || isEditedCopy(a, b)
			})
		}
	}
	joinAssistantVersions(entries, join)
	for i := range parent {
		parent[i] = root(i)
	}
	return parent
}

func haveMostlySameBody(a, b *weightedItem) bool { return a.body.diceCoefficient(b.body) >= mostlySame }

// isEditedCopy reports whether two items of one name have the same description and at least partly the same body.
func isEditedCopy(a, b *weightedItem) bool {
	return a.item.Description == b.item.Description && a.body.diceCoefficient(b.body) >= mostlySame/2
}

// isTranslation reports whether two items of one name have the same structure of sections, as a translation and its original do.
func isTranslation(a, b *weightedItem) bool {
	return a.outline.diceCoefficient(b.outline) >= sameOutline
}

func listFamilies(items []*model.Item, numbers []int) []model.Family {
	copies := map[int][]*model.Item{}
	for i, number := range numbers {
		if number != i {
			copies[number] = append(copies[number], items[i])
		}
	}
	families := make([]model.Family, 0, len(copies))
	for number, others := range copies {
		first := items[number]
		family := model.Family{
			ID: fmt.Sprintf("%016x", hashStrings(first.ID)), Kind: first.Kind, Name: nameWithoutPluginPrefix(first),
			Members: []string{first.ID}, Identical: true,
		}
		for _, it := range others {
			family.Members = append(family.Members, it.ID)
			family.Identical = family.Identical && first.SameContent(it)
		}
		families = append(families, family)
	}
	slices.SortFunc(families, func(a, b model.Family) int {
		return cmp.Or(cmp.Compare(len(b.Members), len(a.Members)), cmp.Compare(a.Name, b.Name), cmp.Compare(a.ID, b.ID))
	})
	return families
}

// isDescriptionJustTheTitle reports whether the description is only the body's opening
// heading or tag, which Claude Code takes when the frontmatter has none.
func isDescriptionJustTheTitle(it *model.Item) bool {
	line, _, _ := strings.Cut(strings.TrimSpace(it.Body), "\n")
	return strings.IndexAny(line, "#<") == 0 && strings.Trim(line, "# \r") == strings.TrimLeft(it.Trigger(), "# ")
}

// CopyGroups returns, by item id, the copies that can stand in for an item. Usually those are all of the item's copies.
// But if plugins give one body different descriptions, they use the body for different tasks, and each description
// forms a separate group.
func CopyGroups(families []model.Family, itemOf func(id string) *model.Item) map[string]*model.Family {
	groups := map[string]*model.Family{}
	for _, family := range families {
		byPlugin, byDescription := map[string]*model.Family{}, map[string]*model.Family{}
		var first *model.Family
		for _, id := range family.Members {
			if item := itemOf(id); item.Plugin != "" && byPlugin[item.Plugin] == nil {
				group := cmp.Or(byDescription[item.Description], &model.Family{ID: family.ID})
				byPlugin[item.Plugin], byDescription[item.Description], first = group, group, cmp.Or(first, group)
			}
		}
		first = cmp.Or(first, &model.Family{ID: family.ID})
		// A copy outside any plugin joins the group of the plugin that has the same description, or else the first group.
		for _, id := range family.Members {
			item := itemOf(id)
			groups[id] = cmp.Or(byPlugin[item.Plugin], byDescription[item.Description], first)
			groups[id].Members = append(groups[id].Members, id)
		}
	}
	return groups
}
