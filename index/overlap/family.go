package overlap

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
)

const (
	// Two items are copies if their bodies share mostlySame of their terms, and translations if they share
	// sameOutline of their outlines.
	mostlySame, sameOutline = 0.6, 0.5
	// copyWindow is how many earlier items of the same name or description an item is compared with.
	copyWindow = 32
)

// numberFamilies decides which entries are copies of each other, using union-find. It returns, for
// each entry, the position of the first member of its family.
func numberFamilies(entries []*entry) []int {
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
	compare := func(i int, groups map[key][]int, label string, alike func(a, b *entry) bool) {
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
			if it.Description != "" && !describedByTitle(it) {
				compare(i, sameDescription, it.Description, sameBody)
			}
		}
		if named := (key{it.Kind, baseName(it), e.textKey}); !listed[named] {
			listed[named] = true
			compare(i, sameName, named.label, func(a, b *entry) bool { return sameBody(a, b) || translated(a, b) || reworked(a, b) })
		}
	}
	joinAssistantVersions(entries, join)
	for i := range parent {
		parent[i] = root(i)
	}
	return parent
}

func sameBody(a, b *entry) bool { return a.body.dice(b.body) >= mostlySame }

// reworked reports whether two items of one name have the same description and at least partly the same body.
func reworked(a, b *entry) bool {
	return a.item.Description == b.item.Description && a.body.dice(b.body) >= mostlySame/2
}

// translated reports whether two items of one name have the same structure of sections, as a translation and its original do.
func translated(a, b *entry) bool { return a.outline.dice(b.outline) >= sameOutline }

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
			ID: fmt.Sprintf("%016x", hash(first.ID)), Kind: first.Kind, Name: ownName(first),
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

// describedByTitle reports whether the description is only the body's opening
// heading or tag, which Claude Code takes when the frontmatter has none.
func describedByTitle(it *model.Item) bool {
	line, _, _ := strings.Cut(strings.TrimSpace(it.Body), "\n")
	return strings.IndexAny(line, "#<") == 0 && strings.Trim(line, "# \r") == strings.TrimLeft(it.Trigger(), "# ")
}

// CopyGroups returns, by item id, the copies that can stand in for an item. That is its whole family, unless plugins
// describe the family's text differently. They have then adapted one text to different jobs, and each job is a group.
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
		// A copy outside any plugin joins the plugin whose description it has, or else the first group.
		for _, id := range family.Members {
			item := itemOf(id)
			groups[id] = cmp.Or(byPlugin[item.Plugin], byDescription[item.Description], first)
			groups[id].Members = append(groups[id].Members, id)
		}
	}
	return groups
}
