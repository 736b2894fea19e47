package flow

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/skillatlas/skillatlas/index/model"
)

// Direction tells which way a flow follows edges from its first item.
type Direction string

// The directions.
const (
	Out  Direction = "out" // what the item calls
	In   Direction = "in"  // what calls the item
	Both Direction = "both"
)

// The defaults and limits of a flow. What lies past a limit is counted, not drawn.
const (
	DefaultDepth   = 2
	MaxDepth       = 6
	DefaultBreadth = 12
	MaxBreadth     = 100
	MaxNodes       = 150
)

// The limits of a map. A group that would take it past MaxMapNodes stays
// closed, and MaxMapArrows holds for each group.
const (
	MaxMapNodes  = 300
	MaxMapArrows = 24
)

// Options says how much of the graph a flow shows. The zero value is two
// hops of outgoing calls; values out of range are brought within the limits.
type Options struct {
	Depth     int       `json:"depth"`
	Direction Direction `json:"direction"`
	// Mentions adds the edges that are not calls. Doubtful ones are always drawn.
	Mentions bool `json:"mentions"`
	// Breadth is how many neighbours of the first item are drawn. Items further
	// away get fewer.
	Breadth int `json:"breadth"`
}

// Flow is a part of the graph, small enough to draw: the surroundings of one
// item, or the map of a repository.
type Flow struct {
	// Root is the id of the node that the flow starts from. A map has none.
	Root string `json:"root,omitempty"`
	// Focus is the id of an item to highlight in place of the root.
	Focus string `json:"focus,omitempty"`
	// Title is the first item's name, or the repository's.
	Title string `json:"title"`
	// Options are those in effect, after defaults and limits.
	Options Options `json:"options,omitzero"`
	// Nodes lists a node before those that are inside it.
	Nodes []Node `json:"nodes"`
	// Edges lists the calls of each node in their order.
	Edges []Arrow `json:"edges"`
}

// NodeType tells what a node of a flow stands for.
type NodeType string

// The types of node.
const (
	ItemNode    NodeType = "item"
	BuiltinNode NodeType = "builtin" // something that Claude Code brings
	MissingNode NodeType = "missing" // a name that nothing answers to
	MoreNode    NodeType = "more"    // "and 37 more"
	GroupNode   NodeType = "group"   // a plugin, package or folder on a map
)

// Node is one box of a flow.
type Node struct {
	// ID is unique in the flow. A skill that two agents preload is two nodes.
	ID   string   `json:"id"`
	Type NodeType `json:"type"`
	Name string   `json:"name"`
	// Item is the id of the item that the node shows. On a MoreNode it is the
	// item whose neighbours were left out, and on a GroupNode its plugin.
	Item   string       `json:"item,omitempty"`
	Kind   model.Kind   `json:"kind,omitempty"`
	Status model.Status `json:"status,omitempty"`
	// Path is an item's own file.
	Path string `json:"path,omitempty"`
	// Detail is an item's description, or what sort of group the node is.
	Detail string `json:"detail,omitempty"`
	// Separate is true for what runs in a context of its own.
	Separate bool `json:"separate,omitempty"`
	// Manual is true for what only the user can start.
	Manual bool `json:"manual,omitempty"`
	// Inside is the id of the node whose box holds this one: the agent that
	// preloads a skill, or an open group.
	Inside string `json:"inside,omitempty"`
	// Distance counts the hops from the root. It is negative for callers.
	Distance int `json:"distance,omitempty"`
	// Beyond counts the neighbours that have no arrow. In a flow, they lie past its depth. On a map, they are the calls that
	// leave the node's group or are too many to draw.
	Beyond int `json:"beyond,omitempty"`
	// Hidden counts the node's references that Options.Mentions would add.
	Hidden int `json:"hidden,omitempty"`
	// Count is how many items a MoreNode or GroupNode stands for.
	Count int `json:"count,omitempty"`
	// Kinds splits a group's Count by kind, in the order of display.
	Kinds []KindCount `json:"kinds,omitempty"`
	// Open is true for a group that shows its content.
	Open bool `json:"open,omitempty"`
}

// KindCount is a number of items of one kind.
type KindCount struct {
	Kind  model.Kind `json:"kind"`
	Count int        `json:"count"`
}

// Arrow is one arrow of a flow.
type Arrow struct {
	// From and To are node ids.
	From string `json:"from"`
	To   string `json:"to"`
	// Evidence is the edge that the arrow shows, or the first of several.
	Evidence model.Edge `json:"evidence"`
	// Order numbers the calls of one caller as its text has them, from 1. It is
	// 0 for a preload and for what is not a call.
	Order int `json:"order,omitempty"`
	// Count is how many edges an arrow stands for, on a map or at a MoreNode.
	Count int `json:"count,omitempty"`
	// Cycle is true for an arrow back to something that led here.
	Cycle bool `json:"cycle,omitempty"`
	// Choice is true if the call is one case of a routing table, and not a step that always runs.
	Choice bool `json:"choice,omitempty"`
}

// Flow returns the callers or callees around an item, within MaxDepth, MaxBreadth and MaxNodes. An unknown id gives a flow without nodes.
func (g *Graph) Flow(id string, options Options) Flow {
	root := g.item(id)
	if root == nil {
		return Flow{Nodes: []Node{}, Edges: []Arrow{}}
	}
	w := &walk{
		graph:    g,
		flow:     Flow{Root: id, Title: root.Name, Options: withDefaults(options, root.Kind), Edges: []Arrow{}},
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
		w.expand(Out, arrows*2/3)
		w.expand(In, arrows)
	default:
		w.expand(way, arrows)
	}
	w.countBeyond()
	w.countHidden()
	markCycles(w.flow.Edges, w.distance)
	return w.flow
}

// withDefaults fills in the options that are not set, and brings the others within their limits.
func withDefaults(o Options, kind model.Kind) Options {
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
func (w *walk) expand(way Direction, limit int) {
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
			next = append(next, w.drawLinks(node, pending[i], way, min(share, w.breadth(node)), "")...)
		}
		level = next
	}
}

// preload draws the skills that a level's agents preload inside those agents. It returns the skills whose calls can be followed.
func (w *walk) preload(level []Node) (skills []Node) {
	for _, node := range level {
		preloads, _ := splitPreloads(w.pending(node, Out))
		skills = append(skills, w.drawLinks(node, preloads, Out, w.breadth(node), node.ID)...)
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
func (w *walk) drawLinks(near Node, links []*model.Edge, way Direction, breadth int, inside string) (next []Node) {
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
