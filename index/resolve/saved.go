package resolve

import (
	"maps"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/discover"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/parse"
)

// SavedCatalog is a Catalog in a form that a codec can write. The parts of a catalog point at each other, in loops too,
// so each part is stored once in a list, and each pointer becomes a number: 0 for nil, and from 1 a place in that list.
// The items of the home folder take the first numbers, and are not stored.
type SavedCatalog struct {
	// Catalog holds only the catalog's fields without pointers. The fields below stand for the catalog's lists of pointers.
	Catalog                           Catalog
	Items, Contexts, Settings, Groups []int
	Markets                           []savedMarketplace

	AllItems    []savedItem
	AllContexts []savedContext
	AllSettings []*parse.JSONFile
	AllRoots    []savedRoot
	AllGroups   []savedGroup
	AllPlaced   []savedPlacedItem
}

type savedItem struct {
	Item model.Item
	// BodyLength is stored instead of the item's body when the body is the end of the item's source text, so that the text
	// is stored only once.
	BodyLength int
}

type savedContext struct {
	Context     model.Context
	MemberItems []int
	Inherited   int
}

type savedRoot struct {
	Root     discover.Root
	Settings []int
	Host     int
}

type savedGroup struct {
	Root           int
	ContextID, Top string
	Placed         []int
	Dependencies   []string
	SlashNames     []savedMapEntry[int]
}

type savedPlacedItem struct {
	Placement, Outcome model.Placement
	Item, Group, Owner int
	Importers          []int
	PathName, Rule     string
	Synced             bool
}

type savedMarketplace struct {
	Name, Dir string
	Entries   []savedMapEntry[*parse.Node]
	Plugins   []savedMapEntry[int]
	Renames   *parse.Node
	Unfetched map[string]string
	Refused   bool
}

// savedMapEntry is one entry of a map. Maps are saved as sorted lists, so that equal catalogs give the same bytes.
type savedMapEntry[V any] struct {
	Key   string
	Value V
}

// Saved converts a catalog to a form that can be written to the cache. home is the catalog of the home folder that the
// catalog was built with. Either catalog may be nil.
func (c *Catalog) Saved(home *Catalog) *SavedCatalog {
	if c == nil {
		return nil
	}
	var (
		items      pointerNumbering[model.Item]
		contexts   pointerNumbering[model.Context]
		files      pointerNumbering[parse.JSONFile]
		roots      pointerNumbering[discover.Root]
		groups     pointerNumbering[extensionGroup]
		placements pointerNumbering[placedItem]
	)
	if home != nil {
		mapSlice(home.Items, items.numberPointer)
		items.pending = nil
	}
	s := &SavedCatalog{
		Catalog: *c, Items: mapSlice(c.Items, items.numberPointer), Contexts: mapSlice(c.Contexts, contexts.numberPointer),
		Settings: mapSlice(c.Settings, files.numberPointer), Groups: mapSlice(c.groups, groups.numberPointer),
	}
	s.Catalog.Items, s.Catalog.Contexts, s.Catalog.Settings = nil, nil, nil
	s.Markets = mapSlice(c.markets, func(m *marketplace) savedMarketplace {
		return savedMarketplace{m.name, m.dir, saveMap(m.entries, keepNodeUnchanged), saveMap(m.plugins, groups.numberPointer), m.renames,
			m.unfetched, m.refused}
	})
	for len(groups.pending) > 0 { // Groups and placements point at each other.
		for g := range groups.yieldQueuedValues {
			s.AllGroups = append(s.AllGroups, savedGroup{
				roots.numberPointer(g.Root), g.contextID, g.top, mapSlice(g.placed, placements.numberPointer), g.dependencies,
				saveMap(g.slashNames, items.numberPointer),
			})
		}
		for p := range placements.yieldQueuedValues {
			s.AllPlaced = append(s.AllPlaced, savedPlacedItem{
				p.Placement, p.outcome, items.numberPointer(p.item), groups.numberPointer(p.group), placements.numberPointer(p.owner),
				mapSlice(p.importers, placements.numberPointer), p.pathName, p.rule, p.synced,
			})
		}
	}
	for root := range roots.yieldQueuedValues {
		saved := savedRoot{*root, mapSlice(root.Settings, files.numberPointer), roots.numberPointer(root.Host)}
		saved.Root.Settings, saved.Root.Host = nil, nil
		s.AllRoots = append(s.AllRoots, saved)
	}
	for context := range contexts.yieldQueuedValues {
		saved := savedContext{Context: *context, Inherited: contexts.numberPointer(context.Inherited)}
		saved.Context.Members, saved.Context.Inherited = slices.Clone(context.Members), nil
		for i, member := range context.Members {
			saved.MemberItems = append(saved.MemberItems, items.numberPointer(member.Item))
			saved.Context.Members[i].Item = nil
		}
		s.AllContexts = append(s.AllContexts, saved)
	}
	for item := range items.yieldQueuedValues {
		saved := savedItem{Item: *item}
		if strings.HasSuffix(item.Source, item.Body) {
			saved.Item.Body, saved.BodyLength = "", len(item.Body)
		}
		s.AllItems = append(s.AllItems, saved)
	}
	s.AllSettings = files.pending
	return s
}

