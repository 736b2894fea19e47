package flow

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/skillatlas/skillatlas/index/model"
)

// Direction tells which way a flow follows edges from its first item.
type Direction string

// The directions in which a flow can follow calls: to the callees, to the callers or both.
const (
	Out  Direction = "out" // what the item calls
	In   Direction = "in"  // what calls the item
	Both Direction = "both"
)

// The default and maximum sizes of a flow diagram. Items beyond a limit are only counted, and are not drawn.
const (
	DefaultDepth   = 2
	MaxDepth       = 6
	DefaultBreadth = 12
	MaxBreadth     = 100
	MaxNodes       = 150
)

// The size limits of a repository map. A group stays collapsed if expanding it would exceed MaxMapNodes. MaxMapArrows applies to each group
// separately.
const (
	MaxMapNodes  = 300
	MaxMapArrows = 24
)

// Options says how much of the graph a flow shows. The zero value is two
// hops of outgoing calls; values out of range are brought within the limits.
type Options struct {
	Depth     int       `json:"depth"`
	Direction Direction `json:"direction"`
	// Mentions also draws the references that are not calls. A mention that may be a call is drawn even without this option.
	Mentions bool `json:"mentions"`
	// Breadth is the most neighbours that are drawn for the item at which the flow starts. Items further away get fewer neighbours.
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
	// Options holds the options that were used to build the flow, after defaults and limits were applied.
	Options Options `json:"options,omitzero"`
	// Nodes lists the boxes of the diagram. A box that contains other boxes comes before the boxes inside it.
	Nodes []Node `json:"nodes"`
	// Edges lists the arrows of the diagram. The arrows from one node are in the order of that node's calls.
	Edges []Arrow `json:"edges"`
}

// NodeType tells what a node of a flow stands for.
type NodeType string

// The types of node.
const (
	ItemNode     NodeType = "item"
	BuiltinNode  NodeType = "builtin"  // something that Claude Code brings
	MissingNode  NodeType = "missing"  // a name that nothing answers to
	ExternalNode NodeType = "external" // an item of a plugin that is not among the sources
	MoreNode     NodeType = "more"     // "and 37 more"
	GroupNode    NodeType = "group"    // a plugin, package or folder on a map
)

// Node is one box of a flow.
type Node struct {
	// ID is unique in the flow. A skill that two agents preload is two nodes.
	ID   string   `json:"id"`
	Type NodeType `json:"type"`
	Name string   `json:"name"`
	// Item is the id of the item that the node shows. For a MoreNode, Item is the item whose neighbours were left out. For a GroupNode,
	// Item is the group's plugin.
	Item   string       `json:"item,omitempty"`
	Kind   model.Kind   `json:"kind,omitempty"`
	Status model.Status `json:"status,omitempty"`
	// Path is the path of the file that defines the node's item.
	Path string `json:"path,omitempty"`
	// Detail is an item's description, or what sort of group the node is.
	Detail string `json:"detail,omitempty"`
	// Separate is true for an item that runs in a separate context window, such as an agent or a forked skill.
	Separate bool `json:"separate,omitempty"`
	// Manual is true for an item that only the user can start, and the model cannot.
	Manual bool `json:"manual,omitempty"`
	// Inside is the id of the node whose box holds this one: the agent that
	// preloads a skill, or an open group.
	Inside string `json:"inside,omitempty"`
	// Distance counts the hops from the root. It is negative for callers.
	Distance int `json:"distance,omitempty"`
	// Beyond counts the node's neighbours that are not drawn. In a flow, these neighbours are past the depth limit. On a map, Beyond counts
	// the calls that leave the node's group or are too many to draw.
	Beyond int `json:"beyond,omitempty"`
	// Hidden counts the node's references that Options.Mentions would add.
	Hidden int `json:"hidden,omitempty"`
	// Count is how many items a MoreNode or GroupNode stands for.
	Count int `json:"count,omitempty"`
	// Kinds splits a group's Count by kind, in the order of display.
	Kinds []KindCount `json:"kinds,omitempty"`
	// Open is true for a group that is expanded to show the nodes inside it.
	Open bool `json:"open,omitempty"`
}

