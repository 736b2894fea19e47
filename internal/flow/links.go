package flow

import (
	"slices"

	"github.com/skillatlas/skillatlas/index/model"
)

// links returns one edge for each neighbour of an item, the calls first. A
// neighbour that is both called and mentioned appears as called.
func (g *Graph) links(id string, way Direction, mentions bool) []*model.Edge {
	return g.linksBy(id, way, func(edge *model.Edge) tier {
		if !mentions && !edge.Type.Call() {
			return tierNone
		}
		return tierOf(edge)
	})
}

// drawable is like links, but always includes the mentions that may be calls. They come right after the calls.
func (g *Graph) drawable(id string, way Direction, mentions bool) []*model.Edge {
	return g.linksBy(id, way, func(edge *model.Edge) tier {
		switch {
		case edge.Type.Call():
		case edge.Doubtful:
			return tierDoubtful
		case !mentions:
			return tierNone
		}
		return tierOf(edge)
	})
}

func (g *Graph) linksBy(id string, way Direction, rank func(*model.Edge) tier) []*model.Edge {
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
			n := neighbour{farEnd(edge, way), broken(edge)}
			// A call that works does not hide one that fails, nor the reverse.
			if seen[n] || !edge.Type.Call() && seen[neighbour{n.key, !n.broken}] {
				continue
			}
			seen[n] = true
			links = append(links, edge)
		}
	}
	return links
}

// tier ranks edges by how much they say about two items, the most first.
type tier int

const (
	tierPreload tier = iota
	tierCall
	tierDoubtful
	tierReference
	tierMention
	tierNone
)

func tierOf(edge *model.Edge) tier {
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

// farEnd identifies what an edge reaches when it is followed one way, whether
// or not that is an item.
func farEnd(edge *model.Edge, way Direction) string {
	switch {
	case way == In:
		return edge.From
	case edge.To != "":
		return edge.To
	}
	return string(edge.State) + ":" + string(targetKind(edge.Type)) + ":" + edge.Target
}

// targetKind is the kind of thing that an edge of this type asks for.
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

// order is the number of a call among those of its caller, or 0.
func (g *Graph) order(edge *model.Edge) int {
	_, calls := splitPreloads(g.links(edge.From, Out, false))
	return slices.Index(calls, edge) + 1
}

// farNode describes what an edge reaches.
func (g *Graph) farNode(edge *model.Edge, way Direction) Node {
	key := farEnd(edge, way)
	if item := g.item(key); item != nil {
		return itemNode(item)
	}
	node := Node{ID: key, Type: ItemNode, Name: edge.Target, Kind: targetKind(edge.Type)}
	switch edge.State {
	case model.Builtin:
		node.Type, node.Separate = BuiltinNode, node.Kind == model.Agent
	case model.Missing:
		node.Type = MissingNode
	default: // a plain file, such as the target of an import
	}
	return node
}

func itemNode(item *model.Item) Node {
	return Node{
		ID: item.ID, Type: ItemNode, Item: item.ID,
		Name: item.Name, Kind: item.Kind, Status: item.Status, Path: item.Path, Detail: item.Description,
		Separate: item.Kind == model.Agent || item.Fields.Fork,
		Manual:   item.Fields.DisableModelInvocation,
	}
}
