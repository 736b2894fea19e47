package flow

import (
	"slices"

	"github.com/skillatlas/skillatlas/index/model"
)

// oneEdgePerNeighbour returns one edge for each neighbour of an item, the calls first. A
// neighbour that is both called and mentioned appears as called.
func (g *Graph) oneEdgePerNeighbour(id string, way Direction, mentions bool) []*model.Edge {
	return g.neighbourEdgesByPriority(id, way, func(edge *model.Edge) edgePriority {
		if !mentions && !edge.Type.Call() {
			return tierNone
		}
		return priorityOfEdge(edge)
	})
}

// edgesToDraw returns one edge for each neighbour of an item: first the calls, then the mentions that may be calls, and then, if mentions
// is true, the other references.
func (g *Graph) edgesToDraw(id string, way Direction, mentions bool) []*model.Edge {
	return g.neighbourEdgesByPriority(id, way, func(edge *model.Edge) edgePriority {
		switch {
		case edge.Type.Call():
		case edge.Doubtful:
			return tierDoubtful
		case !mentions:
			return tierNone
		}
		return priorityOfEdge(edge)
	})
}

func (g *Graph) neighbourEdgesByPriority(id string, way Direction, rank func(*model.Edge) edgePriority) []*model.Edge {
	type neighbour struct {
		key    string
		broken bool
	}
	var links []*model.Edge
	seen := map[neighbour]bool{}
	for tier := range tierNone {
		for _, edge := range g.edgesAt(id, way) {
			if rank(edge) != tier {
				continue
			}
			n := neighbour{otherEndKey(edge, way), isMissingOrBlocked(edge)}
			// If one call to a neighbour works and another call to the same neighbour fails, both calls are kept.
			if seen[n] || !edge.Type.Call() && seen[neighbour{n.key, !n.broken}] {
				continue
			}
			seen[n] = true
			links = append(links, edge)
		}
	}
	return links
}

// edgePriority ranks the types of reference between two items. A lower value is a stronger reference, such as a call as opposed to a
// mention.
type edgePriority int

const (
	tierPreload edgePriority = iota
	tierCall
	tierDoubtful
	tierReference
	tierMention
	tierNone
)

func priorityOfEdge(edge *model.Edge) edgePriority {
	switch {
	case edge.Type == model.Preload:
		return tierPreload
	case edge.Type.Call():
		return tierCall
	case edge.Type != model.Mention:
		return tierReference
	}
	return tierMention
}

// splitPreloads separates the preloads, which come first, from an item's other outgoing links.
func splitPreloads(links []*model.Edge) (preloads, rest []*model.Edge) {
	n := slices.IndexFunc(links, func(edge *model.Edge) bool { return edge.Type != model.Preload })
	if n < 0 {
		return links, nil
	}
	return links[:n], links[n:]
}

// otherEndKey returns a key for the other end of an edge that is followed in the given direction. The other end need not be an existing
// item.
func otherEndKey(edge *model.Edge, way Direction) string {
	switch {
	case way == In:
		return edge.From
	case edge.To != "":
		return edge.To
	}
	return string(edge.State) + ":" + string(targetKind(edge.Type)) + ":" + edge.Target
}

// targetKind returns the kind of item, such as skill or agent, that an edge of the given type points to.
func targetKind(t model.EdgeType) model.Kind {
	switch t {
	case model.Dispatch, model.Fork:
		return model.Agent
	case model.Invoke, model.Preload:
		return model.Skill
	default:
		return ""
	}
}

// callPosition returns a call's position among its caller's calls, starting at 1. It returns 0 for an edge that is not a numbered call.
func (g *Graph) callPosition(edge *model.Edge) int {
	_, calls := splitPreloads(g.oneEdgePerNeighbour(edge.From, Out, false))
	return slices.Index(calls, edge) + 1
}

// nodeAtOtherEnd returns the diagram node for the other end of an edge that is followed in the given direction.
func (g *Graph) nodeAtOtherEnd(edge *model.Edge, way Direction) Node {
	key := otherEndKey(edge, way)
	if item := g.itemByID(key); item != nil {
		return newItemNode(item)
	}
	node := Node{ID: key, Type: ItemNode, Name: edge.Target, Kind: targetKind(edge.Type)}
	switch edge.State {
	case model.Builtin:
		node.Type, node.Separate = BuiltinNode, node.Kind == model.Agent
	case model.Missing:
		node.Type = MissingNode
	case model.External:
		node.Type, node.Detail, node.Separate = ExternalNode, edge.Reason, node.Kind == model.Agent
	default: // a plain file, such as the target of an import
	}
	return node
}

func newItemNode(item *model.Item) Node {
	return Node{
		ID: item.ID, Type: ItemNode, Item: item.ID,
		Name: item.Name, Kind: item.Kind, Status: item.Status, Path: item.Path, Detail: item.Description,
		Separate: item.Kind == model.Agent || item.Fields.Fork,
		Manual:   item.Fields.DisableModelInvocation,
	}
}
