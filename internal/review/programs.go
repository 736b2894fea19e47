package review

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
)

// reportPrograms reports a hook or MCP server that is new, or that runs something different.
func (r *reportBuilder) reportPrograms(p pair) {
	item := p.after
	if p.before != nil && (p.before.Path == item.Path || p.before.Description == item.Description && p.before.Root == item.Root) {
		defer r.reportCodeEdits(item)
	}
	if item.Server != nil {
		defer r.reportServerSetup(p)
	}
	switch {
	case item.Server != nil && (p.before == nil || p.before.Description != item.Description):
		verb := "starts"
		if item.Server.URL != "" {
			verb = "connects to"
		}
		r.grant(Runs, item, item.Line, "It %s: %s", verb, quoted(item.Description))
	case item.Server != nil:
		was := p.before.Server
		if given := difference(slices.Concat(item.Server.Env, item.Server.Headers), slices.Concat(was.Env, was.Headers)); len(given) > 0 {
			r.grant(Runs, item, item.Line, "The server is now given %s.", listedWhole(given))
		}
	case p.before == nil || p.before.Description != item.Description || p.before.Name != item.Name || p.before.Handler.If != item.Handler.If:
		verb := cmp.Or(map[string]string{"command": "runs", "http": "posts to", "mcp_tool": "calls"}[item.Handler.Type], "asks a model")
		r.grant(Runs, item, item.Line, "On %s it %s: %s", item.Name, verb, quoted(item.Description))
	}
}

// reportServerSetup reports changes to the values of a server's variables and headers, and to the command that produces its headers.
func (r *reportBuilder) reportServerSetup(p pair) {
	was, now := serverJSON(p.before), serverJSON(p.after)
	if helper, _ := now["headersHelper"].(string); helper != "" && was["headersHelper"] != helper {
		r.grant(Runs, p.after, p.after.Line, "Its headers come from running: %s", quoted(helper))
	}
	keys := serverKeys(p.after)
	altered := slices.Concat(r.changedValues(p.after.Path, slices.Concat(keys, []string{"env"}), p.after.Server.Env),
		r.changedValues(p.after.Path, slices.Concat(keys, []string{"headers"}), p.after.Server.Headers))
	if len(altered) > 0 {
		r.grant(Runs, p.after, p.after.Line, "The server is given another value of %s.", listedWhole(altered))
	}
}

// backgroundFiles declare a plugin's language servers and monitors, which are not indexed as items.
var backgroundFiles = []string{".lsp.json", "monitors/monitors.json"}

// reportBackgroundPrograms reports a plugin's language servers and monitors, which start without being called.
func (r *reportBuilder) reportBackgroundPrograms(p pair) {
	var places []string
	for _, name := range backgroundFiles {
		if len(r.differingFiles(path.Join(p.after.Root, name))) > 0 {
			places = append(places, name)
		}
	}
	was, now := pluginJSON(p.before), pluginJSON(p.after)
	wasExperimental, _ := was["experimental"].(object)
	nowExperimental, _ := now["experimental"].(object)
	for _, key := range slices.Concat(differingKeys(was, now), differingKeys(wasExperimental, nowExperimental)) {
		if key == "lspServers" || key == "monitors" {
			places = append(places, key)
		}
	}
	if len(places) > 0 {
		r.grant(Runs, p.after, p.after.Line, "Its language servers or monitors change: %s", listed(places))
	}
}

// testFile matches the path of a test, by its name or its folder.
var testFile = regexp.MustCompile(`(?:^|/)(?:tests?/|__tests__/|test[-_][^/]*$)|[-_.](?:test|spec)\.\w+$`)

// inPlugin matches a path under CLAUDE_PLUGIN_ROOT in a command. It captures the first segment, or the first three for a path
// inside a skill.
var inPlugin = regexp.MustCompile(`CLAUDE_PLUGIN_ROOT(?:[^/\s}]*\})?"?/((?:skills/[\w.-]+/)?\w[\w.-]*)`)

