package resolve

import (
	"strings"
	"testing"
)

func manifestWith(more string) string {
	return "-- kit/.claude-plugin/plugin.json --\n" + `{"name": "kit"` + more + "}\n"
}

func shopOf(entries ...string) string {
	return "-- .claude-plugin/marketplace.json --\n" + `{"name": "shop", "owner": {"name": "Us"}, "plugins": [` + "\n" +
		strings.Join(entries, ",\n") + "]}\n-- .claude/settings.json --\n" + `{"enabledPlugins": {"kit@shop": true}}` + "\n"
}

func kitEntry(more string) string { return `{"name": "kit", "source": "./kit"` + more + "}" }

func hooksOn(events ...string) string {
	for i, event := range events {
		events[i] = `"` + event + `": [{"hooks": [{"type": "command", "command": "a"}]}]`
	}
	return `"hooks": {` + strings.Join(events, ", ") + "}"
}

func TestTheShapeOfAManifest(t *testing.T) {
	const loads, fails = "kit conditional, kit:a conditional", "kit ignored, kit:a ignored, !invalid-manifest"
	for more, want := range map[string]string{
		`"author": "Us"`:              fails,
		`"author": {"email": "a@b"}`:  fails,
		`"repository": {"url": "a"}`:  fails,
		`"homepage": "docs/index"`:    fails,
		`"version": 1`:                fails,
		`"license": null`:             fails,
		`"keywords": ["a", 1]`:        fails,
		`"defaultEnabled": "false"`:   fails,
		`"dependencies": {"a": "1"}`:  fails,
		`"skills": "skills"`:          fails,
		`"agents": "./skills/"`:       fails,
		`"commands": {"b": {}}`:       fails,
		`"hooks": true`:               fails,
		`"mcpServers": "https://a/b"`: fails,

		`"userConfig": {"a": {"type": "file", "title": "A"}}`:                      fails,
		`"userConfig": {"a": {"type": "colour", "title": "A", "description": ""}}`: loads + ", !doubtful-manifest",
		`"author": {"name": "Us"}, "homepage": "https://u:madeUp12@a.example"`:     loads,
		`"repository": "us/kit", "bugs": {}, "metadata": 1, "experimental": 1`:     loads,
		`"dependencies": ["a", {"name": "b"}], "skills": ["./skills/", "."]`:       loads,
		`"mcpServers": "https://files.example/db.mcpb"`:                            loads,
		`"outputStyles": "./gone"`:                                                 loads + ", !invalid-manifest",
	} {
		if got := outline(build(t, manifestWith(", "+more)+"-- kit/skills/a/SKILL.md --\n", nil)); got != want {
			t.Errorf("%s:\n got %s\nwant %s", more, got, want)
		}
	}
}

