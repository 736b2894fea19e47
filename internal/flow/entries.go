package flow

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
)

// EntryPoint is an item at which a flow starts.
type EntryPoint struct {
	// Item is its id.
	Item string `json:"item"`
	// Summary is the chain in one line, without the item's own name.
	Summary string `json:"summary"`
	// Size counts the item and all that it reaches by calls.
	Size int `json:"size"`
	// Problems counts the missing and blocked calls on the way.
	Problems int `json:"problems"`
	// Orchestrates is false for a routing table, a sample or a fixture.
	Orchestrates bool `json:"orchestrates,omitempty"`
}

// Entries lists the items at which flows start, those that orchestrate most work first. They are each command that calls
// something, each calling skill or agent that nothing calls, and one member of each cycle that nothing else leads to. Items
// that never load are left out.
func (g *Graph) Entries() []EntryPoint { return g.entries() }

// callTable holds the calls by item index, since every entry point walks them.
type callTable struct {
	callees [][]int
	// calls counts an item's calls. Of these, deadEnds counts those that reach no item that runs, and problems the missing or
	// blocked ones.
	calls, deadEnds, problems []int
	scores                    []float64
	// visit is the number of the last walk that reached an item.
	visit []int
	walks int
}

func (g *Graph) callTable() *callTable {
	n := len(g.Items)
	t := &callTable{
		callees: make([][]int, n), calls: make([]int, n), deadEnds: make([]int, n), problems: make([]int, n),
		scores: make([]float64, n), visit: make([]int, n),
	}
	for i, item := range g.Items {
		if !item.Kind.Callable() || !item.Status.Usable() {
			continue
		}
		calls := g.links(item.ID, Out, false)
		t.scores[i] = orchestrationScore(calls)
		for _, edge := range calls {
			if edge.To == item.ID {
				continue
			}
			t.calls[i]++
			if to, known := g.Index[edge.To]; known && leadsOn(edge) {
				t.callees[i] = append(t.callees[i], to)
				continue
			}
			t.deadEnds[i]++
			if broken(edge) {
				t.problems[i]++
			}
		}
	}
	return t
}

// reach returns an item and all that it leads to.
func (t *callTable) reach(start int, buffer []int) []int {
	t.walks++
	t.visit[start] = t.walks
	reached := append(buffer[:0], start)
	for at := 0; at < len(reached); at++ {
		for _, callee := range t.callees[reached[at]] {
			if t.visit[callee] != t.walks {
				t.visit[callee] = t.walks
				reached = append(reached, callee)
			}
		}
	}
	return reached
}

// callersFirst orders the items so that each comes before all that it leads to
// and that do not lead back.
func (t *callTable) callersFirst() []int {
	var order []int
	seen := make([]bool, len(t.callees))
	var descend func(int)
	descend = func(i int) {
		if seen[i] {
			return
		}
		seen[i] = true
		for _, callee := range t.callees[i] {
			descend(callee)
		}
		order = append(order, i)
	}
	for i := range t.callees {
		descend(i)
	}
	slices.Reverse(order)
	return order
}

func (g *Graph) findEntries() []EntryPoint {
	t := g.callTable()
	entries := []EntryPoint{}
	var reached []int
	// Only the first two hops count, so that an item does not rank high for one call into a large flow.
	near := map[string]float64{}
	enter := func(i int) {
		entry := EntryPoint{Item: g.Items[i].ID, Summary: g.summary(g.Items[i].ID)}
		reached = t.reach(i, reached)
		for _, at := range reached {
			entry.Size += 1 + t.deadEnds[at]
			entry.Problems += t.problems[at]
		}
		entry.Orchestrates = t.scores[i] > 0 && !isSample(g.Items[i])
		if entry.Orchestrates {
			below := 0.0
			for _, callee := range t.callees[i] {
				below += t.scores[callee]
			}
			near[entry.Item] = t.scores[i] + min(below/2, t.scores[i])
		}
		entries = append(entries, entry)
	}
	for i, item := range g.Items {
		if t.calls[i] > 0 && item.Kind == model.Command {
			enter(i)
		}
	}
	for _, i := range t.callersFirst() {
		if t.calls[i] > 0 && t.visit[i] == 0 {
			enter(i)
		}
	}
	slices.SortFunc(entries, func(a, b EntryPoint) int {
		return cmp.Or(cmp.Compare(near[b.Item], near[a.Item]), cmp.Compare(b.Size, a.Size),
			g.libraryLast(a.Item)-g.libraryLast(b.Item),
			cmp.Compare(g.item(a.Item).Name, g.item(b.Item).Name), cmp.Compare(a.Item, b.Item))
	})
	return entries
}

// libraryLast is 1 for an item that Claude Code does not load, so that among copies the one that runs sorts first.
func (g *Graph) libraryLast(id string) int {
	if g.item(id).Status == model.Library {
		return 1
	}
	return 0
}

// summaryNames is how many of an item's calls its summary spells out.
const summaryNames = 4

var verbs = map[model.EdgeType]string{
	model.Dispatch: "dispatches", model.Invoke: "invokes", model.Preload: "preloads", model.Fork: "forks into",
}

// summary describes an item's calls in one line, such as "dispatches a (with b), then invokes c and d".
func (g *Graph) summary(id string) string {
	links := g.links(id, Out, false)
	shown := links[:min(len(links), summaryNames)]
	var clauses, names []string
	for i, edge := range shown {
		names = append(names, g.summaryName(edge, g.item(id).Plugin))
		if i == len(shown)-1 || shown[i+1].Type != edge.Type {
			clauses, names = append(clauses, verbs[edge.Type]+" "+andList(names)), nil
		}
	}
	if left := len(links) - len(shown); left > 0 {
		clauses = append(clauses, fmt.Sprintf("%d more", left))
	}
	return strings.Join(clauses, ", then ")
}

// summaryName names the target of a call for the summary, without the prefix of the caller's own plugin.
func (g *Graph) summaryName(edge *model.Edge, plugin string) string {
	short := func(edge *model.Edge) string { return strings.TrimPrefix(g.farNode(edge, Out).Name, plugin+":") }
	name := short(edge)
	if broken(edge) {
		return fmt.Sprintf("%s (%s)", name, edge.State)
	}
	preloads, _ := splitPreloads(g.links(edge.To, Out, false))
	preloads = slices.DeleteFunc(preloads, broken)
	switch len(preloads) {
	case 0:
		return name
	case 1:
		return fmt.Sprintf("%s (with %s)", name, short(preloads[0]))
	}
	return fmt.Sprintf("%s (with %d skills)", name, len(preloads))
}

func andList(names []string) string {
	last := len(names) - 1
	if last == 0 {
		return names[0]
	}
	return strings.Join(names[:last], ", ") + " and " + names[last]
}
