package lint

import (
	"strings"
	"testing"
)

func TestGoneNames(t *testing.T) {
	allow := func(rule string) string { return settings(`{"permissions": {"allow": ["` + rule + `"]}}`) }
	enabled := file(".claude-plugin/marketplace.json",
		`{"name": "shop", "owner": {"name": "x"}, "plugins": [{"name": "kit", "source": "./kit"}]}`) +
		settings(`{"enabledPlugins": {"kit@shop": true}, "permissions": {"deny": ["Task(kit:judge)"]}}`)
	for name, c := range map[string]struct{ example, rule, meant string }{
		"a plugin that loads":         {enabled, "gone-name", ""},
		"a plugin that may not":       {allow("Agent(kit:critik)"), "unknown-name", ""},
		"a plugin's own setting":      {file("kit/settings.json", `{"agent": "kit:design-critic"}`), "gone-name", "kit:critic"},
		"a shared agent setting":      {settings(`{"agent": "boss"}`), "unknown-name", ""},
		"a shared matcher":            {hook("SubagentStart", "Explore|boss", "true"), "unknown-name", ""},
		"an anchored matcher":         {hook("SubagentStop", "^(kit:critic|kit:crit)$", "true"), "unknown-name", ""},
		"a prompt's matcher":          {hook("UserPromptExpansion", "release-notes-old", "true"), "unknown-name", "notes-old"},
		"a rule with a like name":     {allow("Skill(write-notes *)"), "unknown-name", "notes"},
		"a sibling before a namesake": {allow("Skill(kit:notes)") + file("kit/commands/notes-two.md", "Go."), "unknown-name", "kit:notes-two"},
		"never the item that asks":    {definition("kit/commands/ship.md", "allowed-tools: Skill(ship-it)", "Go."), "", ""},
		"a personal agent setting":    {file(".claude/settings.local.json", `{"agent": "boss"}`), "", ""},
		"a rule with no sign":         {allow("Skill(deploy)"), "", ""},
		"another plugin":              {allow("Skill(other:notes)"), "", ""},
		"a parameter":                 {allow("Agent(model:opus)"), "", ""},
		"a whole plugin":              {allow("Skill(kit:*)"), "", ""},
		"a wildcard":                  {allow("Agent(kit:crit*)"), "", ""},
		"a built-in":                  {hook("UserPromptExpansion", "review|simplify", "true"), "", ""},
		"a pattern":                   {hook("SubagentStop", "boss-.*", "true"), "", ""},
		"a part of a prefixed name":   {hook("SubagentStop", "kit:crit", "true"), "", ""},
	} {
		t.Run(name, func(t *testing.T) {
			var rules []string
			message := ""
			for _, f := range Run(input(t, criticInKit+skill(describes)+command("notes-old", "Go.")+c.example)) {
				if f.Rule == "gone-name" || f.Rule == "unknown-name" {
					rules, message = append(rules, f.Rule), f.Message
				}
			}
			if strings.Join(rules, " ") != c.rule || !strings.HasSuffix(message, didYouMean(c.meant)) {
				t.Errorf("got %v: %s", rules, message)
			}
		})
	}
}
