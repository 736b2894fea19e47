package flow

func (w *walk) countBeyond() {
	for i, node := range w.flow.Nodes {
		if node.Type != ItemNode || node.Distance == 0 && w.flow.Options.Direction == In {
			continue
		}
		way := Out
		if node.Distance < 0 {
			way = In
		}
		w.flow.Nodes[i].Beyond = len(w.pending(node, way))
	}
}

// noteHidden records the references of a node that only Options.Mentions draws.
func (w *walk) noteHidden(node Node, way Direction) {
	if w.flow.Options.Mentions {
		return
	}
	for _, edge := range w.graph.drawable(node.Item, way, true) {
		if !edge.Type.Call() && !edge.Doubtful && w.hidden[edge] == "" {
			w.hidden[edge] = node.ID
		}
	}
}

func (w *walk) countHidden() {
	counts := map[string]int{}
	for _, id := range w.hidden {
		counts[id]++
	}
	for i, node := range w.flow.Nodes {
		w.flow.Nodes[i].Hidden = counts[node.ID]
	}
}
