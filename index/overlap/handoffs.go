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

// callsByCaller holds the edges that are certain or possible calls, or that use a skill's files, by the id of the caller.
type callsByCaller struct {
	Inventory
	from map[string][]*model.Edge
}

func indexCallsByCaller(inventory Inventory, edges []model.Edge) callsByCaller {
	c := callsByCaller{inventory, map[string][]*model.Edge{}}
	for i := range edges {
		if edge := &edges[i]; edge.State == model.Resolved && (mayCall(edge) || edge.Type == model.Uses && !edge.Declared) {
			c.from[edge.From] = append(c.from[edge.From], edge)
		}
	}
	return c
}

func mayCall(edge *model.Edge) bool { return edge.Type.Call() || edge.Doubtful }

// countOtherCallees counts the distinct items, apart from target, to which wrapper has an edge that passes a test.
func (c callsByCaller) countOtherCallees(wrapper, target *model.Item, counts func(*model.Edge) bool) int {
	families := []string{c.FamilyOrSelf(target.ID)}
	for _, edge := range c.from[wrapper.ID] {
		if family := c.FamilyOrSelf(edge.To); counts(edge) && !slices.Contains(families, family) {
			families = append(families, family)
		}
	}
	return len(families) - 1
}

func isCertain(edge *model.Edge) bool { return edge.Type.Call() }

var stepHeading = regexp.MustCompile(`(?i)^#+ \W*(?:(?:step|phase|stage) )?\d`)

// isNumberedStep reports whether a line starts like "1." or "2)".
func isNumberedStep(line string) bool {
	rest := strings.TrimLeft(line, "0123456789")
	return len(rest) < len(line) && (strings.HasPrefix(rest, ".") || strings.HasPrefix(rest, ")"))
}

// findEnclosingStep returns the line that opens the numbered step in which an item makes a call, or 0.
func findEnclosingStep(item *model.Item, call *model.Edge) (step int) {
	if call.Path != item.Path {
		return 0
	}
	depth := 0
	for line := range text.Lines(item.Body, item.BodyLine) {
		if line.Number > call.Line {
			break
		}
		hashes := len(line.Text) - len(strings.TrimLeft(line.Text, "#"))
		switch {
		case line.Block != text.Prose:
		case hashes > 0 && stepHeading.MatchString(line.Text):
			step, depth = line.Number, hashes
		case depth == 0 && isNumberedStep(line.Text):
			step = line.Number
		case hashes > 0 && (depth == 0 || hashes <= depth):
			step, depth = 0, 0
		}
	}
	return step
}

// isOneStep reports whether a call is one step of an orchestration, whose other steps go to other items.
func (c callsByCaller) isOneStep(wrapper, target *model.Item, call *model.Edge) bool {
	own := findEnclosingStep(wrapper, call)
	return own != 0 && c.countOtherCallees(wrapper, target, func(other *model.Edge) bool {
		step := findEnclosingStep(wrapper, other)
		return step != 0 && step != own
	}) >= orchestratedFrom
}

// isMainCall reports whether a call comes before all others in its file, and is not just a numbered step.
func (c callsByCaller) isMainCall(wrapper *model.Item, call *model.Edge) bool {
	earlier := func(other *model.Edge) bool {
		return mayCall(other) && other.Path == call.Path && other.Line < call.Line
	}
	return findEnclosingStep(wrapper, call) == 0 && !slices.ContainsFunc(c.from[call.From], earlier)
}

// findCallTo finds the edge by which wrapper's own file calls target or a copy of it. It prefers a certain call to a possible one.
// A command or an agent also hands over its work by running a skill's files.
func (c callsByCaller) findCallTo(wrapper, target *model.Item) (found *model.Edge) {
	for _, edge := range c.from[wrapper.ID] {
		if edge.Path == wrapper.Path && c.FamilyOrSelf(edge.To) == c.FamilyOrSelf(target.ID) &&
			(mayCall(edge) || wrapper.Kind != model.Skill) && (found == nil || !isCertain(found) && isCertain(edge)) {
			found = edge
		}
	}
	return found
}

// workTogether reports whether one item of a pair calls the other for a part of its work. Where the two claim the same job, only an
// orchestration and one of its steps do.
func (c callsByCaller) workTogether(o model.Overlap) bool {
	delegates := func(from, to *model.Item) bool {
		edge := c.findCallTo(from, to)
		return edge != nil && (o.Level == model.Near && isCertain(edge) || c.isOneStep(from, to, edge))
	}
	return delegates(c.Item(o.A), c.Item(o.B)) || delegates(c.Item(o.B), c.Item(o.A))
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
		// Look near the start of the wrapper for a shell command that prints the skill's file, or for "the SKILL.md" without a folder.
		file, opening := "/"+path.Base(path.Dir(target.Path))+"/SKILL.md", wrapper.Body[:min(len(wrapper.Body), thinBytes)]
		if !strings.Contains(opening, "SKILL.md") {
			break
		}
		for line := range text.Lines(opening, wrapper.BodyLine) {
			said := strings.TrimSpace(line.Text)
			if strings.HasPrefix(said, "cat ") && strings.Contains(said, file) || followsSkill.MatchString(said) && liesBeside(wrapper, target) {
				return at(line.Number, said)
			}
		}
	}
	return nil
}

var followsSkill = regexp.MustCompile(`(?i)\b(?:read|follow|load|execute|run|use|apply)\b.*(?:[^/\w]|[.}]/)SKILL\.md`)

// liesBeside reports whether a skill is shipped with an item: in the same plugin, or in a folder that holds the item.
func liesBeside(item, skill *model.Item) bool {
	folder := path.Dir(skill.Path)
	return item.Plugin != "" && item.Plugin == skill.Plugin || folder == "." || strings.HasPrefix(item.Path, folder+"/")
}
