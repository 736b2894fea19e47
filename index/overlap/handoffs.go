package overlap

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/text"
)

// Inventory looks up items and their copies.
type Inventory interface {
	Item(id string) *model.Item
	FamilyOrSelf(id string) string
	FamilyOf(id string) *model.Family
}

// callsByCaller holds the edges that are certain or possible calls, by the id of the caller.
type callsByCaller struct {
	Inventory
	from map[string][]*model.Edge
}

func indexCallsByCaller(inventory Inventory, edges []model.Edge) callsByCaller {
	c := callsByCaller{inventory, map[string][]*model.Edge{}}
	for i := range edges {
		if edge := &edges[i]; edge.State == model.Resolved && (edge.Type.Call() || edge.Doubtful) {
			c.from[edge.From] = append(c.from[edge.From], edge)
		}
	}
	return c
}

// countOtherCallees counts the distinct items, apart from target, that wrapper certainly calls.
func (c callsByCaller) countOtherCallees(wrapper, target *model.Item) int {
	families := []string{c.FamilyOrSelf(target.ID)}
	for _, edge := range c.from[wrapper.ID] {
		if family := c.FamilyOrSelf(edge.To); edge.Type.Call() && !slices.Contains(families, family) {
			families = append(families, family)
		}
	}
	return len(families) - 1
}

var numberedStep = regexp.MustCompile(`^\d+[.)]`)

// isMainCall reports whether a call comes before all others in its file, and is not just a step of a numbered list.
func (c callsByCaller) isMainCall(call *model.Edge) bool {
	earlier := func(other *model.Edge) bool {
		return other.Type.Call() && other.Path == call.Path && other.Line < call.Line
	}
	return !call.Doubtful && !numberedStep.MatchString(call.Sentence) && !slices.ContainsFunc(c.from[call.From], earlier)
}

// findCallTo finds the edge by which wrapper's own file calls target or a copy of it. It prefers a certain call to a possible one.
func (c callsByCaller) findCallTo(wrapper, target *model.Item) (found *model.Edge) {
	for _, edge := range c.from[wrapper.ID] {
		if edge.Path == wrapper.Path && c.FamilyOrSelf(edge.To) == c.FamilyOrSelf(target.ID) && (found == nil || found.Doubtful) {
			found = edge
		}
	}
	return found
}

// findCallInCopyOfWrapper finds the call in a copy of wrapper from the same repository, provided that wrapper itself mentions
// target. This helps with translations, in which the wording of a call may not be recognized.
func (c callsByCaller) findCallInCopyOfWrapper(wrapper, target *model.Item) *model.Edge {
	family := c.FamilyOf(wrapper.ID)
	if family == nil || indexOfWholeWord(wrapper.Body, lowerCaseBareName(target)) < 0 {
		return nil
	}
	for _, id := range family.Members {
		if other := c.Item(id); other.Repo == wrapper.Repo {
			if edge := c.findCallTo(other, target); edge != nil {
				return edge
			}
		}
	}
	return nil
}

// findIntendedCall finds a line that was meant to hand the work to target, although Claude Code would not treat it as a call.
func findIntendedCall(wrapper, target *model.Item) *model.Edge {
	at := func(line int, sentence string) *model.Edge {
		return &model.Edge{
			From: wrapper.ID, To: target.ID, Target: target.Name, Type: model.Mention, State: model.Resolved,
			Path: wrapper.Path, Line: line, Sentence: sentence,
		}
	}
	switch {
	case wrapper.Repo != target.Repo:
	case target.Kind == model.Agent && (wrapper.Fields.Agent == target.Name || wrapper.Fields.Agent == nameWithoutPluginPrefix(target)):
		return at(wrapper.KeyLine("agent"), "agent: "+wrapper.Fields.Agent)
	case target.Kind == model.Skill && wrapper.Kind != model.Skill:
		// Look near the start of the wrapper for a shell command that prints the skill's file.
		file, opening := "/"+path.Base(path.Dir(target.Path))+"/SKILL.md", wrapper.Body[:min(len(wrapper.Body), thinBytes)]
		if !strings.Contains(opening, file) {
			break
		}
		for line := range text.Lines(opening, wrapper.BodyLine) {
			if shell := strings.TrimSpace(line.Text); strings.HasPrefix(shell, "cat ") && strings.Contains(shell, file) {
				return at(line.Number, shell)
			}
		}
	}
	return nil
}
