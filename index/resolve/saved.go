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
	// Catalog holds the fields without pointers. The next fields stand for its lists of pointers.
	Catalog                           Catalog
	Items, Contexts, Settings, Groups []int
	Markets                           []savedMarket

	AllItems    []savedItem
	AllContexts []savedContext
	AllSettings []*parse.JSONFile
	AllRoots    []savedRoot
	AllGroups   []savedGroup
	AllPlaced   []savedPlaced
}

type savedItem struct {
	Item model.Item
	// BodyLength is set in place of the body where that is the end of the source, so that the text is held only once.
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
	SlashNames     []savedEntry[int]
}

type savedPlaced struct {
	Placement, Outcome model.Placement
	Item, Group, Owner int
	Importers          []int
	PathName, Rule     string
	Synced             bool
}

type savedMarket struct {
	Name, Dir string
	Entries   []savedEntry[*parse.Node]
	Plugins   []savedEntry[int]
	Renames   *parse.Node
	Unfetched map[string]string
	Refused   bool
}

// savedEntry is one entry of a map. Maps are saved as sorted lists, so that equal catalogs give the same bytes.
type savedEntry[V any] struct {
	Key   string
	Value V
}

// Saved returns the saved form of a catalog that was built with a home catalog. Either may be nil.
func (c *Catalog) Saved(home *Catalog) *SavedCatalog {
	if c == nil {
		return nil
	}
	var (
		items      numbering[model.Item]
		contexts   numbering[model.Context]
		files      numbering[parse.JSONFile]
		roots      numbering[discover.Root]
		groups     numbering[group]
		placements numbering[placed]
	)
	if home != nil {
		convert(home.Items, items.number)
		items.pending = nil
	}
	s := &SavedCatalog{
		Catalog: *c, Items: convert(c.Items, items.number), Contexts: convert(c.Contexts, contexts.number),
		Settings: convert(c.Settings, files.number), Groups: convert(c.groups, groups.number),
	}
	s.Catalog.Items, s.Catalog.Contexts, s.Catalog.Settings = nil, nil, nil
	s.Markets = convert(c.markets, func(m *market) savedMarket {
		return savedMarket{m.name, m.dir, saveMap(m.entries, sameNode), saveMap(m.plugins, groups.number), m.renames, m.unfetched, m.refused}
	})
	for len(groups.pending) > 0 { // Groups and placements point at each other.
		for g := range groups.drain {
			s.AllGroups = append(s.AllGroups, savedGroup{
				roots.number(g.Root), g.contextID, g.top, convert(g.placed, placements.number), g.dependencies, saveMap(g.slashNames, items.number),
			})
		}
		for p := range placements.drain {
			s.AllPlaced = append(s.AllPlaced, savedPlaced{
				p.Placement, p.outcome, items.number(p.item), groups.number(p.group), placements.number(p.owner),
				convert(p.importers, placements.number), p.pathName, p.rule, p.synced,
			})
		}
	}
	for root := range roots.drain {
		saved := savedRoot{*root, convert(root.Settings, files.number), roots.number(root.Host)}
		saved.Root.Settings, saved.Root.Host = nil, nil
		s.AllRoots = append(s.AllRoots, saved)
	}
	for context := range contexts.drain {
		saved := savedContext{Context: *context, Inherited: contexts.number(context.Inherited)}
		saved.Context.Members, saved.Context.Inherited = slices.Clone(context.Members), nil
		for i, member := range context.Members {
			saved.MemberItems = append(saved.MemberItems, items.number(member.Item))
			saved.Context.Members[i].Item = nil
		}
		s.AllContexts = append(s.AllContexts, saved)
	}
	for item := range items.drain {
		saved := savedItem{Item: *item}
		if strings.HasSuffix(item.Source, item.Body) {
			saved.Item.Body, saved.BodyLength = "", len(item.Body)
		}
		s.AllItems = append(s.AllItems, saved)
	}
	s.AllSettings = files.pending
	return s
}

