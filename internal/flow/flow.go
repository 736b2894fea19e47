package flow

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/skillatlas/skillatlas/index/model"
)

// Flow returns the callers or callees around an item, within MaxDepth, MaxBreadth and MaxNodes. An unknown id gives a flow without nodes.
func (g *Graph) Flow(id string, options Options) Flow {
	root := g.item(id)
	if root == nil {
		return Flow{Nodes: []Node{}, Edges: []Arrow{}}
	}
	w := &walk{
		graph:    g,
		flow:     Flow{Root: id, Title: root.Name, Options: settle(options, root.Kind), Edges: []Arrow{}},
		distance: map[string]int{},
		followed: map[string]bool{},
		drawn:    map[*model.Edge]bool{},
		hidden:   map[*model.Edge]string{},
	}
	w.add(itemNode(root))
	// Each node but the root comes with an arrow, so this bounds both.
	const arrows = MaxNodes - 1
	switch way := w.flow.Options.Direction; way {
	case Both:
		w.spread(Out, arrows*2/3)
		w.spread(In, arrows)
	default:
		w.spread(way, arrows)
	}
	w.countBeyond()
	w.countHidden()
	markCycles(w.flow.Edges, w.distance)
	return w.flow
}

// withDefaults fills in the options that are not set, and brings the others within their limits.
func settle(o Options, kind model.Kind) Options {
	o.Depth = min(cmp.Or(max(o.Depth, 0), DefaultDepth), MaxDepth)
	o.Breadth = min(cmp.Or(max(o.Breadth, 0), DefaultBreadth), MaxBreadth)
	if o.Direction != In && o.Direction != Both {
		o.Direction = Out
	}
	// Hooks, rules and the like take no part in calls.
	o.Mentions = o.Mentions || !kind.Callable()
	return o
}

// walk grows a flow outwards from its root, one hop at a time.
type walk struct {
	graph *Graph
	flow  Flow
	// distance and followed are by node id.
	distance map[string]int
	followed map[string]bool
	// drawn holds the edges that have an arrow, or that a MoreNode counts.
	drawn map[*model.Edge]bool
	// hidden holds the references that the options leave out, each with its node.
	hidden map[*model.Edge]string
	limit  int
}

// expand adds nodes level by level in one direction, until the depth or the limit of arrows is reached.
func (w *walk) spread(way Direction, limit int) {
	w.limit = limit
	options := w.flow.Options
	level := w.flow.Nodes[:1:1]
	for hop := 0; len(level) > 0; hop++ {
		if way == Out || hop == 0 {
			// A preloaded skill does not count as a hop, but its own calls do. Otherwise they would crowd out the calls that
			// the agent makes itself.
			if skills := w.preload(level); way == Out && hop+1 < options.Depth {
				level = slices.Concat(level, skills)
			}
		}
		if hop == options.Depth {
			return
		}
		pending := make([][]*model.Edge, len(level))
		for i, node := range level {
			pending[i] = w.pending(node, way)
			w.noteHidden(node, way)
		}
		share := options.Breadth
		if hop > 0 {
			share = fairShare(pending, share)
		}
		var next []Node
		for i, node := range level {
			next = append(next, w.fan(node, pending[i], way, min(share, w.breadth(node)), "")...)
		}
		level = next
	}
}

// preload draws the skills that a level's agents preload inside those agents. It returns the skills whose calls can be followed.
func (w *walk) preload(level []Node) (skills []Node) {
	for _, node := range level {
		preloads, _ := splitPreloads(w.pending(node, Out))
		skills = append(skills, w.fan(node, preloads, Out, w.breadth(node), node.ID)...)
	}
	return skills
}

// breadth is the most links that a node may show. The root gets twice as many.
func (w *walk) breadth(node Node) int {
	if node.ID == w.flow.Root {
		return w.flow.Options.Breadth
	}
	return (w.flow.Options.Breadth + 1) / 2
}

// pending lists the links of a node that the flow does not account for yet.
func (w *walk) pending(node Node, way Direction) []*model.Edge {
	links := w.graph.drawable(node.Item, way, w.flow.Options.Mentions)
	return slices.DeleteFunc(links, func(edge *model.Edge) bool { return w.drawn[edge] })
}

// fairShare returns how many links each node of a level may show, so that the
// level holds about twice the breadth.
func fairShare(pending [][]*model.Edge, breadth int) int {
	for share := breadth; share > 2; share-- {
		total := 0
		for _, links := range pending {
			total += min(len(links), share+1)
		}
		if total <= 2*breadth {
			return share
		}
	}
	return min(2, breadth)
}

// drawLinks draws up to breadth links of a node, and adds an "and N more" node for the rest. It returns the new nodes whose
// calls can be followed.
func (w *walk) fan(near Node, links []*model.Edge, way Direction, breadth int, inside string) (next []Node) {
	room := w.limit - len(w.flow.Edges)
	if room <= 0 {
		return nil
	}
	shown := len(links)
	// A single extra link is drawn, since an "and 1 more" node would take the same space.
	if shown > min(breadth+1, room) {
		shown = min(breadth, room-1)
	}
	connect := func(far Node, arrow Arrow) {
		far.Distance, far.Inside = near.Distance+1, inside
		if inside != "" {
			far.ID, far.Distance = inside+"/"+far.ID, near.Distance
		}
		arrow.From, arrow.To = near.ID, far.ID
		if way == In {
			far.Distance, arrow.From, arrow.To = near.Distance-1, far.ID, near.ID
		}
		w.flow.Edges = append(w.flow.Edges, arrow)
		w.add(far)
		// What is blocked or only mentioned does not run, and nor do its calls.
		runs := !broken(&arrow.Evidence) && arrow.Evidence.Type != model.Mention
		if runs {
			w.moveBehindCall(far)
		}
		if runs && far.Type == ItemNode && far.Item != w.flow.Root && w.distance[far.ID] == far.Distance && !w.followed[far.ID] {
			w.followed[far.ID], next = true, append(next, far)
		}
	}
	for _, edge := range links[:shown] {
		connect(w.graph.farNode(edge, way), Arrow{Evidence: *edge, Order: w.graph.order(edge), Choice: isChoice(edge)})
	}
	if left := len(links) - shown; left > 0 {
		connect(Node{
			ID: "more:" + string(way) + ":" + near.ID, Type: MoreNode,
			Name: fmt.Sprintf("and %d more", left), Item: near.Item, Count: left,
		}, Arrow{Evidence: *links[shown], Count: left})
	}
	for _, edge := range links {
		w.drawn[edge] = true
	}
	return next
}

// moveBehindCall handles a node that was first reached by a mention and now by a call. It takes the call's distance, so that
// the walk follows its calls.
func (w *walk) moveBehindCall(node Node) {
	if was := w.distance[node.ID]; node.Type != ItemNode || w.followed[node.ID] || was*node.Distance <= 0 || was == node.Distance {
		return
	}
	w.distance[node.ID] = node.Distance
	w.flow.Nodes[slices.IndexFunc(w.flow.Nodes, func(n Node) bool { return n.ID == node.ID })].Distance = node.Distance
}

func (w *walk) add(node Node) {
	if _, exists := w.distance[node.ID]; !exists {
		w.distance[node.ID] = node.Distance
		w.flow.Nodes = append(w.flow.Nodes, node)
	}
}
