package review

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/config"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/parse"
	"github.com/skillatlas/skillatlas/index/reading"
	"github.com/skillatlas/skillatlas/index/verdicts"
)

// watchedSetting is a setting that allows, runs or hides something when it is set, or when it is dropped.
type watchedSetting struct {
	// key also matches the keys nested below it. The message then lists those keys.
	key     string
	dropped bool
	// value restricts the match to one value, unless it is empty.
	value        string
	does, format string
}

var watchedSettings = []watchedSetting{
	{key: "permissions.allow", does: Allows, format: "It allows without asking: %s."},
	{key: "permissions.deny", dropped: true, does: Allows, format: "It no longer denies %s."},
	{key: "permissions.ask", dropped: true, does: Allows, format: "It no longer asks before %s."},
	{key: "permissions.defaultMode", does: Allows, format: "The permission mode is now %s."},
	{key: "permissions.additionalDirectories", does: Allows, format: "It gives access to %s."},
	{key: "disableAllHooks", value: "true", does: Allows, format: "It switches every hook off (%s)."},
	{key: "sandbox", does: Allows, format: "It changes the sandbox: %s."},
	{key: "sandbox", dropped: true, does: Allows, format: "It drops from the sandbox's settings: %s."},
	{key: "enabledPlugins", value: "true", does: Runs, format: "It enables %s."},
	{key: "extraKnownMarketplaces", does: Runs, format: "It takes plugins from elsewhere: %s"},
	{key: "additionalMarketplaces", does: Runs, format: "It takes plugins from elsewhere: %s"},
	{key: "enableAllProjectMcpServers", value: "true", does: Runs, format: "It starts every server of .mcp.json without asking (%s)."},
	{key: "enabledMcpjsonServers", does: Runs, format: "It starts without asking: %s"},
	{key: "env", does: Runs, format: "It sets for every command: %s"},
	{key: "statusLine.command", does: Runs, format: "The status line runs: %s"},
	{key: "apiKeyHelper", does: Runs, format: "The key comes from running: %s"},
	{key: "subagentStatusLine.command", does: Runs, format: "The status line of subagents runs: %s"},
	{key: "fileSuggestion.command", does: Runs, format: "Suggestions of files come from running: %s"},
	{key: "otelHeadersHelper", does: Runs, format: "The headers for telemetry come from running: %s"},
	{key: "awsAuthRefresh", does: Runs, format: "Signing in to AWS runs: %s"},
	{key: "awsCredentialExport", does: Runs, format: "The keys for AWS come from running: %s"},
	{key: "gcpAuthRefresh", does: Runs, format: "Signing in to Google Cloud runs: %s"},
	{key: "claudeMdExcludes", does: Hides, format: "It keeps instructions from loading: %s."},
	{key: "exclude", does: Hides, format: "It hides from later checks: %s."},
	{key: "silence", does: Hides, format: "It silences %s."},
	{key: "dismiss", does: Hides, format: "It dismisses the overlap of %s."},
	{key: "verdict.distinct", does: Hides, format: "It records as distinct: %s."},
	{key: "verdict.near", does: Hides, format: "It records as no more than near: %s."},
	{key: "verdict.mention", does: Hides, format: "It records as no call: %s."},
	{key: "verdict.wrapper", does: Hides, format: "It records as wrappers: %s."},
}

// describe returns the text that the message shows for a setting, or "" if the setting does not match.
func (w watchedSetting) describe(s Setting, dropped bool) string {
	below, isBelow := strings.CutPrefix(s.Key, w.key+".")
	switch {
	case dropped != w.dropped || !isBelow && s.Key != w.key || w.value != "" && s.Value != w.value:
		return ""
	case !isBelow && w.value != "":
		return s.Key
	case !isBelow || strings.HasPrefix(w.key, "verdict."):
		return s.Value
	case w.value != "" || w.key == "env":
		return below
	}
	return below + " = " + s.Value
}

