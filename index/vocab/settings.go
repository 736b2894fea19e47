package vocab

import (
	"slices"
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

// Effective returns the value that an item sets, or "" if it sets none or Claude Code ignores the one that it sets.
func (s Setting) Effective(it *model.Item) string {
	if field, _ := FieldOf(it.Kind, s.Key); field.NotInPlugins && it.Plugin != "" || s.needsMissingFork(it) {
		return ""
	}
	return s.Value(it)
}

// Default returns the value that applies to an item which does not set one, if that is a value that an item could also write.
func (s Setting) Default(it *model.Item) string {
	field, reads := FieldOf(it.Kind, s.Key)
	switch {
	case !reads || s.needsMissingFork(it):
		return ""
	case field.Type == "true or false":
		return formatSortedAsCode(strconv.FormatBool(field.Default == "true"))
	case field.Values.Has(field.Default):
		return formatSortedAsCode(field.Default)
	}
	return ""
}

func (s Setting) needsMissingFork(it *model.Item) bool {
	return s.Key == "background" && !runsInSeparateContext(it)
}

// Settings lists the settings in the order in which they are compared.
var Settings = []Setting{
	{"Other names", func(it *model.Item) string {
		isOwnName := func(alias string) bool { return BareName(alias) == BareName(it.Name) }
		return formatSortedAsCode(slices.DeleteFunc(slices.Clone(it.Placements[0].Aliases), isOwnName)...)
	}},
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
	{"omitClaudeMd", func(it *model.Item) string { return formatTrueAsCode(it.Fields.OmitClaudeMD) }},
	{"autoCompactWindow", func(it *model.Item) string { return formatNumberAsCode(it.Fields.AutoCompactWindow) }},
	{"cacheTtl", func(it *model.Item) string { return formatSortedAsCode(it.Fields.CacheTTL) }},
	{"color", func(it *model.Item) string { return formatSortedAsCode(it.Fields.Color) }},
	{"keep-coding-instructions", func(it *model.Item) string { return formatTrueAsCode(it.Fields.KeepCodingInstructions) }},
	{"force-for-plugin", func(it *model.Item) string { return formatTrueAsCode(it.Fields.ForceForPlugin) }},
}

// DescribeHook says when a hook runs and what it does, with all the options that change that.
func DescribeHook(hook *model.Item) string {
	h := hook.Handler
	text := formatSortedAsCode(hook.Name) + display.Either(h.If != "", " if "+formatSortedAsCode(h.If), "") + ": " +
		display.Either(h.Type != "command", h.Type+" ", "") + formatSortedAsCode(hook.Description)
	if h.Timeout > 0 {
		text += ", within " + strconv.FormatFloat(h.Timeout, 'f', -1, 64) + " s"
	}
	return text + display.Either(h.Shell == "powershell", ", in PowerShell", "") +
		display.Either(h.Async, ", in the background", "") + display.Either(h.Once, ", once", "")
}

func formatTrueAsCode(set bool) string { return display.Either(set, formatSortedAsCode("true"), "") }

func formatNumberAsCode(n int) string {
	return display.Either(n > 0, formatSortedAsCode(strconv.Itoa(n)), "")
}
