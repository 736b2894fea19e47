package overlap

import (
	"slices"

	"github.com/skillatlas/skillatlas/index/model"
)

// copiesPerContext is the most copies of one item, within one project or plugin, that are paired with a competing item.
const copiesPerContext = 3

// contextMembers holds the items of one project or plugin, or the items that several projects inherit from one place.
type contextMembers struct {
	inherited *contextMembers
	// choosable says, for each item directly in this set, whether the model may choose the item.
	choosable map[*weightedItem]bool
	// copies holds, for each group of copies, the first few copies that the model may choose.
	copies map[int][]*weightedItem
	// sessions lists the contexts that consist of this set or inherit it.
	sessions []*contextMembers
}

// canModelChooseBoth reports whether the model can choose between the two items in some session. It is not enough that an
// inherited set holds both items, since every project that inherits the set may shadow or disable one of them.
func (p *contextMembers) canModelChooseBoth(a, b *weightedItem) bool {
	return p.canModelChoose(a) && p.canModelChoose(b) &&
		slices.ContainsFunc(p.sessions, func(s *contextMembers) bool { return s.canModelChoose(a) && s.canModelChoose(b) })
}

// canModelChoose reports whether the model may choose an item in a session that loads this set of items.
func (p *contextMembers) canModelChoose(e *weightedItem) bool {
	for ; p != nil; p = p.inherited {
		if choosable, member := p.choosable[e]; member {
			return choosable
		}
	}
	return false
}

// choosableCopies fills the empty list entries with the copies of one item that the model may choose in this set.
func (p *contextMembers) choosableCopies(entries []*weightedItem, family int) []*weightedItem {
	for at := p; at != nil; at = at.inherited {
		for _, e := range at.copies[family] {
			if len(entries) < copiesPerContext && p.canModelChoose(e) && !slices.Contains(entries, e) {
				entries = append(entries, e)
			}
		}
	}
	return entries
}

// loadedTogetherIndex records which items Claude Code loads in the same session.
type loadedTogetherIndex struct {
	// sets lists, for each item, the sets of items in which the model may choose it. The list is empty for an item that is
	// disabled everywhere.
	sets     map[*weightedItem][]*contextMembers
	families map[int][]*contextMembers
}

func (a *Analysis) newLoadIndex(contexts []*model.Context) loadedTogetherIndex {
	m := loadedTogetherIndex{sets: make(map[*weightedItem][]*contextMembers, len(a.byID)),
		families: make(map[int][]*contextMembers, len(a.byID))}
	known := map[*model.Context]*contextMembers{}
	var setOf func(*model.Context) *contextMembers
	setOf = func(context *model.Context) *contextMembers {
		if context == nil || known[context] != nil {
			return known[context]
		}
		p := &contextMembers{inherited: setOf(context.Inherited), choosable: map[*weightedItem]bool{}, copies: map[int][]*weightedItem{}}
		known[context] = p
		for i := range context.Members {
			if e := a.byID[context.Members[i].Item.ID]; e != nil && e.choosable {
				m.addMember(p, e, a.family[e], context.Members[i].Choosable())
			}
		}
		return p
	}
	for _, context := range contexts {
		session := setOf(context)
		for p := session; p != nil; p = p.inherited {
			p.sessions = append(p.sessions, session)
		}
	}
	return m
}

func (m loadedTogetherIndex) addMember(p *contextMembers, e *weightedItem, family int, choosable bool) {
	sets := m.sets[e]
	p.choosable[e] = choosable
	if choosable {
		sets = append(sets, p)
		if len(p.copies[family]) == 0 {
			m.families[family] = append(m.families[family], p)
		}
		if len(p.copies[family]) < copiesPerContext {
			p.copies[family] = append(p.copies[family], e)
		}
	}
	m.sets[e] = sets
}

func (m loadedTogetherIndex) isDisabledEverywhere(e *weightedItem) bool {
	sets, member := m.sets[e]
	return member && !slices.ContainsFunc(sets, func(p *contextMembers) bool { return p.canModelChooseBoth(e, e) })
}

func (m loadedTogetherIndex) areLoadedTogether(a, b *weightedItem) bool {
	return slices.ContainsFunc(m.sets[a], func(p *contextMembers) bool { return p.canModelChooseBoth(a, b) }) ||
		slices.ContainsFunc(m.sets[b], func(p *contextMembers) bool { return p.canModelChooseBoth(a, b) })
}

// visitPairsLoadedTogether takes two groups of copies, and visits each pair of one item from each group that load in the same
// session. It may visit a pair more than once.
func (m loadedTogetherIndex) visitPairsLoadedTogether(families familyPair, visit func(a, b *weightedItem)) {
	few, many := families[0], families[1]
	if len(m.families[few]) > len(m.families[many]) {
		few, many = many, few
	}
	ones, others := make([]*weightedItem, 0, copiesPerContext), make([]*weightedItem, 0, copiesPerContext)
	for _, family := range []int{few, many} {
		for _, p := range m.families[family] {
			if family == many && p.inherited == nil {
				continue // If this set offers the other family too, the first round has visited it.
			}
			if others = p.choosableCopies(others[:0], many); len(others) == 0 {
				continue
			}
			for _, one := range p.choosableCopies(ones, few) {
				for _, other := range others {
					if p.canModelChooseBoth(one, other) {
						visit(one, other)
					}
				}
			}
		}
	}
}
