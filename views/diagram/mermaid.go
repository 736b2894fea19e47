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
	m := newMermaid(flow, "flowchart LR")
	m.boxes("", 1)
	for i := range flow.Edges {
		edge := &flow.Edges[i]
		if m.ids[edge.From] == "" || m.ids[edge.To] == "" {
			continue
		}
		label := ""
		if text := m.label(edge); text != "" {
			label = `|"` + text + `"|`
		}
		m.line(1, "%s %s%s %s", m.ids[edge.From], m.stroke(edge), label, m.ids[edge.To])
	}
	if note := m.hiddenNote(); note.text != "" {
		m.line(1, `hidden>"%s"]`, note.text)
	}
	m.line(1, "classDef command stroke:#1a7f4b")
	m.line(1, "classDef agent stroke:#cf3f3f")
	m.line(1, "classDef skill stroke:#2f6fde")
	m.line(1, "classDef missing stroke:#c62f3e,stroke-dasharray:4 3")
	return m.text.String()
}

// MermaidSequence is Sequence as a Mermaid sequence diagram.
func MermaidSequence(flow flow.Flow) string {
	m := newMermaid(flow, "sequenceDiagram")
	m.line(1, "actor user as User")
	if m.root != nil {
		first := m.calls()
		lanes := map[string]string{}
		for _, node := range first.participants() {
			lanes[identity(node)] = m.ids[node.ID]
			m.line(1, "participant %s as %s", m.ids[node.ID], caption(node))
		}
		m.messages(first, "user", lanes, 1)
		if note := m.hiddenNote(); note.text != "" {
			m.line(1, "Note over %s: %s", m.ids[m.Root], note.text)
		}
	}
	return m.text.String()
}

type mermaid struct {
	*view
	text strings.Builder
	// ids stand in for node ids, which are not safe in Mermaid's syntax.
	ids map[string]string
}

func newMermaid(flow flow.Flow, header string) *mermaid {
	m := &mermaid{view: newView(flow, Links{}), ids: map[string]string{}}
	for i, node := range flow.Nodes {
		m.ids[node.ID] = fmt.Sprintf("n%d", i)
	}
	m.line(0, "%s", header)
	return m
}

func (m *mermaid) line(depth int, format string, args ...any) {
	m.text.WriteString(strings.Repeat("  ", depth) + fmt.Sprintf(format, args...) + "\n")
}

func (m *mermaid) boxes(inside string, depth int) {
	for _, node := range m.inside[inside] {
		id := m.ids[node.ID]
		switch {
		case node.Open:
			m.line(depth, `subgraph %s["%s"]`, id, escape(nodeName(node)))
		case len(m.inside[node.ID]) > 0:
			m.line(depth, `subgraph %s_context["own context"]`, id)
			m.box(node, depth+1)
		default:
			m.box(node, depth)
			continue
		}
		m.boxes(node.ID, depth+1)
		m.line(depth, "end")
	}
}

func (m *mermaid) box(node *flow.Node, depth int) {
	class := ""
	switch {
	case node.Type == flow.MissingNode:
		class = ":::missing"
	case node.Kind.Callable():
		class = ":::" + string(node.Kind)
	}
	m.line(depth, `%s("%s")%s`, m.ids[node.ID], caption(node), class)
}

func (m *mermaid) stroke(edge *flow.Arrow) string {
	switch t := edge.Evidence.Type; {
	case m.isSummary(edge):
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

func (m *mermaid) label(edge *flow.Arrow) string {
	if edge.Order > 0 {
		return fmt.Sprintf("%d · %s", edge.Order, escape(m.edgeLabel(edge)))
	}
	return escape(m.edgeLabel(edge))
}

// Translucent, to suit a light page and a dark one.
var phaseColours = map[phase]string{separate: "rgba(207, 63, 63, 0.1)", inline: "rgba(47, 111, 222, 0.1)"}

func (m *mermaid) messages(c *call, from string, lanes map[string]string, depth int) {
	to, inner := lanes[identity(c.node)], depth
	if c.phase != "" {
		m.line(depth, "rect %s", phaseColours[c.phase])
		inner++
	}
	switch {
	case c.edge == nil:
		m.line(inner, "%s->>%s: %s", from, to, request(c.node))
	case m.isSummary(c.edge):
		m.line(inner, "%s->>%s: %s", from, to, display.Counted(c.edge.Count, "call"))
	case edgeProblem(&c.edge.Evidence) != "":
		m.line(inner, "%s-x%s: %s", from, to, m.label(c.edge)+c.suffix())
	case mayCall(c.edge):
		m.line(inner, "%s--)%s: %s", from, to, m.label(c.edge))
	default:
		m.line(inner, "%s->>%s: %s", from, to, m.label(c.edge)+c.suffix())
	}
	for _, step := range c.steps {
		m.messages(step, to, lanes, inner)
	}
	if reply := c.reply(); reply != "" {
		m.line(inner, "%s-->>%s: %s", to, from, reply)
	}
	if c.phase != "" {
		m.line(depth, "end")
	}
}

func caption(node *flow.Node) string {
	return strings.TrimSuffix(escape(nodeName(node))+"<br/>"+escape(nodeNote(node)), "<br/>")
}

// escape writes all but letters, digits and harmless marks as entity codes, so
// that a name is neither syntax, Markdown nor HTML.
func escape(text string) string {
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
