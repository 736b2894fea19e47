package diagram

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/flow"
)

// The longest name and the longest sentence that are shown, in characters.
const (
	nameLimit     = 160
	sentenceLimit = 300
)

var verbs = map[model.EdgeType]string{
	model.Dispatch: "dispatches", model.Invoke: "invokes", model.Preload: "preloads", model.Fork: "forks into",
	model.Mention: "mentions", model.Permit: "permits", model.Hooks: "hook", model.Uses: "uses", model.Import: "imports",
}

const mayCallVerb = "may call"

func isPossibleCall(edge *flow.Arrow) bool {
	return edge.Evidence.Doubtful && !edge.Evidence.Type.Call()
}

// OnlyPossibleCalls reports whether every arrow of a flow says "may call".
func OnlyPossibleCalls(graph flow.Flow) bool {
	return !slices.ContainsFunc(graph.Edges, func(edge flow.Arrow) bool { return !isPossibleCall(&edge) })
}

func edgeVerb(edge *flow.Arrow) string {
	if isPossibleCall(edge) {
		return mayCallVerb
	}
	return cmp.Or(verbs[edge.Evidence.Type], string(edge.Evidence.Type))
}

func nodeName(node *flow.Node) string {
	name := oneLine(node.Name, nameLimit)
	if node.Type == flow.ItemNode && node.Kind == model.Command {
		return "/" + name
	}
	return name
}

// nodeNote says what a node is, in a few words.
func nodeNote(node *flow.Node) string {
	kind := display.Kind(node.Kind)
	switch node.Type {
	case flow.MoreNode:
		return ""
	case flow.MissingNode, flow.BuiltinNode, flow.ExternalNode:
		return strings.TrimSpace(strings.Replace(string(node.Type), "builtin", "built-in", 1) + " " + kind)
	case flow.GroupNode:
		counts := make([]string, len(node.Kinds))
		for i, count := range node.Kinds {
			counts[i] = display.Counted(count.Count, display.Kind(count.Kind))
		}
		return strings.Join(counts, ", ")
	default:
	}
	switch {
	case !node.Status.Usable() || node.Status == model.Degraded:
		return kind + " · " + string(node.Status)
	case node.Separate:
		return kind + " · own context"
	case node.Manual:
		return kind + " · manual"
	}
	return cmp.Or(kind, "file")
}

func nodeTooltip(node *flow.Node) string {
	switch node.Type {
	case flow.MoreNode:
		return node.Name + ": show them"
	case flow.GroupNode:
		action := "Open "
		if node.Open {
			action = "Close "
		}
		return action + strings.TrimSpace(node.Detail+" "+nodeName(node)) + ": " + nodeNote(node)
	default:
		return strings.TrimSpace(fmt.Sprintf("%s (%s)\n%s", nodeName(node), nodeNote(node), oneLine(node.Detail, nameLimit)))
	}
}

// edgeLabel returns the text that is written on an arrow, beside its order number.
func (v *view) edgeLabel(edge *flow.Arrow) string {
	switch {
	case v.touchesSummaryNode(edge):
		return ""
	case edge.Count > 1:
		return display.Counted(edge.Count, "call")
	case edge.Evidence.State == model.Blocked:
		return edgeVerb(edge) + " · blocked"
	case edge.Cycle:
		return edgeVerb(edge) + " · cycle"
	case edge.Choice:
		return edgeVerb(edge) + " · one case"
	case edge.Evidence.Type.Call() && edge.Evidence.Repeats != nil:
		return fmt.Sprintf("%s ×%d", edgeVerb(edge), len(edge.Evidence.Occurrences()))
	}
	return edgeVerb(edge)
}

func (v *view) edgeTooltip(edge *flow.Arrow) string {
	from, to, evidence := nodeName(v.nodes[edge.From]), nodeName(v.nodes[edge.To]), &edge.Evidence
	if v.touchesSummaryNode(edge) {
		return ""
	}
	head := fmt.Sprintf("%s %s %s (%s)", from, edgeVerb(edge), to, edgeBasis(evidence)+inferenceReasonSuffix(evidence))
	if edge.Count > 1 {
		head = fmt.Sprintf("%s from %s to %s. The first:", display.Counted(edge.Count, "call"), from, to)
	}
	return strings.TrimSpace(strings.Join([]string{
		head, place(evidence), oneLine(evidence.Sentence, sentenceLimit), edgeRemark(evidence),
	}, "\n"))
}

func edgeBasis(edge *model.Edge) string {
	if edge.Declared {
		return "declared"
	}
	return "inferred"
}

// inferenceReasonSuffix returns the explanation of why a reference was inferred from prose, for appending to the text from edgeBasis. The
// result is "" if there is no explanation.
func inferenceReasonSuffix(edge *model.Edge) string {
	if edge.Why == "" {
		return ""
	}
	return ": " + oneLine(edge.Why, nameLimit)
}

func place(edge *model.Edge) string {
	return fmt.Sprintf("%s:%d", oneLine(edge.Path, sentenceLimit), edge.Line)
}

// nearPlace returns the file and line of an edge, or only the line if the edge is in the given file.
func nearPlace(edge *model.Edge, file string) string {
	if edge.Path == file {
		return fmt.Sprintf("line %d", edge.Line)
	}
	return place(edge)
}

// edgeRemark is edgeProblem, and also says which source to add for an external target.
func edgeRemark(edge *model.Edge) string {
	if edge.State == model.External {
		return oneLine(edge.Reason, sentenceLimit)
	}
	return edgeProblem(edge)
}

// edgeProblem explains why an edge's target is missing or blocked. It returns "" for any other edge.
func edgeProblem(edge *model.Edge) string {
	switch {
	case edge.State == model.Blocked:
		return strings.TrimSuffix("Blocked: "+oneLine(edge.Reason, sentenceLimit), ": ")
	case edge.State != model.Missing:
		return ""
	case edge.Suggestion != "":
		return "Nothing has this name. Did you mean " + oneLine(edge.Suggestion, nameLimit) + "?"
	}
	return "Nothing has this name."
}
