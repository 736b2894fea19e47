package lint

import (
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/resolve"
	"github.com/skillatlas/skillatlas/index/vocab"
)

// prefixServerName changes a hook's matcher, or the tool lists in frontmatter.
func prefixServerName(x *fixer) error {
	bare, full := "mcp__"+resolve.ToolName(vocab.BareName(x.Subject)), "mcp__"+resolve.ToolName(x.Subject)
	return x.rewriteLines(x.Path, x.Line, max(x.Line, x.item(x.Item).BodyLine-1), func(lines string) string {
		return replaceName(strings.ReplaceAll(lines, bare+"__", full+"__"), bare, full)
	})
}

func prefixAgentNames(x *fixer) error {
	changed := false
	for _, edge := range x.edges {
		if edge.Type != model.Dispatch || strings.Contains(edge.Target, ":") || vocab.IsBuiltin(model.Agent, edge.Target) ||
			edge.From != x.Item && !x.standsForMore() {
			continue
		}
		agent := x.item(edge.To)
		if agent.Plugin != x.Subject || x.item(edge.From).Plugin != x.Subject {
			continue
		}
		for _, at := range edge.Occurrences() {
			changed = x.rewriteLines(at.Path, at.Line, at.Line, func(line string) string {
				return subagentType.ReplaceAllStringFunc(line, func(call string) string {
					if subagentType.FindStringSubmatch(call)[1] != edge.Target {
						return call
					}
					return strings.TrimSuffix(call, edge.Target) + agent.Name
				})
			}) == nil || changed
		}
	}
	return noFixUnless(changed)
}

// prefixCallTarget corrects a wrong prefix before a name that only one item has. A name that is merely alike is a guess.
func prefixCallTarget(x *fixer) error {
	var namesakes []string
	for _, item := range x.items {
		if item.Kind.Callable() && vocab.BareName(item.Name) == vocab.BareName(x.Subject) {
			namesakes = append(namesakes, item.Name)
		}
	}
	if len(namesakes) != 1 || !strings.Contains(x.Subject, ":") || !slices.ContainsFunc(x.edges, func(edge model.Edge) bool {
		return edge.From == x.Item && edge.Target == x.Subject && edge.Suggestion == namesakes[0]
	}) {
		return ErrNoFix
	}
	return x.rewrite(x.Path, func(text string) (string, error) { return replaceName(text, x.Subject, namesakes[0]), nil })
}
