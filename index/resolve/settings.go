package resolve

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/parse"
)

// defaultBudgetFraction is the share of the context window for the skill listing.
const defaultBudgetFraction = 0.01

// settingsFiles are the settings files that apply in one project. A later file overrides an earlier file.
type settingsFiles []*parse.JSONFile

// effectiveValue returns the value that takes effect at a path of keys, and the file that sets it.
func (s settingsFiles) effectiveValue(keys ...string) (value, file string) {
	for _, settings := range slices.Backward(s) {
		node := settings.Root
		for _, key := range keys {
			node = node.Get(key)
		}
		if node.Is(parse.Scalar) {
			return node.Text(), settings.Path
		}
	}
	return "", ""
}

// findFileListing returns the name of the settings file in which the list under key has a matching entry, or "".
func (s settingsFiles) findFileListing(key string, matches func(entry string) bool) string {
	for _, settings := range s {
		if slices.ContainsFunc(settings.Root.Get(key).Texts(), matches) {
			return settings.Path
		}
	}
	return ""
}

func (s settingsFiles) effectiveNumber(fallback float64, keys ...string) float64 {
	text, _ := s.effectiveValue(keys...)
	if number, err := strconv.ParseFloat(text, 64); err == nil && number > 0 && number < 1e9 {
		return number
	}
	return fallback
}

// isPluginEnabled reports whether the settings enable a plugin. offIn names the settings file that disables the plugin, if any.
func (s settingsFiles) isPluginEnabled(plugin *extensionGroup) (on bool, offIn string) {
	for _, key := range plugin.Keys {
		switch value, file := s.effectiveValue("enabledPlugins", key); value {
		case "true":
			return true, ""
		case "false":
			offIn = file
		}
	}
	return offIn == "" && plugin.OnByDefault, offIn
}

// canDisableOrHideItems reports whether any of the files can switch an item off or hide it.
func (s settingsFiles) canDisableOrHideItems() bool {
	keys := []string{"disableAllHooks", "disableWorkflows", "disabledMcpjsonServers", "claudeMdExcludes", "skillOverrides"}
	return slices.ContainsFunc(s, func(file *parse.JSONFile) bool {
		return slices.ContainsFunc(keys, func(key string) bool { return file.Root.Get(key) != nil }) ||
			slices.ContainsFunc(denyRules(file), ruleAppliesToExtensions)
	})
}

// disableOrHideMember disables or hides an item if the settings say so.
func (s settingsFiles) disableOrHideMember(m *model.Member, p *placedItem) {
	off := func(key, file string) {
		if file != "" {
			downgradeStatus(&m.Placement, model.Ignored, key+" in "+file+" switches it off.", "")
		}
	}
	offIfSet := func(key string) {
		if value, file := s.effectiveValue(key); value == "true" {
			off(key, file)
		}
	}
	s.applyDenyRules(m)
	switch m.Item.Kind {
	case model.Hook:
		offIfSet("disableAllHooks")
	case model.Workflow:
		offIfSet("disableWorkflows")
	case model.MCP:
		off("disabledMcpjsonServers",
			s.findFileListing("disabledMcpjsonServers", func(name string) bool { return name == m.Name && path.Base(m.Path) == ".mcp.json" }))
	case model.Instructions, model.Rule:
		if reason := s.explainClaudeMdExclusion(p); reason != "" {
			downgradeStatus(&m.Placement, model.Ignored, reason, "")
		}
	case model.Skill, model.Command:
		for _, name := range []string{p.pathName, m.Name} {
			if value, file := s.effectiveValue("skillOverrides", name); value != "" && value != "on" && m.Plugin == "" {
				m.Override = value
				switch value {
				case "off":
					off("skillOverrides", file)
				case "user-invocable-only":
					m.Barred = "skillOverrides in " + file + " hides it from Claude."
				}
			}
		}
	default:
	}
}

// explainClaudeMdExclusion says why the claudeMdExcludes setting keeps a file from loading, or returns "". A file is kept from loading
// if the setting matches the file itself, or matches a file in every chain of imports that leads there.
func (s settingsFiles) explainClaudeMdExclusion(p *placedItem) string {
	if p.item.Kind != model.Instructions && p.item.Kind != model.Rule {
		return ""
	}
	var file, first string
	isListed := func(q *placedItem) bool {
		// The patterns match absolute paths, but other users have the repository in other folders. So each pattern is also
		// tried on a path that starts with the repository's name.
		here, anywhere := path.Join(q.group.top, q.Path), path.Join("/", q.item.Repo, q.Path)
		listedIn := s.findFileListing("claudeMdExcludes", func(pattern string) bool {
			return doublestar.MatchUnvalidated(pattern, here) || strings.HasPrefix(pattern, "**") && doublestar.MatchUnvalidated(pattern, anywhere)
		})
		if listedIn != "" && file == "" {
			file, first = listedIn, q.Path
		}
		return listedIn != ""
	}
	switch {
	case p.isImportedDespiteExclusions(isListed):
		return ""
	case first == p.Path:
		return "claudeMdExcludes in " + file + " switches it off."
	}
	return "It is imported through " + first + ", which claudeMdExcludes in " + file + " switches off."
}
