package pages

import (
	"slices"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/internal/flow"
)

// These limits keep the diagram on an item's page small, so that it does not push the item's text out of view.
const (
	previewBreadth = 3
	previewArrows  = 6
)

// flowPreview is the whole flow that an item takes part in, if there is just one
// and it is small. Otherwise it is the item's nearest calls and callers.
func flowPreview(s *index.Snapshot, id string) (flow.Flow, error) {
	nearest, err := flow.Around(s, id, flow.Options{Depth: 1, Breadth: previewBreadth, Direction: flow.Both})
	if err != nil || len(nearest.Edges) == 0 {
		return nearest, err
	}
	callers, err := flow.Around(s, id, flow.Options{Direction: flow.In})
	if err != nil {
		return nearest, err
	}
	head, distance := id, 0
	for _, node := range callers.Nodes {
		switch node.Distance {
		case 0:
		case distance - 1:
			head, distance = node.Item, node.Distance
		default: // The item has more than one chain of callers.
			return nearest, nil
		}
	}
	whole, err := flow.Around(s, head, flow.Options{Direction: flow.Out})
	shown := slices.ContainsFunc(whole.Nodes, func(node flow.Node) bool { return node.Item == id && node.Beyond == 0 })
	if err != nil || !shown || len(whole.Edges) > previewArrows {
		return nearest, err
	}
	whole.Focus = id
	return whole, nil
}