// Restore returns the catalog that was saved. home must equal the one that Saved was given.
func (s *SavedCatalog) Restore(home *Catalog) *Catalog {
	var items numbered[model.Item]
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
	files := numbered[parse.JSONFile](s.AllSettings)
	contexts, roots := allocate[model.Context](len(s.AllContexts)), allocate[discover.Root](len(s.AllRoots))
	groups, placements := allocate[group](len(s.AllGroups)), allocate[placed](len(s.AllPlaced))
	for i, saved := range s.AllContexts {
		*contexts[i] = saved.Context
		contexts[i].Inherited = contexts.at(saved.Inherited)
		for m, number := range saved.MemberItems {
			contexts[i].Members[m].Item = items.at(number)
		}
	}
	for i, saved := range s.AllRoots {
		*roots[i] = saved.Root
		roots[i].Settings, roots[i].Host = convert(saved.Settings, files.at), roots.at(saved.Host)
	}
	// The literals below name no fields, so that a new field does not compile until it is saved too.
	for i, g := range s.AllGroups {
		*groups[i] = group{
			roots.at(g.Root), g.ContextID, g.Top, convert(g.Placed, placements.at), g.Dependencies, restoreMap(g.SlashNames, items.at),
		}
	}
	for i, p := range s.AllPlaced {
		*placements[i] = placed{
			p.Placement, items.at(p.Item), groups.at(p.Group), placements.at(p.Owner), convert(p.Importers, placements.at),
			p.PathName, p.Synced, p.Rule, p.Outcome,
		}
	}
	c := s.Catalog
	c.Items, c.Contexts = convert(s.Items, items.at), convert(s.Contexts, contexts.at)
	c.Settings, c.groups = convert(s.Settings, files.at), convert(s.Groups, groups.at)
	c.markets = convert(s.Markets, func(m savedMarket) *market {
		return &market{m.Name, m.Dir, restoreMap(m.Entries, sameNode), restoreMap(m.Plugins, groups.at), m.Renames, m.Unfetched, m.Refused}
	})
	return &c
}

// numbering gives each distinct pointer a number, and queues the values that are still to be saved.
type numbering[T any] struct {
	numbers map[*T]int
	pending []*T
}

func (n *numbering[T]) number(value *T) int {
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

// drain yields the queued values in the order of their numbers, including those that are queued meanwhile.
func (n *numbering[T]) drain(yield func(*T) bool) {
	for len(n.pending) > 0 && yield(n.pending[0]) {
		n.pending = n.pending[1:]
	}
}

// numbered turns the numbers of a numbering back into pointers.
type numbered[T any] []*T

func allocate[T any](count int) numbered[T] {
	values := make(numbered[T], count)
	for i := range values {
		values[i] = new(T)
	}
	return values
}

func (n numbered[T]) at(number int) *T {
	if number == 0 {
		return nil
	}
	return n[number-1]
}

// convert applies a function to each element of a list. A nil list stays nil.
func convert[From, To any](list []From, change func(From) To) []To {
	if list == nil {
		return nil
	}
	converted := make([]To, len(list))
	for i, value := range list {
		converted[i] = change(value)
	}
	return converted
}

func saveMap[From, To any](values map[string]From, change func(From) To) []savedEntry[To] {
	if values == nil {
		return nil
	}
	entries := make([]savedEntry[To], 0, len(values))
	for _, key := range slices.Sorted(maps.Keys(values)) {
		entries = append(entries, savedEntry[To]{key, change(values[key])})
	}
	return entries
}

func restoreMap[From, To any](entries []savedEntry[From], change func(From) To) map[string]To {
	if entries == nil {
		return nil
	}
	values := make(map[string]To, len(entries))
	for _, entry := range entries {
		values[entry.Key] = change(entry.Value)
	}
	return values
}

func sameNode(node *parse.Node) *parse.Node { return node }
