package overlap

import (
	"slices"

	"github.com/skillatlas/skillatlas/index/model"
)

// copiesPerContext is how many copies in one context are paired with a rival.
const copiesPerContext = 3

// memberSet holds the members of one context, or of a part that several contexts inherit.
type memberSet struct {
	inherited *memberSet
	// choosable says, for each of the set's own members, whether the model may choose it.
	choosable map[*entry]bool
	// copies holds the first choosable entries of each family.
	copies map[int][]*entry
	// sessions lists the contexts that consist of this set or inherit it.
	sessions []*memberSet
}

// offersBoth reports whether some session offers both entries to the model. It is not enough that an inherited
// set has both, since every context that inherits it may shadow or switch off one of them.
func (p *memberSet) offersBoth(a, b *entry) bool {
	return p.offers(a) && p.offers(b) && slices.ContainsFunc(p.sessions, func(s *memberSet) bool { return s.offers(a) && s.offers(b) })
}

// offers reports whether the model may choose an entry here.
func (p *memberSet) offers(e *entry) bool {
	for ; p != nil; p = p.inherited {
		if choosable, member := p.choosable[e]; member {
			return choosable
		}
	}
	return false
}

// offered fills an empty list with the copies of a family that the model may choose here.
func (p *memberSet) offered(entries []*entry, family int) []*entry {
	for at := p; at != nil; at = at.inherited {
		for _, e := range at.copies[family] {
			if len(entries) < copiesPerContext && p.offers(e) && !slices.Contains(entries, e) {
				entries = append(entries, e)
			}
		}
	}
	return entries
}

// loadIndex records which entries load together.
type loadIndex struct {
	// sets lists the sets that offer each entry. The list is empty for an entry that every context switches off.
	sets     map[*entry][]*memberSet
	families map[int][]*memberSet
}

func (a *Analysis) newLoadIndex(contexts []*model.Context) loadIndex {
	m := loadIndex{sets: make(map[*entry][]*memberSet, len(a.byID)), families: make(map[int][]*memberSet, len(a.byID))}
	known := map[*model.Context]*memberSet{}
	var setOf func(*model.Context) *memberSet
	setOf = func(context *model.Context) *memberSet {
		if context == nil || known[context] != nil {
			return known[context]
		}
		p := &memberSet{inherited: setOf(context.Inherited), choosable: map[*entry]bool{}, copies: map[int][]*entry{}}
		known[context] = p
		for i := range context.Members {
			if e := a.byID[context.Members[i].Item.ID]; e != nil && e.choosable {
				m.enter(p, e, a.family[e], context.Members[i].Choosable())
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

func (m loadIndex) enter(p *memberSet, e *entry, family int, choosable bool) {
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

func (m loadIndex) switchedOff(e *entry) bool {
	sets, member := m.sets[e]
	return member && !slices.ContainsFunc(sets, func(p *memberSet) bool { return p.offersBoth(e, e) })
}

func (m loadIndex) loadTogether(a, b *entry) bool {
	return slices.ContainsFunc(m.sets[a], func(p *memberSet) bool { return p.offersBoth(a, b) }) ||
		slices.ContainsFunc(m.sets[b], func(p *memberSet) bool { return p.offersBoth(a, b) })
}

// eachLoadedPair visits the pairs of members of two families that share a context. It may visit a pair more than once.
func (m loadIndex) eachLoadedPair(families familyPair, visit func(a, b *entry)) {
	few, many := families[0], families[1]
	if len(m.families[few]) > len(m.families[many]) {
		few, many = many, few
	}
	ones, others := make([]*entry, 0, copiesPerContext), make([]*entry, 0, copiesPerContext)
	for _, family := range []int{few, many} {
		for _, p := range m.families[family] {
			if family == many && p.inherited == nil {
				continue // If this set offers the other family too, the first round has visited it.
			}
			if others = p.offered(others[:0], many); len(others) == 0 {
				continue
			}
			for _, one := range p.offered(ones, few) {
				for _, other := range others {
					if p.offersBoth(one, other) {
						visit(one, other)
					}
				}
			}
		}
	}
}