// Restore rebuilds the catalog from its saved form. home must equal the home catalog that was passed to Saved.
func (s *SavedCatalog) Restore(home *Catalog) *Catalog {
	var items pointersByNumber[model.Item]
	if home != nil {
		items = slices.Clone(home.Items)
	}
	for _, saved := range s.AllItems {
		item := saved.Item
		if saved.BodyLength > 0 {
			item.Body = item.Source[len(item.Source)-saved.BodyLength:]
		}
		items = append(items, &item)
	}
	files := pointersByNumber[parse.JSONFile](s.AllSettings)
	contexts, roots := allocatePointers[model.Context](len(s.AllContexts)), allocatePointers[discover.Root](len(s.AllRoots))
	groups, placements := allocatePointers[extensionGroup](len(s.AllGroups)), allocatePointers[placedItem](len(s.AllPlaced))
	for i, saved := range s.AllContexts {
		*contexts[i] = saved.Context
		contexts[i].Inherited = contexts.pointerForNumber(saved.Inherited)
		for m, number := range saved.MemberItems {
			contexts[i].Members[m].Item = items.pointerForNumber(number)
		}
	}
	for i, saved := range s.AllRoots {
		*roots[i] = saved.Root
		roots[i].Settings, roots[i].Host = mapSlice(saved.Settings, files.pointerForNumber), roots.pointerForNumber(saved.Host)
	}
	// The struct literals below are unkeyed on purpose: adding a field then breaks the build until the field is saved too.
	for i, g := range s.AllGroups {
		*groups[i] = extensionGroup{
			roots.pointerForNumber(g.Root), g.ContextID, g.Top, mapSlice(g.Placed, placements.pointerForNumber), g.Dependencies,
			restoreMap(g.SlashNames, items.pointerForNumber),
		}
	}
	for i, p := range s.AllPlaced {
		*placements[i] = placedItem{
			p.Placement, items.pointerForNumber(p.Item), groups.pointerForNumber(p.Group), placements.pointerForNumber(p.Owner),
			mapSlice(p.Importers, placements.pointerForNumber),
			p.PathName, p.Synced, p.Rule, p.Outcome,
		}
	}
	c := s.Catalog
	c.Items, c.Contexts = mapSlice(s.Items, items.pointerForNumber), mapSlice(s.Contexts, contexts.pointerForNumber)
	c.Settings, c.groups = mapSlice(s.Settings, files.pointerForNumber), mapSlice(s.Groups, groups.pointerForNumber)
	c.markets = mapSlice(s.Markets, func(m savedMarketplace) *marketplace {
		return &marketplace{m.Name, m.Dir, restoreMap(m.Entries, keepNodeUnchanged), restoreMap(m.Plugins, groups.pointerForNumber),
			m.Renames, m.Unfetched, m.Refused}
	})
	return &c
}

// pointerNumbering gives each distinct pointer a number, and queues the values that are still to be saved.
type pointerNumbering[T any] struct {
	numbers map[*T]int
	pending []*T
}

func (n *pointerNumbering[T]) numberPointer(value *T) int {
	if n.numbers == nil {
		n.numbers = map[*T]int{nil: 0}
	}
	number, known := n.numbers[value]
	if !known {
		number = len(n.numbers)
		n.numbers[value], n.pending = number, append(n.pending, value)
	}
	return number
}

// yieldQueuedValues yields the queued values in the order of their numbers, including those that are queued meanwhile.
func (n *pointerNumbering[T]) yieldQueuedValues(yield func(*T) bool) {
	for len(n.pending) > 0 && yield(n.pending[0]) {
		n.pending = n.pending[1:]
	}
}

// pointersByNumber turns the numbers of a numbering back into pointers.
type pointersByNumber[T any] []*T

func allocatePointers[T any](count int) pointersByNumber[T] {
	values := make(pointersByNumber[T], count)
	for i := range values {
		values[i] = new(T)
	}
	return values
}

func (n pointersByNumber[T]) pointerForNumber(number int) *T {
	if number == 0 {
		return nil
	}
	return n[number-1]
}

// mapSlice applies a function to each element of a list. A nil list stays nil.
func mapSlice[From, To any](list []From, change func(From) To) []To {
	if list == nil {
		return nil
	}
	converted := make([]To, len(list))
	for i, value := range list {
		converted[i] = change(value)
	}
	return converted
}

func saveMap[From, To any](values map[string]From, change func(From) To) []savedMapEntry[To] {
	if values == nil {
		return nil
	}
	entries := make([]savedMapEntry[To], 0, len(values))
	for _, key := range slices.Sorted(maps.Keys(values)) {
		entries = append(entries, savedMapEntry[To]{key, change(values[key])})
	}
	return entries
}

func restoreMap[From, To any](entries []savedMapEntry[From], change func(From) To) map[string]To {
	if entries == nil {
		return nil
	}
	values := make(map[string]To, len(entries))
	for _, entry := range entries {
		values[entry.Key] = change(entry.Value)
	}
	return values
}

func keepNodeUnchanged(node *parse.Node) *parse.Node { return node }
