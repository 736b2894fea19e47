// Package topics groups items by category, folder, plugin and repository, into the lists that a catalogue's reader browses.
package topics

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/vocab"
	"github.com/skillatlas/skillatlas/internal/detail"
)

// Basis is the property by which items are grouped into a topic, such as their category, folder, plugin or repository.
type Basis string

// These are the ways in which items are grouped.
const (
	Everything Basis = "all"
	Category   Basis = "category"
	Folder     Basis = "folder"
	Plugin     Basis = "plugin"
	Repository Basis = "repository"
)

// Bases lists every basis but Everything, in the order in which they are shown.
func Bases() []Basis { return []Basis{Category, Folder, Plugin, Repository} }

// fewestInFolder is the smallest number of items that a folder needs in order to become a topic.
const fewestInFolder = 3

// Topic is a group of items that the static site lists together, such as the items of one category or plugin.
type Topic struct {
	Basis Basis
	// Key is unique among the topics of one basis. Name is what a reader sees.
	Key, Name string
	// Plugin is set for the topic of a plugin.
	Plugin *model.Item
	// Items are in the order of display.
	Items []*model.Item
}

// OfKind returns the topic's items of the given kind, or all the topic's items if kind is "".
func (t *Topic) OfKind(kind model.Kind) []*model.Item {
	return slices.DeleteFunc(slices.Clone(t.Items), func(it *model.Item) bool { return kind != "" && it.Kind != kind })
}

// Set holds all topics (groups of items) of one snapshot.
type Set struct {
	All *Topic
	// By maps each way of grouping items to the resulting topics, sorted with the largest topic first.
	By map[Basis][]*Topic
}

// Of groups a snapshot's items into topics.
func Of(s *index.Snapshot) Set {
	items := slices.SortedFunc(slices.Values(s.Items), compareForDisplay)
	set := Set{All: &Topic{Basis: Everything, Name: "Everything", Items: items}, By: map[Basis][]*Topic{}}
	found := map[[2]string]*Topic{}
	add := func(basis Basis, key, name string, it *model.Item) *Topic {
		topic := found[[2]string{string(basis), key}]
		if topic == nil {
			topic = &Topic{Basis: basis, Key: key, Name: name}
			found[[2]string{string(basis), key}], set.By[basis] = topic, append(set.By[basis], topic)
		}
		if n := len(topic.Items); n == 0 || topic.Items[n-1] != it {
			topic.Items = append(topic.Items, it)
		}
		return topic
	}
	plugins, categories := pluginsAndCategoriesByID(s)
	for _, it := range set.All.Items {
		add(Repository, it.Repo, it.Repo, it)
		for _, plugin := range plugins[it.ID] {
			if plugin != it {
				add(Plugin, plugin.ID, plugin.Name, it).Plugin = plugin
			}
			for _, category := range categories[plugin.ID] {
				add(Category, normalizeTopicName(category), category, it)
			}
		}
		if folder := nearestTopicFolder(it); folder != "" {
			add(Folder, normalizeTopicName(folder), folder, it)
		}
	}
	set.By[Folder] = slices.DeleteFunc(set.By[Folder], func(t *Topic) bool { return t.countNonMinorItems() < fewestInFolder })
	for _, list := range set.By {
		counts := map[*Topic]int{}
		for _, topic := range list {
			counts[topic] = topic.countNonMinorItems()
		}
		slices.SortFunc(list, func(a, b *Topic) int {
			return cmp.Or(counts[b]-counts[a], strings.Compare(a.Name, b.Name), strings.Compare(a.Key, b.Key))
		})
	}
	return set
}

// pluginsAndCategoriesByID returns, by id, the plugins that each item belongs to, and the categories that marketplaces give each plugin.
// A plugin counts as belonging to itself.
func pluginsAndCategoriesByID(s *index.Snapshot) (plugins map[string][]*model.Item, categories map[string][]string) {
	plugins, categories = map[string][]*model.Item{}, map[string][]string{}
	for _, it := range s.Items {
		switch it.Kind {
		case model.Marketplace:
			for _, entry := range it.Manifest.Entries {
				if name := folderNameToWords(entry.Category); name != "" {
					categories[entry.Item] = append(categories[entry.Item], name)
				}
			}
		case model.Plugin:
			plugins[it.ID] = append(plugins[it.ID], it)
			detail, _ := detail.Of(s, it.ID) // the id is the snapshot's own
			for _, ref := range detail.Contents {
				plugins[ref.ID] = append(plugins[ref.ID], it)
			}
		default:
		}
	}
	return plugins, categories
}

// countNonMinorItems counts a topic's items, leaving out the READMEs, templates and other items for which Minor returns true.
func (t *Topic) countNonMinorItems() (count int) {
	for _, it := range t.Items {
		if !Minor(it) {
			count++
		}
	}
	return count
}

// Minor reports whether a reader is unlikely to want an item: it is a file such as a README, a template or a fixture,
// or it cannot run. Such items come last in a list.
func Minor(it *model.Item) bool {
	return it.Aside != "" || !it.Status.Usable() || vocab.IsBoilerplate(it)
}

func compareForDisplay(a, b *model.Item) int {
	return cmp.Or(kindSortOrder(a)-kindSortOrder(b), strings.Compare(nameSortKey(a), nameSortKey(b)),
		strings.Compare(a.Repo, b.Repo), strings.Compare(a.Path, b.Path), a.Line-b.Line, strings.Compare(a.ID, b.ID))
}

var kinds = model.Kinds()

func kindSortOrder(it *model.Item) int {
	at := slices.Index(kinds, it.Kind)
	if Minor(it) {
		return len(kinds) + at
	}
	return at
}

// nameSortKey drops leading punctuation, so that a name such as "_shared" does not sort first.
func nameSortKey(it *model.Item) string { return strings.ToLower(strings.TrimLeft(it.Name, "_-.{[<$")) }
