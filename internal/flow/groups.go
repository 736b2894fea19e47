package flow

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/model"
)

const (
	// A group with more items than mixedItems is split by kind.
	mixedItems = 40
	// A group with more parts than groupParts is split into alphabetical ranges.
	groupParts = 120
)

// mapEntry is one box on a repository map: either a single item, or a group that contains further boxes.
type mapEntry struct {
	node  Node
	items []*model.Item
	parts []*mapEntry
}

// groupRepoItems groups the items of a repository by plugin, package and collection.
func (g *Graph) groupRepoItems(repo string) []*mapEntry {
	type home struct{ root, plugin string }
	members, plugins := map[home][]*model.Item{}, map[home]string{}
	for _, item := range g.Items {
		at := home{item.Root, item.Plugin}
		switch {
		case item.Repo != repo || item.Kind == model.Marketplace:
		case item.Kind == model.Plugin:
			plugins[home{item.Root, cmp.Or(item.Plugin, item.Name)}] = item.ID
		default:
			members[at] = append(members[at], item)
		}
	}
	// A folder with only a CLAUDE.md does not count as a package.
	top := home{root: "."}
	for at, items := range members {
		if at != top && !slices.ContainsFunc(items, func(item *model.Item) bool { return item.Kind != model.Instructions }) {
			members[top] = append(members[top], items...)
			delete(members, at)
		}
	}
	var groups []*mapEntry
	named := map[string]int{}
	for at, items := range members {
		group := newGroup(at.root, at.root, items)
		switch {
		case at.plugin != "":
			group.node.ID += ":" + at.plugin
			group.node.Name, group.node.Detail, group.node.Item = at.plugin, "plugin", plugins[at]
		case !slices.ContainsFunc(items, func(item *model.Item) bool { return item.Status != model.Library }):
			group.node.Detail = "loose files"
		case at.root == ".":
			group.node.Detail = "project"
		default:
			group.node.Detail = "package"
		}
		if group.node.Name == "." {
			group.node.Name = repo
		}
		group.parts = splitGroupByKind(group)
		named[group.node.Name]++
		groups = append(groups, group)
	}
	if len(groups) == 1 {
		return groups[0].parts
	}
	for _, group := range groups {
		if root := group.items[0].Root; named[group.node.Name] > 1 && group.node.Detail == "plugin" && root != "." {
			group.node.Name += " (" + root + "/)"
		}
	}
	slices.SortFunc(groups, func(a, b *mapEntry) int {
		return cmp.Or(cmp.Compare(groupSortOrder(a), groupSortOrder(b)), cmp.Compare(a.node.Name, b.node.Name), cmp.Compare(a.node.ID, b.node.ID))
	})
	return splitIntoAlphabeticalGroups("group", groups)
}

func groupSortOrder(group *mapEntry) int {
	return slices.Index([]string{"project", "package", "plugin", "loose files"}, group.node.Detail)
}

func newGroup(key, name string, items []*model.Item) *mapEntry {
	node := Node{ID: "group:" + key, Type: GroupNode, Name: name, Count: len(items)}
	counts := map[model.Kind]int{}
	for _, item := range items {
		counts[item.Kind]++
	}
	for _, kind := range model.Kinds() {
		if counts[kind] > 0 {
			node.Kinds = append(node.Kinds, KindCount{Kind: kind, Count: counts[kind]})
		}
	}
	return &mapEntry{node: node, items: items}
}

// splitGroupByKind returns the entries inside a group on the map: the group's items or, for a large group, one subgroup for each kind of
// item.
func splitGroupByKind(group *mapEntry) []*mapEntry {
	if len(group.items) <= mixedItems || len(group.node.Kinds) == 1 {
		return splitIntoAlphabeticalGroups(group.node.ID, itemsAsMapEntries(group.items))
	}
	var parts []*mapEntry
	for _, count := range group.node.Kinds {
		items := slices.DeleteFunc(slices.Clone(group.items), func(item *model.Item) bool { return item.Kind != count.Kind })
		sub := newGroup("", kindHeading(count.Kind), items)
		sub.node.ID, sub.node.Kind = group.node.ID+":"+string(count.Kind)+"s", count.Kind
		sub.parts = splitIntoAlphabeticalGroups(sub.node.ID, itemsAsMapEntries(items))
		parts = append(parts, sub)
	}
	return parts
}

func kindHeading(kind model.Kind) string {
	if kind == model.MCP {
		return "MCP servers"
	}
	name := strings.ReplaceAll(strings.TrimSuffix(string(kind), "s"), "-", " ")
	return display.Capital(display.Plural(name))
}

func itemsAsMapEntries(items []*model.Item) []*mapEntry {
	parts := make([]*mapEntry, len(items))
	for i, item := range items {
		node := newItemNode(item)
		if item.Kind == model.Instructions {
			node.Name = item.Path // they all have the same name
		}
		parts[i] = &mapEntry{node: node, items: items[i : i+1]}
	}
	kinds := model.Kinds()
	slices.SortStableFunc(parts, func(a, b *mapEntry) int {
		return cmp.Or(cmp.Compare(slices.Index(kinds, a.node.Kind), slices.Index(kinds, b.node.Kind)), cmp.Compare(a.node.Name, b.node.Name))
	})
	return parts
}

// splitIntoAlphabeticalGroups splits a list that is too long into groups, each named after its first and last part.
func splitIntoAlphabeticalGroups(id string, parts []*mapEntry) []*mapEntry {
	if len(parts) <= groupParts {
		return parts
	}
	var pages []*mapEntry
	for page := range slices.Chunk(parts, groupParts/2) {
		var items []*model.Item
		for _, p := range page {
			items = append(items, p.items...)
		}
		group := newGroup("", fmt.Sprintf("%.20s … %.20s", page[0].node.Name, page[len(page)-1].node.Name), items)
		group.node.ID, group.parts = fmt.Sprintf("%s:%d", id, len(pages)+1), page
		pages = append(pages, group)
	}
	return splitIntoAlphabeticalGroups(id+":all", pages)
}
