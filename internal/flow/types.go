package flow

import "github.com/skillatlas/skillatlas/index/model"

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

// Caller is an item that depends on another, directly or through others.
type Caller struct {
	// Item is the caller's id.
	Item string `json:"item"`
	// Distance is 1 for a direct caller.
	Distance int `json:"distance"`
	// Edge is the caller's own reference, the first on the way to the item.
	Edge model.Edge `json:"edge"`
}