// reportCodeEdits reports edits to what a hook or server runs: its scripts, and the folders of its plugin that its command names.
func (r *reportBuilder) reportCodeEdits(item *model.Item) {
	var places, files []string
	if item.Handler != nil {
		for _, script := range item.Handler.Scripts {
			places = append(places, script.Path)
		}
	}
	for _, match := range inPlugin.FindAllStringSubmatch(item.Description, -1) {
		places = append(places, path.Join(item.Root, match[1]))
	}
	for _, place := range places {
		if _, known := r.differing[place]; !known {
			r.differing[place] = r.differingFiles(place)
		}
		files = append(files, r.differing[place]...)
	}
	// Markdown files and manifests are left out, since their changes are reported as items.
	files = slices.DeleteFunc(difference(files, nil), func(file string) bool {
		return r.reported[Runs+file] || path.Ext(file) == ".md" || r.After.ItemAt(r.Repo, file) != nil ||
			!slices.Contains(places, file) && (item.Handler != nil && r.isScript(file) || isUnusedTest(item, file))
	})
	for i, file := range files {
		r.reported[Runs+file], files[i] = true, strings.TrimPrefix(file, item.Root+"/")
	}
	if len(files) > 0 {
		r.grant(Runs, item, item.Line, "The code that it runs changes: %s", listed(files))
	}
}

// isUnusedTest reports whether a file is a test that the command of a hook or server does not name.
func isUnusedTest(item *model.Item, file string) bool {
	return testFile.MatchString(strings.TrimPrefix(file, item.Root+"/")) && !strings.Contains(item.Description, path.Base(file))
}

// isScript reports whether some hook runs a file as its script. The file's edits are then reported with that hook.
func (r *reportBuilder) isScript(file string) bool {
	return slices.ContainsFunc(r.pairs, func(p pair) bool {
		return p.after != nil && p.after.Handler != nil && slices.Contains(p.after.Handler.Scripts, model.Script{Path: file})
	})
}

// reportPluginSources reports the entries of a marketplace that fetch other code than before.
func (r *reportBuilder) reportPluginSources(p pair) {
	if p.after.Kind != model.Marketplace {
		return
	}
	outside := func(item *model.Item) (sources []string) {
		for _, entry := range item.Manifest.Entries {
			if entry.Item == "" && !strings.HasPrefix(entry.Source, ".") {
				sources = append(sources, fmt.Sprintf("%s from %s", entry.Name, entry.Source))
			}
		}
		return sources
	}
	var was []string
	if p.before != nil {
		was = outside(p.before)
	}
	if fresh := difference(outside(p.after), was); len(fresh) > 0 {
		r.grant(Runs, p.after, p.after.Line, "It offers code from elsewhere: %s", listedWhole(fresh))
	}
}

// shellLine matches the shell commands in a skill or command, written !`like this`, which Claude Code runs before the model sees the text.
var shellLine = regexp.MustCompile("(?:^|\\s)!`([^`\n]+)`|(?m:^[ \t]*```!\n((?s:.*?))\n[ \t]*```)")

// ShellLine is a command that Claude Code runs when a skill or command starts.
type ShellLine struct {
	Command string
	Line    int
}

// ShellLines lists the shell lines of an item, which may be nil.
func ShellLines(item *model.Item) (all []ShellLine) {
	if item == nil || item.Kind != model.Skill && item.Kind != model.Command {
		return nil
	}
	if !strings.Contains(item.Body, "!`") && !strings.Contains(item.Body, "```!") { // The expression is slow, and few bodies need it.
		return nil
	}
	for _, at := range shellLine.FindAllStringSubmatchIndex(item.Body, -1) {
		from, to := max(at[2], at[4]), max(at[3], at[5])
		// The byte before a block's first command ends the line that opens the block.
		all = append(all, ShellLine{item.Body[from:to], item.BodyLine + strings.Count(item.Body[:from-1], "\n")})
	}
	return all
}

func (r *reportBuilder) reportShellLines(p pair) {
	commands := func(lines []ShellLine) (all []string) {
		for _, line := range lines {
			all = append(all, line.Command)
		}
		return all
	}
	now := ShellLines(p.after)
	if fresh := difference(commands(now), commands(ShellLines(p.before))); len(fresh) > 0 {
		r.grant(Runs, p.after, now[slices.Index(commands(now), fresh[0])].Line, "When it starts, it runs: %s", listedWhole(fresh))
	}
}
