package flow

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
)

// EntryPoint is an item at which a chain of calls (a flow) starts.
type EntryPoint struct {
	// Item is the id of the item at which the flow starts.
	Item string `json:"item"`
	// Summary describes the item's calls in one line, without the item's own name.
	Summary string `json:"summary"`
	// Size is the number of items that this item calls directly or indirectly, plus one for the item itself.
	Size int `json:"size"`
	// Problems is the number of calls in the flow whose target is missing or blocked.
	Problems int `json:"problems"`
	// Orchestrates is true if the item coordinates the work of other items. It is false for an item that only routes a request to one of
	// several targets, and for an example or a test fixture.
	Orchestrates bool `json:"orchestrates,omitempty"`
}

// Entries lists the items at which chains of calls start, beginning with the items that coordinate the most work. The list has each command
// that calls something, each skill or agent that makes calls and has no caller, and one item from each cycle that has no outside caller.
// Items that never load are left out.
func (g *Graph) Entries() []EntryPoint { return g.entries() }

// callTable stores the call graph in slices indexed by item number, for speed, since the graph is traversed once for every entry point.
type callTable struct {
	callees [][]int
	// calls counts each item's calls. deadEnds counts the calls that reach no runnable item, and problems counts the calls whose target is
	// missing or blocked.
	calls, deadEnds, problems []int
	scores                    []float64
	// visit holds, for each item, the number of the last traversal that reached the item, so that no visited set needs clearing.
	visit []int
	walks int
}

func (g *Graph) buildCallTable() *callTable {
	n := len(g.Items)
	t := &callTable{
		callees: make([][]int, n), calls: make([]int, n), deadEnds: make([]int, n), problems: make([]int, n),
		scores: make([]float64, n), visit: make([]int, n),
	}
	for i, item := range g.Items {
		if !item.Kind.Callable() || !item.Status.Usable() {
			continue
		}
		calls := g.oneEdgePerNeighbour(item.ID, Out, false)
		t.scores[i] = orchestrationScore(calls)
		for _, edge := range calls {
			if edge.To == item.ID {
				continue
			}
			t.calls[i]++
			if to, known := g.Index[edge.To]; known && runsOrLoadsTarget(edge) {
				t.callees[i] = append(t.callees[i], to)
				continue
			}
			t.deadEnds[i]++
			if isMissingOrBlocked(edge) {
				t.problems[i]++
			}
		}
	}
	return t
}

// reachableItems returns the index start and the indexes of all items that the item at start calls, directly or indirectly.
func (t *callTable) reachableItems(start int, buffer []int) []int {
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

// sortCallersBeforeCallees sorts the items topologically, so that each caller comes before the items that it calls, except within a cycle.
func (t *callTable) sortCallersBeforeCallees() []int {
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

func (g *Graph) findEntryPoints() []EntryPoint {
	t := g.buildCallTable()
	type candidate struct {
		EntryPoint
		item *model.Item
		// nearScore counts only the first two hops, so that an item does not rank high for one call into a large flow.
		nearScore float64
	}
	var candidates []candidate
	var reached []int
	enter := func(i int) {
		entry := candidate{EntryPoint: EntryPoint{Item: g.Items[i].ID, Summary: g.summarizeCalls(g.Items[i].ID)}, item: g.Items[i]}
		reached = t.reachableItems(i, reached)
		for _, at := range reached {
			entry.Size += 1 + t.deadEnds[at]
			entry.Problems += t.problems[at]
		}
		entry.Orchestrates = t.scores[i] > 0 && !isInExampleFolder(g.Items[i])
		if entry.Orchestrates {
			below := 0.0
			for _, callee := range t.callees[i] {
				below += t.scores[callee]
			}
			entry.nearScore = t.scores[i] + min(below/2, t.scores[i])
		}
		candidates = append(candidates, entry)
	}
	for i, item := range g.Items {
		if t.calls[i] > 0 && item.Kind == model.Command {
			enter(i)
		}
	}
	for _, i := range t.sortCallersBeforeCallees() {
		if t.calls[i] > 0 && t.visit[i] == 0 {
			enter(i)
		}
	}
	slices.SortFunc(candidates, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(b.nearScore, a.nearScore), cmp.Compare(b.Size, a.Size),
			uninstalledSortPenalty(a.item)-uninstalledSortPenalty(b.item), cmp.Compare(a.item.Name, b.item.Name), cmp.Compare(a.Item, b.Item))
	})
	entries := make([]EntryPoint, len(candidates))
	for i, c := range candidates {
		entries[i] = c.EntryPoint
	}
	return entries
}

// uninstalledSortPenalty is 1 for an item that Claude Code does not load, so that among copies the one that runs sorts first.
func uninstalledSortPenalty(item *model.Item) int {
	if item.Status == model.Library {
		return 1
	}
	return 0
}

// summaryNames is how many of an item's calls its summary spells out.
const summaryNames = 4

var verbs = map[model.EdgeType]string{
	model.Dispatch: "dispatches", model.Invoke: "invokes", model.Preload: "preloads", model.Fork: "forks into",
}

// summarizeCalls describes an item's calls in one line, such as "dispatches a (with b), then invokes c and d".
func (g *Graph) summarizeCalls(id string) string {
	links := g.oneEdgePerNeighbour(id, Out, false)
	shown := links[:min(len(links), summaryNames)]
	var clauses, names []string
	for i, edge := range shown {
		names = append(names, g.shortTargetName(edge, g.itemByID(id).Plugin))
		if i == len(shown)-1 || shown[i+1].Type != edge.Type {
			clauses, names = append(clauses, verbs[edge.Type]+" "+joinWithAnd(names)), nil
		}
	}
	if left := len(links) - len(shown); left > 0 {
		clauses = append(clauses, fmt.Sprintf("%d more", left))
	}
	return strings.Join(clauses, ", then ")
}

// shortTargetName names the target of a call for the summary, without the prefix of the caller's own plugin.
func (g *Graph) shortTargetName(edge *model.Edge, plugin string) string {
	short := func(edge *model.Edge) string { return strings.TrimPrefix(g.nodeAtOtherEnd(edge, Out).Name, plugin+":") }
	name := short(edge)
	if isMissingOrBlocked(edge) {
		return fmt.Sprintf("%s (%s)", name, edge.State)
	}
	preloads, _ := splitPreloads(g.oneEdgePerNeighbour(edge.To, Out, false))
	preloads = slices.DeleteFunc(preloads, isMissingOrBlocked)
	switch len(preloads) {
	case 0:
		return name
	case 1:
		return fmt.Sprintf("%s (with %s)", name, short(preloads[0]))
	}
	return fmt.Sprintf("%s (with %d skills)", name, len(preloads))
}

func joinWithAnd(names []string) string {
	last := len(names) - 1
	if last == 0 {
		return names[0]
	}
	return strings.Join(names[:last], ", ") + " and " + names[last]
}
