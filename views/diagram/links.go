package diagram

import (
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/flow"
)

// Links gives the addresses that a drawing links to. A nil function, or an
// empty address, leaves that part unlinked.
type Links struct {
	// Item returns the URL of an item's page.
	Item func(id string) string
	// Evidence returns the URL of the source line that contains a reference.
	Evidence func(edge model.Edge) string
	// Flow returns the URL of an item's flow diagram. The labels for undrawn neighbours, such as "and 37 more" and "+3", link to this URL.
	Flow func(id string, options flow.Options) string
	// Map is the address of the current map with exactly these groups open.
	Map func(open []string) string
}

func (v *view) nodeLink(node *flow.Node) string {
	switch node.Type {
	case flow.MoreNode:
		return v.showMoreNodesURL(node)
	case flow.GroupNode:
		return v.toggleGroupURL(node)
	default:
		return v.itemLink(node.Item)
	}
}

func (v *view) itemLink(id string) string {
	if id == "" || v.links.Item == nil {
		return ""
	}
	return v.links.Item(id)
}

func (v *view) edgeLink(edge *flow.Arrow) string {
	if v.links.Evidence == nil || v.touchesSummaryNode(edge) {
		return ""
	}
	return v.links.Evidence(edge.Evidence)
}

// touchesSummaryNode reports whether an edge starts or ends at a summary node, such as "and 37 more".
func (v *view) touchesSummaryNode(edge *flow.Arrow) bool {
	return v.nodes[edge.From].Type == flow.MoreNode || v.nodes[edge.To].Type == flow.MoreNode
}

// focusLink returns the URL of the diagram that has the given node as its root and continues in the direction away from the current root.
func (v *view) focusLink(node *flow.Node, breadth int) string {
	if node.Item == "" || v.links.Flow == nil {
		return ""
	}
	options := flow.Options{Depth: v.Options.Depth, Direction: flow.Out, Mentions: v.Options.Mentions, Breadth: breadth}
	switch {
	case node.Item == v.Root:
		options.Direction = v.Options.Direction
	case node.Distance < 0:
		options.Direction = flow.In
	}
	return v.links.Flow(node.Item, options)
}

// showMoreNodesURL returns the address of a flow that is broad enough to draw the nodes behind "and 37 more". If the flow is already as
// broad as allowed, it returns the item's page, which lists them all.
func (v *view) showMoreNodesURL(node *flow.Node) string {
	if node.Item == v.Root && v.Options.Breadth >= flow.MaxBreadth {
		return v.itemLink(node.Item)
	}
	return v.focusLink(node, min(v.Options.Breadth+node.Count, flow.MaxBreadth))
}

func (v *view) toggleGroupURL(group *flow.Node) string {
	if v.links.Map == nil {
		return ""
	}
	var open []string
	// If the map has no room to expand one more group, the link collapses the other groups.
	if !group.Open && len(v.Nodes)+group.Count > flow.MaxMapNodes {
		for ; group != nil; group = v.nodes[group.Inside] {
			open = append(open, group.ID)
		}
		return v.links.Map(open)
	}
	var collect func(inside string)
	collect = func(inside string) {
		for _, node := range v.inside[inside] {
			if node.Open != (node == group) {
				open = append(open, node.ID)
				collect(node.ID)
			}
		}
	}
	collect("")
	return v.links.Map(open)
}