// KindCount is a number of items of one kind.
type KindCount struct {
	Kind  model.Kind `json:"kind"`
	Count int        `json:"count"`
}

// Arrow is an arrow between two nodes of a flow diagram. It stands for one or more references between items.
type Arrow struct {
	// From and To are node ids.
	From string `json:"from"`
	To   string `json:"to"`
	// Evidence is the edge that the arrow shows, or the first of several.
	Evidence model.Edge `json:"evidence"`
	// Order is the call's position among the caller's calls, in source order and starting at 1. Order is 0 for a preloaded skill and for a
	// reference that is not a call.
	Order int `json:"order,omitempty"`
	// Count is how many edges an arrow stands for, on a map or at a MoreNode.
	Count int `json:"count,omitempty"`
	// Cycle is true if the arrow closes a cycle, by pointing back to one of its own direct or indirect callers.
	Cycle bool `json:"cycle,omitempty"`
	// Choice is true if the call is one of several alternatives that the caller picks from, and false for a step that always runs.
	Choice bool `json:"choice,omitempty"`
}

// Flow returns the callers or callees around an item, within MaxDepth, MaxBreadth and MaxNodes. An unknown id gives a flow without nodes.
func (g *Graph) Flow(id string, options Options) Flow {
	root := g.itemByID(id)
	if root == nil {
		return Flow{Nodes: []Node{}, Edges: []Arrow{}}
	}
	w := &flowBuilder{
		graph:    g,
		flow:     Flow{Root: id, Title: root.Name, Options: withDefaults(options, root.Kind), Edges: []Arrow{}},
		distance: map[string]int{},
		followed: map[string]bool{},
		drawn:    map[*model.Edge]bool{},
		hidden:   map[*model.Edge]string{},
	}
	w.addNodeIfNew(newItemNode(root))
	// Every node except the root has an arrow, so limiting the arrows also limits the nodes.
	const arrows = MaxNodes - 1
	switch way := w.flow.Options.Direction; way {
	case Both:
		w.addLevels(Out, arrows*2/3)
		w.addLevels(In, arrows)
	default:
		w.addLevels(way, arrows)
	}
	w.countUndrawnNeighbours()
	w.countHiddenMentions()
	markCycleClosingArrows(w.flow.Edges, w.distance)
	return w.flow
}

// withDefaults fills in the options that are not set, and brings the others within their limits.
func withDefaults(o Options, kind model.Kind) Options {
	o.Depth = min(cmp.Or(max(o.Depth, 0), DefaultDepth), MaxDepth)
	o.Breadth = min(cmp.Or(max(o.Breadth, 0), DefaultBreadth), MaxBreadth)
	if o.Direction != In && o.Direction != Both {
		o.Direction = Out
	}
	// Items such as hooks and rules make no calls and receive none, so their mentions are always shown.
	o.Mentions = o.Mentions || !kind.Callable()
	return o
}

// flowBuilder builds a flow diagram breadth-first, starting at the root item.
type flowBuilder struct {
	graph *Graph
	flow  Flow
	// distance and followed are maps whose keys are node ids.
	distance map[string]int
	followed map[string]bool
	// drawn holds the edges that have an arrow, or that a MoreNode counts.
	drawn map[*model.Edge]bool
	// hidden maps each reference that the options leave out of the diagram to the id of the node that has the reference.
	hidden map[*model.Edge]string
	limit  int
}

