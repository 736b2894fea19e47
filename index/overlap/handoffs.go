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

// calls holds, by caller, the edges that are calls or may be.
type calls struct {
	Inventory
	from map[string][]*model.Edge
}

func callsAmong(inventory Inventory, edges []model.Edge) calls {
	c := calls{inventory, map[string][]*model.Edge{}}
	for i := range edges {
		if edge := &edges[i]; edge.State == model.Resolved && (edge.Type.Call() || edge.Doubtful) {
			c.from[edge.From] = append(c.from[edge.From], edge)
		}
	}
	return c
}

// calleesBeside counts the different items that one surely calls, apart from core.
func (c calls) calleesBeside(front, core *model.Item) int {
	families := []string{c.FamilyOrSelf(core.ID)}
	for _, edge := range c.from[front.ID] {
		if family := c.FamilyOrSelf(edge.To); edge.Type.Call() && !slices.Contains(families, family) {
			families = append(families, family)
		}
	}
	return len(families) - 1
}

var numberedStep = regexp.MustCompile(`^\d+[.)]`)

// leads reports whether a call comes before all others of its file, and is not merely step 1 of a list.
func (c calls) leads(call *model.Edge) bool {
	earlier := func(other *model.Edge) bool {
		return other.Type.Call() && other.Path == call.Path && other.Line < call.Line
	}
	return !call.Doubtful && !numberedStep.MatchString(call.Sentence) && !slices.ContainsFunc(c.from[call.From], earlier)
}

// callTo finds where front's own file calls core or a copy of it, a sure call first.
func (c calls) callTo(front, core *model.Item) (found *model.Edge) {
	for _, edge := range c.from[front.ID] {
		if edge.Path == front.Path && c.FamilyOrSelf(edge.To) == c.FamilyOrSelf(core.ID) && (found == nil || found.Doubtful) {
			found = edge
		}
	}
	return found
}

// callByCopy finds the call in a copy of front from the same repository, if front
// still names core. A translation may word the call in a way that is not recognized.
func (c calls) callByCopy(front, core *model.Item) *model.Edge {
	family := c.FamilyOf(front.ID)
	if family == nil || indexWord(front.Body, baseName(core)) < 0 {
		return nil
	}
	for _, id := range family.Members {
		if other := c.Item(id); other.Repo == front.Repo {
			if edge := c.callTo(other, core); edge != nil {
				return edge
			}
		}
	}
	return nil
}

// intendedCall finds a handoff that starts nothing in Claude Code, and so is no
// call, yet shows that the author made the two as one.
func intendedCall(front, core *model.Item) *model.Edge {
	at := func(line int, sentence string) *model.Edge {
		return &model.Edge{
			From: front.ID, To: core.ID, Target: core.Name, Type: model.Mention, State: model.Resolved,
			Path: front.Path, Line: line, Sentence: sentence,
		}
	}
	switch {
	case front.Repo != core.Repo:
	case core.Kind == model.Agent && (front.Fields.Agent == core.Name || front.Fields.Agent == ownName(core)):
		return at(front.KeyLine("agent"), "agent: "+front.Fields.Agent)
	case core.Kind == model.Skill && front.Kind != model.Skill:
		// The front opens with a shell line that prints the skill's file.
		file, opening := "/"+path.Base(path.Dir(core.Path))+"/SKILL.md", front.Body[:min(len(front.Body), thinBytes)]
		if !strings.Contains(opening, file) {
			break
		}
		for line := range text.Lines(opening, front.BodyLine) {
			if shell := strings.TrimSpace(line.Text); strings.HasPrefix(shell, "cat ") && strings.Contains(shell, file) {
				return at(line.Number, shell)
			}
		}
	}
	return nil
}
