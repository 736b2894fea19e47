package triggers

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/overlap"
	"github.com/skillatlas/skillatlas/index/parallel"
	"github.com/skillatlas/skillatlas/index/text"
)

// Effect says what a shift does to its test.
type Effect string

// The effects, in the order in which shifts are listed.
const (
	Loses Effect = "loses" // the test passes now, and would fail
	Wins  Effect = "wins"  // the test fails now, and would pass
	Moves Effect = "moves" // the test's result would stay
)

// Shift is a tested request that would go elsewhere if descriptions were added or changed. It is always an estimate, from words alone.
type Shift struct {
	Request string `json:"request"`
	// Repo, Path and Line say where the test is written.
	Repo string `json:"repo"`
	Path string `json:"path"`
	Line int    `json:"line"`
	// From and To name who answers now and who would. Each is empty for nobody.
	From   string `json:"from"`
	To     string `json:"to"`
	Effect Effect `json:"effect"`
	// Routed is true if From is known from a current route.
	Routed bool `json:"routed"`
}

// String describes the shift as the effect of a rewording.
func (s Shift) String() string {
	verb := map[Effect]string{Loses: "lose", Wins: "win", Moves: "move"}[s.Effect]
	return fmt.Sprintf("It might %s “%s”, which would go to %s instead of %s.",
		verb, Brief(s.Request), cmp.Or(s.To, "nobody"), cmp.Or(s.From, "nobody"))
}

// Taking describes the shift as the effect of a new item.
func (s Shift) Taking() string {
	if s.From == "" {
		return fmt.Sprintf("It might take “%s”, which has no other taker.", Brief(s.Request))
	}
	return fmt.Sprintf("It might take “%s” from %s.", Brief(s.Request), s.From)
}

const briefChars = 160

// Brief shortens a request so that it fits in a sentence.
func Brief(request string) string {
	return model.ShortLine(request, briefChars)
}

// Takes estimates which tested requests new items would take, if they joined every listing. The items need not be in the snapshot.
// One with the id of a listed item, or with its name, stands in for that item, and does not take what a test expects of it.
func Takes(s *index.Snapshot, items ...*model.Item) []Shift {
	items = slices.DeleteFunc(slices.Clone(items), func(item *model.Item) bool { return !item.Choosable() })
	if len(items) == 0 {
		return []Shift{}
	}
	replaced := func(listed *model.Item) bool { return isReplaced(items, listed) }
	without := newGuesser(s, func(listed []*model.Item) []*model.Item { return slices.DeleteFunc(listed, replaced) })
	with := newGuesser(s, func(listed []*model.Item) []*model.Item { return append(slices.DeleteFunc(listed, replaced), items...) })
	return collectShifts(s, func(r Result) *Shift {
		to := with(r)
		if !slices.Contains(items, to) || slices.ContainsFunc(r.Expected, replaced) {
			return nil
		}
		from := r.Got
		switch saved := s.Item(to.ID); {
		case r.Basis == Routed && from != saved && saved != nil && saved.Trigger() == to.Trigger() && r.Listing.Named(saved.Name) == saved:
			return nil // A model has seen this very description, and chose another.
		case r.Basis == Routed && !replaced(from):
		case len(r.Expected) > 0: // The test says whose request it is, which is surer than an estimate.
			from = r.Expected[0]
		default:
			from = without(r)
		}
		shift := newShift(r, from, to)
		shift.To, shift.Routed = cmp.Or(to.Name, "the draft"), r.Basis == Routed && from == r.Got
		return shift
	})
}

// Shifts estimates which tested requests would go elsewhere if items of the snapshot were replaced by these edited copies.
func Shifts(s *index.Snapshot, edited ...*model.Item) []Shift {
	edits := map[*model.Item]*model.Item{}
	for _, item := range edited {
		if saved := s.Item(item.ID); saved != nil && saved.Listing() != item.Listing() {
			edits[saved] = item
		}
	}
	isEdited := func(item *model.Item) bool { return edits[item] != nil }
	before := newGuesser(s, func(listed []*model.Item) []*model.Item { return listed })
	after := newGuesser(s, func(listed []*model.Item) []*model.Item {
		for i, item := range listed {
			listed[i] = cmp.Or(edits[item], item)
		}
		return listed
	})
	return collectShifts(s, func(r Result) *Shift {
		if !slices.ContainsFunc(r.Listing.Entries, func(e Entry) bool { return isEdited(e.Item) }) {
			return nil
		}
		// Both sides are estimated, so that an error of the estimate is not taken for an effect of the edit.
		was, to := before(r), after(r)
		if to != nil {
			to = s.Item(to.ID)
		}
		from := was
		if r.Basis == Routed {
			from = r.Got
		}
		if to == was || to == from || !isEdited(to) && (!isEdited(was) || was != from) {
			return nil
		}
		return newShift(r, from, to)
	})
}

func newShift(r Result, from, to *model.Item) *Shift {
	shift := &Shift{
		Request: r.Request, Repo: r.Repo, Path: r.Path, Line: r.Line, From: r.Listing.NameOf(from), To: r.Listing.NameOf(to),
		Effect: Moves, Routed: r.Basis == Routed,
	}
	if before, after := r.Accepts(from), r.Accepts(to); before && !after {
		shift.Effect = Loses
	} else if after && !before {
		shift.Effect = Wins
	}
	return shift
}

// collectShifts lists the shift of each test that has one, the losses first.
func collectShifts(s *index.Snapshot, shiftOf func(Result) *Shift) []Shift {
	results := Results(s)
	found := make([]*Shift, len(results))
	parallel.Each(len(results), func(i int) { found[i] = shiftOf(results[i]) })
	shifts := []Shift{}
	for _, effect := range []Effect{Loses, Wins, Moves} {
		for _, shift := range found {
			if shift != nil && shift.Effect == effect {
				shifts = append(shifts, *shift)
			}
		}
	}
	return shifts
}

// isReplaced reports whether one of the items stands in for a listed item.
func isReplaced(items []*model.Item, listed *model.Item) bool {
	return listed != nil && slices.ContainsFunc(items, func(item *model.Item) bool {
		return item.ID == listed.ID || item.Name == listed.Name && (item.Kind == model.Agent) == (listed.Kind == model.Agent)
	})
}

func describedItems(listing *Listing) []*model.Item {
	items := make([]*model.Item, 0, len(listing.Entries))
	for _, entry := range listing.Entries {
		if entry.Description != "" {
			items = append(items, entry.Item)
		}
	}
	return items
}

// newGuesser returns a function that tells which item fits a test's request best, or nil, after alter has changed the items of its
// listing. That function is safe for concurrent use. It compares words alone, since an unsaved text has no embedding.
func newGuesser(s *index.Snapshot, alter func(listed []*model.Item) []*model.Item) func(Result) *model.Item {
	params, lexicon := s.Parameters().Requests, text.NewLexicon(s.Abbreviations())
	prepared := map[*Listing]func() ([]*model.Item, *overlap.Responder){}
	for _, r := range Results(s) {
		if prepared[r.Listing] == nil {
			prepared[r.Listing] = sync.OnceValues(func() ([]*model.Item, *overlap.Responder) {
				items := alter(describedItems(r.Listing))
				return items, s.Analysis().NewResponder(items)
			})
		}
	}
	return func(r Result) *model.Item {
		items, responder := prepared[r.Listing]()
		if matches := rankItemsForRequest(params, r.Request, items, responder.Respond(r.Request, lexicon, params), nil); len(matches) > 0 {
			return matches[0].item
		}
		return nil
	}
}