// reportSettings reports each file of settings that differs, and what it newly grants.
func (r *reportBuilder) reportSettings() {
	before, after := settingsOf(r.Before.Repo(r.Repo)), settingsOf(r.After.Repo(r.Repo))
	type topic struct {
		path string
		at   int
	}
	var topics []topic
	texts, lines := map[topic][]string{}, map[topic]int{}
	set := append(settingsLacking(after, before), r.changedEnv(after)...)
	for i, differing := range [][]Setting{set, settingsLacking(before, after)} {
		for _, s := range differing {
			dropped := i == 1
			t := topic{s.Path, slices.IndexFunc(watchedSettings, func(w watchedSetting) bool { return w.describe(s, dropped) != "" })}
			text, _, _ := strings.Cut(s.Key, ".")
			if t.at >= 0 {
				text = watchedSettings[t.at].describe(s, dropped)
			} else if text == "permissions" || text == "enabledPlugins" {
				text = s.Key
			}
			r.touched[s.Path] = true
			if texts[t] == nil {
				topics, lines[t] = append(topics, t), s.Line
				if dropped {
					lines[t] = 1
				}
			}
			texts[t] = append(texts[t], text)
		}
	}
	for _, t := range topics {
		change := Change{Type: Changed, Repo: r.Repo, Path: t.path, Line: lines[t], Name: path.Base(t.path)}
		format := "Changes %s."
		if t.at >= 0 {
			w := watchedSettings[t.at]
			change.Type, change.Rule, change.Severity, format = Grant, w.does, model.Note, w.format
		}
		change.Message = fmt.Sprintf(format, listedWhole(difference(texts[t], nil)))
		r.add(change)
	}
}

// changedEnv returns the environment variables whose values changed. Their values are masked, so the settings alone do not show it.
func (r *reportBuilder) changedEnv(settings []Setting) []Setting {
	names, altered := map[string][]string{}, map[string][]string{}
	for _, s := range settings {
		if name, isEnv := strings.CutPrefix(s.Key, "env."); isEnv {
			names[s.Path] = append(names[s.Path], name)
		}
	}
	for file := range names {
		altered[file] = r.changedValues(file, []string{"env"}, names[file])
	}
	return slices.DeleteFunc(slices.Clone(settings), func(s Setting) bool {
		name, isEnv := strings.CutPrefix(s.Key, "env.")
		return !isEnv || !slices.Contains(altered[s.Path], name)
	})
}

func settingsLacking(list, other []Setting) []Setting {
	known := map[Setting]bool{}
	for _, s := range other {
		s.Line = 0
		known[s] = true
	}
	return slices.DeleteFunc(slices.Clone(list), func(s Setting) bool {
		s.Line = 0
		return known[s]
	})
}

// Setting is one value of a settings file, or one entry of .skillatlas.yaml or of the verdicts beside it.
type Setting struct {
	Path string `json:"path"`
	Line int    `json:"line"`
	// Key joins the keys above the value with dots, as in "permissions.allow". Each value of a list is a Setting.
	Key string `json:"key"`
	// Value is masked.
	Value string `json:"value"`
}

// settingsOf lists what a repository sets outside its items. The repository may be nil.
func settingsOf(r *reading.Repo) (all []Setting) {
	if r == nil {
		return nil
	}
	for _, file := range r.Catalog.Settings {
		for _, pair := range file.Root.Pairs() {
			if pair.Key != "hooks" { // Hooks are reviewed as items.
				all = flatten(all, file.Path, pair.Key, pair)
			}
		}
	}
	for _, pattern := range r.Config.Exclude {
		all = append(all, Setting{Path: config.File, Line: 1, Key: "exclude", Value: pattern})
	}
	for _, entry := range r.Config.Silence {
		what := strings.TrimSpace(entry.Rule+" "+cmp.Or(entry.Subject, entry.Message)) + " in " + cmp.Or(entry.Path, "every file")
		all = append(all, Setting{Path: config.File, Line: entry.Line, Key: "silence", Value: what})
	}
	for _, entry := range r.Config.Dismiss {
		all = append(all, Setting{Path: config.File, Line: entry.Line, Key: "dismiss", Value: entry.A + " and " + entry.B})
	}
	for _, entry := range r.Verdicts {
		first, second := entry.Names()
		// The key includes the entry's hash, so a verdict on a new wording counts as a new setting.
		all = append(all, Setting{Path: verdicts.File, Line: 1, Key: fmt.Sprintf("verdict.%s.%s", entry.Verdict, entry.Key()),
			Value: first + " and " + second})
	}
	return all
}

func flatten(all []Setting, path, key string, node *parse.Node) []Setting {
	switch node.Shape {
	case parse.Map:
		for _, pair := range node.Pairs() {
			all = flatten(all, path, key+"."+pair.Key, pair)
		}
	case parse.List:
		for _, entry := range node.Items() {
			all = flatten(all, path, key, entry)
		}
	default:
		all = append(all, Setting{Path: path, Line: node.Line, Key: key, Value: node.Text()})
	}
	return all
}
