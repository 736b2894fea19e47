package flow

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
)

// mostSteps is the number of calls in a long workflow. An item with many more is probably a list of options.
const mostSteps = 10

// orchestrationScore estimates how much work an item coordinates through its direct calls. The score is 0 for an item that mostly picks one
// of several targets, since a request then runs only one target.
func orchestrationScore(calls []*model.Edge) float64 {
	steps, choices, weight := 0, 0, 0.0
	for i, edge := range calls {
		switch {
		case edge.To == edge.From:
		case isConditionalCall(edge) || conditional.MatchString(edge.Sentence):
			choices++
		case i > 0 && edge.Line == calls[i-1].Line && edge.Path == calls[i-1].Path: // one step that names several
			weight += callWeightInScore(edge) / 4
		default:
			steps, weight = steps+1, weight+callWeightInScore(edge)
		}
	}
	if choices > steps {
		return 0
	}
	// An item with more than mostSteps calls is probably a list of options, so each further call lowers the score.
	fit := min(1, mostSteps/float64(max(len(calls), 1)))
	return weight * fit * fit
}

func callWeightInScore(edge *model.Edge) float64 {
	switch {
	case isMissingOrBlocked(edge):
		return 0.25
	case edge.Type == model.Preload: // A preload supplies knowledge, and is not a step.
		return 0.5
	case edge.Type != model.Invoke && edge.State != model.Builtin: // It dispatches a custom agent.
		return 1.5
	case strings.HasPrefix(edge.Sentence, "- ") || strings.HasPrefix(edge.Sentence, "* "): // It is an entry of an unordered list.
		return 0.5
	}
	return 1
}

// conditional matches a line that makes a call conditional, such as "- If it fails, use x", or "Use x for:" above a list of cases.
var conditional = regexp.MustCompile(`^[-*+] \**(?:If|When|For)\b|^\D.* \**(?:if|when|for)\**:\**$`)

// listedCase matches a list entry that maps a situation to a target, such as "- a failing test → debugger".
var listedCase = regexp.MustCompile("^(?:[-*+] )?[^\\d`/→][^`/→]*(?:→|->|=>)[^→>]*$")

// isConditionalCall reports whether a call is in a table or list of alternatives, as opposed to a list of numbered steps.
func isConditionalCall(edge *model.Edge) bool {
	if edge.Type != model.Dispatch && edge.Type != model.Invoke {
		return false
	}
	if strings.Contains(edge.Why, "routing") {
		return true
	}
	row, inTable := strings.CutPrefix(edge.Sentence, "|")
	return (inTable || listedCase.MatchString(row)) && !numberedStep.MatchString(row)
}

var numberedStep = regexp.MustCompile(`(?i)^[-*+# ]*(?:(?:step|phase|stage) *)?\d`)

var (
	kindFolders   = []string{"skills", "commands", "agents"}
	sampleFolders = []string{"eval", "example", "sample", "archive", "archived", "deprecated"}
)

// isInExampleFolder reports whether an item lies in a folder of examples or retired files. Folders below skills, commands or agents are
// part of a name and do not count, so commands/eval/ is not a sample.
func isInExampleFolder(item *model.Item) bool {
	if item.Aside != "" {
		return true
	}
	folders := strings.Split(strings.ToLower(path.Dir(item.Path)), "/")
	end := len(folders) - 1
	for i, folder := range folders {
		if slices.Contains(kindFolders, folder) {
			end = i
		}
	}
	return slices.ContainsFunc(folders[:end], func(folder string) bool {
		return slices.Contains(sampleFolders, strings.TrimSuffix(strings.Trim(folder, "_."), "s"))
	})
}
