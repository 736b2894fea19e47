package flow

func (w *flowBuilder) countUndrawnNeighbours() {
	for i, node := range w.flow.Nodes {
		if node.Type != ItemNode || node.Distance == 0 && w.flow.Options.Direction == In {
			continue
		}
		way := Out
		if node.Distance < 0 {
			way = In
		}
		w.flow.Nodes[i].Beyond = len(w.undrawnLinks(node, way))
	}
}

// recordHiddenMentions records a node's references that are not drawn because Options.Mentions is off.
func (w *flowBuilder) recordHiddenMentions(node Node, way Direction) {
	if w.flow.Options.Mentions {
		return
	}
	for _, edge := range w.graph.edgesToDraw(node.Item, way, true) {
		if !edge.Type.Call() && !edge.Doubtful && w.hidden[edge] == "" {
			w.hidden[edge] = node.ID
		}
	}
}

func (w *flowBuilder) countHiddenMentions() {
	counts := map[string]int{}
	for _, id := range w.hidden {
		counts[id]++
	}
	for i, node := range w.flow.Nodes {
		w.flow.Nodes[i].Hidden = counts[node.ID]
	}
}
