package lint

import (
	"slices"

	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/model"
)

// anyReader lists the rules that hold for a file which Claude Code does not read.
var anyReader = []string{
	fault.Unreadable, fault.PastLimit, fault.NotUTF8, fault.DanglingLink, fault.LinkLeaves, fault.LiteralSecret,
	fault.StopsAssistant, fault.SkippedByAssistant, automaticInCodex,
}

// dropOtherAssistantFindings drops the findings about files that only other assistants read, where the rule is specific to
// Claude Code.
func dropOtherAssistantFindings(items []*model.Item, findings []model.Finding) []model.Finding {
	spared := map[string]bool{}
	for _, item := range items {
		if item.ForOthers() {
			spared[item.ID] = true
		}
	}
	return slices.DeleteFunc(findings, func(f model.Finding) bool { return spared[f.Item] && !slices.Contains(anyReader, f.Rule) })
}