// addLevels adds nodes level by level in one direction, until the depth or the limit of arrows is reached.
func (w *flowBuilder) addLevels(way Direction, limit int) {
	w.limit = limit
	options := w.flow.Options
	level := w.flow.Nodes[:1:1]
	for hop := 0; len(level) > 0; hop++ {
		if way == Out || hop == 0 {
			// Preloading a skill does not add to the depth, but the preloaded skill's calls do. Otherwise the skill's calls would crowd out
			// the agent's own calls.
			if skills := w.addPreloadedSkills(level); way == Out && hop+1 < options.Depth {
				level = slices.Concat(level, skills)
			}
		}
		if hop == options.Depth {
			return
		}
		pending := make([][]*model.Edge, len(level))
		for i, node := range level {
			pending[i] = w.undrawnLinks(node, way)
			w.recordHiddenMentions(node, way)
		}
		share := options.Breadth
		if hop > 0 {
			share = linksPerNodeInLevel(pending, share)
		}
		var next []Node
		for i, node := range level {
			next = append(next, w.drawLinks(node, pending[i], way, min(share, w.maxLinksForNode(node)), "")...)
		}
		level = next
	}
}

// addPreloadedSkills adds the skills that the given agents preload, as nodes inside the agents' boxes. It returns the skills whose calls
// can be followed.
func (w *flowBuilder) addPreloadedSkills(level []Node) (skills []Node) {
	for _, node := range level {
		preloads, _ := splitPreloads(w.undrawnLinks(node, Out))
		skills = append(skills, w.drawLinks(node, preloads, Out, w.maxLinksForNode(node), node.ID)...)
	}
	return skills
}

// maxLinksForNode is the most links that a node may show. The root gets twice as many.
func (w *flowBuilder) maxLinksForNode(node Node) int {
	if node.ID == w.flow.Root {
		return w.flow.Options.Breadth
	}
	return (w.flow.Options.Breadth + 1) / 2
}

// undrawnLinks lists a node's references that the flow has neither drawn nor counted yet.
func (w *flowBuilder) undrawnLinks(node Node, way Direction) []*model.Edge {
	links := w.graph.edgesToDraw(node.Item, way, w.flow.Options.Mentions)
	return slices.DeleteFunc(links, func(edge *model.Edge) bool { return w.drawn[edge] })
}

// linksPerNodeInLevel returns how many references each node at one depth may draw, so that the total at that depth is about twice breadth.
func linksPerNodeInLevel(pending [][]*model.Edge, breadth int) int {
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
func (w *flowBuilder) drawLinks(near Node, links []*model.Edge, way Direction, breadth int, inside string) (next []Node) {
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
		w.addNodeIfNew(far)
		// A target that is blocked or only mentioned does not run, so the target's own calls are not followed.
		runs := !isMissingOrBlocked(&arrow.Evidence) && arrow.Evidence.Type != model.Mention
		if runs {
			w.updateDistanceToCalledNode(far)
		}
		if runs && far.Type == ItemNode && far.Item != w.flow.Root && w.distance[far.ID] == far.Distance && !w.followed[far.ID] {
			w.followed[far.ID], next = true, append(next, far)
		}
	}
	for _, edge := range links[:shown] {
		connect(w.graph.nodeAtOtherEnd(edge, way), Arrow{Evidence: *edge, Order: w.graph.callPosition(edge), Choice: isConditionalCall(edge)})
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

// updateDistanceToCalledNode handles a node that was first reached by a mention and is now reached by a call. The node gets the call's
// distance from the root, so that the node's own calls are followed.
func (w *flowBuilder) updateDistanceToCalledNode(node Node) {
	if was := w.distance[node.ID]; node.Type != ItemNode || w.followed[node.ID] || was*node.Distance <= 0 || was == node.Distance {
		return
	}
	w.distance[node.ID] = node.Distance
	w.flow.Nodes[slices.IndexFunc(w.flow.Nodes, func(n Node) bool { return n.ID == node.ID })].Distance = node.Distance
}

func (w *flowBuilder) addNodeIfNew(node Node) {
	if _, exists := w.distance[node.ID]; !exists {
		w.distance[node.ID] = node.Distance
		w.flow.Nodes = append(w.flow.Nodes, node)
	}
}
