package overlap

import (
	"slices"

	"github.com/skillatlas/skillatlas/index/model"
)

// copiesPerContext is how many copies in one context are paired with a rival.
const copiesPerContext = 3

// place is a context, or a part that several contexts inherit.
type place struct {
	inherited *place
	// choosable tells of each entry among the place's own members whether the model sees it.
	choosable map[*entry]bool
	// copies holds the first choosable entries of each family.
	copies map[int][]*entry
	// sessions are the contexts that this place is, or is a part of.
	sessions []*place
}

// joins reports whether some session offers both entries. A shared part alone
// does not tell, since all that inherit it may shadow or switch off one of them.
func (p *place) joins(a, b *entry) bool {
	return p.offers(a) && p.offers(b) && slices.ContainsFunc(p.sessions, func(s *place) bool { return s.offers(a) && s.offers(b) })
}

// offers reports whether the model may choose an entry here.
func (p *place) offers(e *entry) bool {
	for ; p != nil; p = p.inherited {
		if choosable, member := p.choosable[e]; member {
			return choosable
		}
	}
	return false
}

// offered fills an empty list with the copies of a family that the model may choose here.
func (p *place) offered(entries []*entry, family int) []*entry {
	for at := p; at != nil; at = at.inherited {
		for _, e := range at.copies[family] {
			if len(entries) < copiesPerContext && p.offers(e) && !slices.Contains(entries, e) {
				entries = append(entries, e)
			}
		}
	}
	return entries
}

// meetings tells which entries load together.
type meetings struct {
	// places has an empty list for an entry that every context switches off.
	places   map[*entry][]*place
	families map[int][]*place
}

func (a *Analysis) findMeetings(contexts []*model.Context) meetings {
	m := meetings{places: make(map[*entry][]*place, len(a.byID)), families: make(map[int][]*place, len(a.byID))}
	known := map[*model.Context]*place{}
	var placeOf func(*model.Context) *place
	placeOf = func(context *model.Context) *place {
		if context == nil || known[context] != nil {
			return known[context]
		}
		p := &place{inherited: placeOf(context.Inherited), choosable: map[*entry]bool{}, copies: map[int][]*entry{}}
		known[context] = p
		for i := range context.Members {
			if e := a.byID[context.Members[i].Item.ID]; e != nil && e.choosable {
				m.enter(p, e, a.family[e], context.Members[i].Choosable())
			}
		}
		return p
	}
	for _, context := range contexts {
		session := placeOf(context)
		for p := session; p != nil; p = p.inherited {
			p.sessions = append(p.sessions, session)
		}
	}
	return m
}

func (m meetings) enter(p *place, e *entry, family int, choosable bool) {
	places := m.places[e]
	if p.choosable[e] = choosable; choosable {
		places = append(places, p)
		if len(p.copies[family]) == 0 {
			m.families[family] = append(m.families[family], p)
		}
		if len(p.copies[family]) < copiesPerContext {
			p.copies[family] = append(p.copies[family], e)
		}
	}
	m.places[e] = places
}

func (m meetings) switchedOff(e *entry) bool {
	places, member := m.places[e]
	return member && !slices.ContainsFunc(places, func(p *place) bool { return p.joins(e, e) })
}

func (m meetings) meet(a, b *entry) bool {
	return slices.ContainsFunc(m.places[a], func(p *place) bool { return p.joins(a, b) }) ||
		slices.ContainsFunc(m.places[b], func(p *place) bool { return p.joins(a, b) })
}

// eachMeeting visits the members of two families that share a context, some more than once.
func (m meetings) eachMeeting(families rivalry, visit func(a, b *entry)) {
	few, many := families[0], families[1]
	if len(m.families[few]) > len(m.families[many]) {
		few, many = many, few
	}
	ones, others := make([]*entry, 0, copiesPerContext), make([]*entry, 0, copiesPerContext)
	for _, family := range []int{few, many} {
		for _, p := range m.families[family] {
			if family == many && p.inherited == nil {
				continue // it holds one of the few, and has been visited, or it offers none
			}
			if others = p.offered(others[:0], many); len(others) == 0 {
				continue
			}
			for _, one := range p.offered(ones, few) {
				for _, other := range others {
					if p.joins(one, other) {
						visit(one, other)
					}
				}
			}
		}
	}
}