func TestWhatAPluginLoads(t *testing.T) {
	const (
		command   = "-- kit/commands/a.md --\n"
		server    = `"mcpServers": {"db": {"command": "a"}}`
		submodule = "-- .gitmodules --\n[submodule \"v\"]\n\tpath = vendor\n\turl = https://git.example/v\n"
		inSkills  = "-- .claude/skills/kit/.claude-plugin/plugin.json --\n" + `{"name": "kit", "defaultEnabled": false}` + "\n"
	)
	plain := manifestWith("")
	for _, c := range []struct{ name, archive, want string }{
		{"a bad entry spoils no other", shopOf(`7`, `{"name": "b", "source": {"source": "github"}}`, kitEntry("")) + plain,
			"shop conditional, kit active, !invalid-manifest, !invalid-manifest"},
		{"a bad entry leaves a plugin with a manifest usable", shopOf(kitEntry(`, "tags": "a"`)) + plain + command,
			"shop conditional, kit conditional, kit:a conditional, !invalid-manifest"},
		{"a bad entry that is the manifest", shopOf(kitEntry(`, "author": "Us"`)) + command,
			"shop conditional, kit ignored, kit:a ignored, !invalid-manifest"},
		{"an unknown kind of source", shopOf(kitEntry(""), `{"name": "b", "source": {"source": "hg"}}`) + plain,
			"shop conditional, kit active, !doubtful-manifest"},
		{"a marketplace that cannot be added", strings.Replace(shopOf(kitEntry("")), `{"name": "Us"}`, `"Us"`, 1) + plain,
			"shop ignored, kit conditional, !invalid-manifest"},
		{"a reserved name", strings.Replace(shopOf(), `"shop"`, `"agent-skills"`, 1), "agent-skills conditional, !doubtful-manifest"},
		{"two entries with one name", shopOf(kitEntry(""), `{"name": "kit", "source": "./lot"}`) + plain +
			"-- lot/.claude-plugin/plugin.json --\n" + `{"name": "lot"}`, "shop conditional, kit active, lot conditional, !invalid-manifest"},
		{"not strict, with components", shopOf(kitEntry(`, "strict": false, "commands": "./commands"`)) + plain + command,
			"shop conditional, kit ignored, kit:a ignored, !invalid-manifest"},
		{"a conflict in another entry", shopOf(kitEntry(""), `{"name": "b", "source": "./kit", "strict": false, "skills": []}`) + plain,
			"shop conditional, kit active, !invalid-manifest"},
		{"not strict, with servers alone", shopOf(kitEntry(`, "strict": false, `+server)) + plain,
			"shop conditional, plugin:kit:db ignored, kit active, !not-loaded"},
		{"an entry's servers without a manifest", shopOf(kitEntry(", "+server)) + command,
			"shop conditional, kit active, plugin:kit:db active, kit:a active"},
		{"the manifest's server replaces the file's", shopOf(kitEntry("")) + manifestWith(", "+server) + "-- kit/.mcp.json --\n{" + server + "}",
			"shop conditional, kit active, plugin:kit:db active, plugin:kit:db shadowed"},
		{"the default file named again", shopOf(kitEntry("")) + manifestWith(`, "mcpServers": "./.mcp.json"`) +
			"-- kit/.mcp.json --\n{" + server + "}", "shop conditional, kit active, plugin:kit:db active"},
		{"an entry's hooks replace by event", shopOf(kitEntry(", "+hooksOn("Stop"))) + manifestWith(",\n"+hooksOn("Stop", "Setup")),
			"shop conditional, Stop active, kit active, Stop ignored, Setup active"},
		{"an entry's hooks in a file", shopOf(kitEntry(`, "hooks": "./more.json"`)) + plain + "-- kit/more.json --\n{" + hooksOn("Stop") + "}",
			"shop conditional, kit active, Stop ignored, !invalid-hook"},
		{"the dependencies of entry and manifest", shopOf(kitEntry(`, "dependencies": ["lot"]`), `{"name": "lot", "source": "./lot"}`) +
			manifestWith(`, "dependencies": []`) + "-- lot/.claude-plugin/plugin.json --\n" + `{"name": "lot", "defaultEnabled": false}`,
			"shop conditional, kit active, lot active"},
		{"off by default", inSkills, "kit conditional"},
		{"off by default, and enabled", inSkills + "-- .claude/settings.json --\n" + `{"enabledPlugins": {"kit@skills-dir": true}}`,
			"kit active"},
		{"a top SKILL.md beside a list", manifestWith(`, "skills": "./more"`) + "-- kit/SKILL.md --\n-- kit/more/a/SKILL.md --\n",
			"kit conditional, kit:kit ignored, kit:a conditional, !not-loaded"},
		{"an unfetched submodule", shopOf(`{"name": "kit", "source": "./vendor/kit"}`) + submodule + "-- .claude/skills/a -> ../../vendor/a --\n",
			"shop conditional"},
		{"a fetched submodule that lacks it", shopOf(`{"name": "kit", "source": "./vendor/kit"}`) + submodule + "-- vendor/a.txt --\n",
			"shop conditional, !invalid-manifest"},
	} {
		if got := outline(build(t, c.archive, nil)); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
		}
	}
}

func TestAnEntrysDefaultEnabledBeatsTheManifests(t *testing.T) {
	for entry, manifest := range map[string]string{"false": "true", "true": "false"} {
		c := build(t, shopOf(kitEntry(`, "defaultEnabled": `+entry))+manifestWith(`, "defaultEnabled": `+manifest), nil)
		if plugin := c.findGroup(func(g *extensionGroup) bool { return g.Name == "kit" }); plugin.OptIn != (entry == "false") {
			t.Errorf("with %s in the entry, OptIn is %v", entry, plugin.OptIn)
		}
	}
}
