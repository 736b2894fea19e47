package diagram

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/flow"
)

// MermaidGraph is Graph as a Mermaid flowchart.
func MermaidGraph(flow flow.Flow) string {
	m := newMermaidWriter(flow, "flowchart LR")
	m.writeNodesInside("", 1)
	for i := range flow.Edges {
		edge := &flow.Edges[i]
		if m.ids[edge.From] == "" || m.ids[edge.To] == "" {
			continue
		}
		label := ""
		if text := m.arrowLabel(edge); text != "" {
			label = `|"` + text + `"|`
		}
		m.writeLine(1, "%s %s%s %s", m.ids[edge.From], m.arrowSyntax(edge), label, m.ids[edge.To])
	}
	if note := m.hiddenNote(); note.text != "" {
		m.writeLine(1, `hidden>"%s"]`, note.text)
	}
	m.writeLine(1, "classDef command stroke:#1a7f4b")
	m.writeLine(1, "classDef agent stroke:#cf3f3f")
	m.writeLine(1, "classDef skill stroke:#2f6fde")
	m.writeLine(1, "classDef missing stroke:#c62f3e,stroke-dasharray:4 3")
	return m.text.String()
}

// MermaidSequence is Sequence as a Mermaid sequence diagram.
func MermaidSequence(flow flow.Flow) string {
	m := newMermaidWriter(flow, "sequenceDiagram")
	m.writeLine(1, "actor user as User")
	if m.root != nil {
		first := m.buildCallTree()
		lanes := map[string]string{}
		for _, node := range first.participants() {
			lanes[itemKeyOfNode(node)] = m.ids[node.ID]
			m.writeLine(1, "participant %s as %s", m.ids[node.ID], mermaidNodeLabel(node))
		}
		m.writeSequenceMessages(first, "user", lanes, 1)
		if note := m.hiddenNote(); note.text != "" {
			m.writeLine(1, "Note over %s: %s", m.ids[m.Root], note.text)
		}
	}
	return m.text.String()
}

type mermaidWriter struct {
	*view
	text strings.Builder
	// ids maps each node id to a generated id, because node ids may contain characters that are not safe in Mermaid's syntax.
	ids map[string]string
}

func newMermaidWriter(flow flow.Flow, header string) *mermaidWriter {
	m := &mermaidWriter{view: newView(flow, Links{}), ids: map[string]string{}}
	for i, node := range flow.Nodes {
		m.ids[node.ID] = fmt.Sprintf("n%d", i)
	}
	m.writeLine(0, "%s", header)
	return m
}

func (m *mermaidWriter) writeLine(depth int, format string, args ...any) {
	m.text.WriteString(strings.Repeat("  ", depth) + fmt.Sprintf(format, args...) + "\n")
}

func (m *mermaidWriter) writeNodesInside(inside string, depth int) {
	for _, node := range m.inside[inside] {
		id := m.ids[node.ID]
		switch {
		case node.Open:
			m.writeLine(depth, `subgraph %s["%s"]`, id, escapeMermaidText(nodeName(node)))
		case len(m.inside[node.ID]) > 0:
			m.writeLine(depth, `subgraph %s_context["own context"]`, id)
			m.writeNode(node, depth+1)
		default:
			m.writeNode(node, depth)
			continue
		}
		m.writeNodesInside(node.ID, depth+1)
		m.writeLine(depth, "end")
	}
}

func (m *mermaidWriter) writeNode(node *flow.Node, depth int) {
	class := ""
	switch {
	case node.Type == flow.MissingNode:
		class = ":::missing"
	case node.Kind.Callable():
		class = ":::" + string(node.Kind)
	}
	m.writeLine(depth, `%s("%s")%s`, m.ids[node.ID], mermaidNodeLabel(node), class)
}

func (m *mermaidWriter) arrowSyntax(edge *flow.Arrow) string {
	switch t := edge.Evidence.Type; {
	case m.touchesSummaryNode(edge):
		return "-.-"
	case edge.Count > 1:
		return "-->"
	case edgeProblem(&edge.Evidence) != "":
		return "--x"
	case t == model.Dispatch || t == model.Fork:
		return "==>"
	case t == model.Invoke:
		return "-->"
	case t == model.Preload:
		return "---"
	}
	return "-.->"
}

func (m *mermaidWriter) arrowLabel(edge *flow.Arrow) string {
	if edge.Order > 0 {
		return fmt.Sprintf("%d · %s", edge.Order, escapeMermaidText(m.edgeLabel(edge)))
	}
	return escapeMermaidText(m.edgeLabel(edge))
}

// The background colours are translucent, so that they work on both light and dark pages.
var phaseColours = map[phase]string{separate: "rgba(207, 63, 63, 0.1)", inline: "rgba(47, 111, 222, 0.1)"}

func (m *mermaidWriter) writeSequenceMessages(c *sequenceCall, from string, lanes map[string]string, depth int) {
	to, inner := lanes[itemKeyOfNode(c.node)], depth
	if c.phase != "" {
		m.writeLine(depth, "rect %s", phaseColours[c.phase])
		inner++
	}
	switch {
	case c.edge == nil:
		m.writeLine(inner, "%s->>%s: %s", from, to, userRequestLabel(c.node))
	case m.touchesSummaryNode(c.edge):
		m.writeLine(inner, "%s->>%s: %s", from, to, display.Counted(c.edge.Count, "call"))
	case edgeProblem(&c.edge.Evidence) != "":
		m.writeLine(inner, "%s-x%s: %s", from, to, m.arrowLabel(c.edge)+c.arrowLabelSuffix())
	case isPossibleCall(c.edge):
		m.writeLine(inner, "%s--)%s: %s", from, to, m.arrowLabel(c.edge))
	default:
		m.writeLine(inner, "%s->>%s: %s", from, to, m.arrowLabel(c.edge)+c.arrowLabelSuffix())
	}
	for _, step := range c.steps {
		m.writeSequenceMessages(step, to, lanes, inner)
	}
	if reply := c.returnArrowLabel(); reply != "" {
		m.writeLine(inner, "%s-->>%s: %s", to, from, reply)
	}
	if c.phase != "" {
		m.writeLine(depth, "end")
	}
}

func mermaidNodeLabel(node *flow.Node) string {
	return strings.TrimSuffix(escapeMermaidText(nodeName(node))+"<br/>"+escapeMermaidText(nodeNote(node)), "<br/>")
}

// escapeMermaidText replaces every character except letters, digits and harmless punctuation with an entity code, so that Mermaid never
// reads a name as syntax, Markdown or HTML.
func escapeMermaidText(text string) string {
	var b strings.Builder
	for _, r := range text {
		if unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) || strings.ContainsRune(" -/,·…×", r) {
			b.WriteRune(r)
		} else {
			fmt.Fprintf(&b, "#%d;", r)
		}
	}
	return b.String()
}
