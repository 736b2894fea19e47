package vocab

import (
	"strconv"

	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/model"
)

// Setting is a frontmatter key that changes how an item works, and that no row of Table covers.
type Setting struct {
	Key string
	// Value is what takes effect for one item, or "" if it is not set.
	Value func(it *model.Item) string
}

// Settings lists the settings in the order in which they are compared.
var Settings = []Setting{
	{"effort", func(it *model.Item) string { return code(it.Fields.Effort) }},
	{"permissionMode", func(it *model.Item) string { return code(it.Fields.PermissionMode) }},
	{"maxTurns", func(it *model.Item) string { return codeNumber(it.Fields.MaxTurns) }},
	{"isolation", func(it *model.Item) string { return code(it.Fields.Isolation) }},
	{"background", func(it *model.Item) string {
		if it.Fields.Background == nil {
			return ""
		}
		return code(strconv.FormatBool(*it.Fields.Background))
	}},
	{"mcpServers", func(it *model.Item) string { return code(it.Fields.MCPServers...) }},
	{"paths", func(it *model.Item) string { return code(it.Fields.Paths...) }},
	{"argument-hint", func(it *model.Item) string { return code(it.Fields.ArgumentHint) }},
	{"arguments", func(it *model.Item) string { return codeInOrder(it.Fields.Arguments) }},
	{"shell", func(it *model.Item) string { return code(it.Fields.Shell) }},
	{"initialPrompt", func(it *model.Item) string { return it.Fields.InitialPrompt }},
	{"omitClaudeMd", func(it *model.Item) string { return display.Either(it.Fields.OmitClaudeMD, code("true"), "") }},
	{"autoCompactWindow", func(it *model.Item) string { return codeNumber(it.Fields.AutoCompactWindow) }},
	{"cacheTtl", func(it *model.Item) string { return code(it.Fields.CacheTTL) }},
}

func codeNumber(n int) string { return display.Either(n > 0, code(strconv.Itoa(n)), "") }
