package vocab

import (
	"strconv"

	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/model"
)

// Setting is a frontmatter key that changes how an item works, and that the comparison table (Table) has no row for.
type Setting struct {
	Key string
	// Value returns the value of this setting that takes effect for one item, or "" if the item does not set it.
	Value func(it *model.Item) string
}

// Settings lists the settings in the order in which they are compared.
var Settings = []Setting{
	{"effort", func(it *model.Item) string { return formatSortedAsCode(it.Fields.Effort) }},
	{"permissionMode", func(it *model.Item) string { return formatSortedAsCode(it.Fields.PermissionMode) }},
	{"maxTurns", func(it *model.Item) string { return formatNumberAsCode(it.Fields.MaxTurns) }},
	{"isolation", func(it *model.Item) string { return formatSortedAsCode(it.Fields.Isolation) }},
	{"background", func(it *model.Item) string {
		if it.Fields.Background == nil {
			return ""
		}
		return formatSortedAsCode(strconv.FormatBool(*it.Fields.Background))
	}},
	{"mcpServers", func(it *model.Item) string { return formatSortedAsCode(it.Fields.MCPServers...) }},
	{"paths", func(it *model.Item) string { return formatSortedAsCode(it.Fields.Paths...) }},
	{"argument-hint", func(it *model.Item) string { return formatSortedAsCode(it.Fields.ArgumentHint) }},
	{"arguments", func(it *model.Item) string { return formatAsCode(it.Fields.Arguments) }},
	{"shell", func(it *model.Item) string { return formatSortedAsCode(it.Fields.Shell) }},
	{"initialPrompt", func(it *model.Item) string { return it.Fields.InitialPrompt }},
	{"omitClaudeMd", func(it *model.Item) string {
		return display.Either(it.Fields.OmitClaudeMD, formatSortedAsCode("true"), "")
	}},
	{"autoCompactWindow", func(it *model.Item) string { return formatNumberAsCode(it.Fields.AutoCompactWindow) }},
	{"cacheTtl", func(it *model.Item) string { return formatSortedAsCode(it.Fields.CacheTTL) }},
}

func formatNumberAsCode(n int) string {
	return display.Either(n > 0, formatSortedAsCode(strconv.Itoa(n)), "")
}
