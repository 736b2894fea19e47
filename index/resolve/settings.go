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

// settings are the files that apply in one context. A later file overrides an earlier one.
type settings []*parse.JSONFile

// get returns the value that takes effect at a path of keys, and the file that sets it.
func (s settings) get(keys ...string) (value, file string) {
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

// listing returns the file whose list under key has an entry that matches.
func (s settings) listing(key string, matches func(entry string) bool) string {
	for _, settings := range s {
		if slices.ContainsFunc(settings.Root.Get(key).Texts(), matches) {
			return settings.Path
		}
	}
	return ""
}

func (s settings) number(fallback float64, keys ...string) float64 {
	text, _ := s.get(keys...)
	if number, err := strconv.ParseFloat(text, 64); err == nil && number > 0 && number < 1e9 {
		return number
	}
	return fallback
}

// enables tells whether a plugin is on, and names the file that switches it off.
func (s settings) enables(plugin *group) (on bool, offIn string) {
	for _, key := range plugin.Keys {
		switch value, file := s.get("enabledPlugins", key); value {
		case "true":
			return true, ""
		case "false":
			offIn = file
		}
	}
	return offIn == "" && plugin.OnByDefault, offIn
}

// switchesItems reports whether any of the files can switch an item off or hide it.
func (s settings) switchesItems() bool {
	keys := []string{"disableAllHooks", "disableWorkflows", "disabledMcpjsonServers", "claudeMdExcludes", "skillOverrides"}
	return slices.ContainsFunc(s, func(file *parse.JSONFile) bool {
		return slices.ContainsFunc(keys, func(key string) bool { return file.Root.Get(key) != nil }) ||
			slices.ContainsFunc(denyRules(file), concernsItems)
	})
}

// apply switches a member off or hides it, as the settings say.
func (s settings) apply(m *model.Member, p *placed) {
	off := func(key, file string) {
		if file != "" {
			downgrade(&m.Placement, model.Ignored, key+" in "+file+" switches it off.", "")
		}
	}
	offIfSet := func(key string) {
		if value, file := s.get(key); value == "true" {
			off(key, file)
		}
	}
	s.deny(m)
	switch m.Item.Kind {
	case model.Hook:
		offIfSet("disableAllHooks")
	case model.Workflow:
		offIfSet("disableWorkflows")
	case model.MCP:
		off("disabledMcpjsonServers",
			s.listing("disabledMcpjsonServers", func(name string) bool { return name == m.Name && path.Base(m.Path) == ".mcp.json" }))
	case model.Instructions, model.Rule:
		if reason := s.excludes(p); reason != "" {
			downgrade(&m.Placement, model.Ignored, reason, "")
		}
	case model.Skill, model.Command:
		for _, name := range []string{p.pathName, m.Name} {
			if value, file := s.get("skillOverrides", name); value != "" && value != "on" && m.Plugin == "" {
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

// excludes says why claudeMdExcludes keeps a file from loading, or returns "". It does so if it matches the file, or a file
// in every chain of imports that leads to it.
func (s settings) excludes(p *placed) string {
	if p.item.Kind != model.Instructions && p.item.Kind != model.Rule {
		return ""
	}
	var file, first string
	isListed := func(q *placed) bool {
		// Patterns match absolute paths, and this checkout's path differs from its users'. So a pattern is also tried on a
		// path that starts with the repository's name.
		here, anywhere := path.Join(q.group.top, q.Path), path.Join("/", q.item.Repo, q.Path)
		listedIn := s.listing("claudeMdExcludes", func(pattern string) bool {
			return doublestar.MatchUnvalidated(pattern, here) || strings.HasPrefix(pattern, "**") && doublestar.MatchUnvalidated(pattern, anywhere)
		})
		if listedIn != "" && file == "" {
			file, first = listedIn, q.Path
		}
		return listedIn != ""
	}
	switch {
	case p.loadsDespite(isListed):
		return ""
	case first == p.Path:
		return "claudeMdExcludes in " + file + " switches it off."
	}
	return "It is imported through " + first + ", which claudeMdExcludes in " + file + " switches off."
}
