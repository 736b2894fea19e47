package review

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
)

// grants reports what items newly allow or run.
func (r *reviewer) grants() {
	for _, p := range r.pairs {
		switch {
		case p.after == nil:
			if p.before.Handler != nil && p.before.Handler.Event == "PreToolUse" && p.before.Status.Usable() && p.before.Aside == "" {
				change := about(Grant, p.before, p.before.Line, "Tool calls are no longer checked by: %s", quoted(p.before.Description))
				change.Item, change.Rule = "", Allows
				r.remark(model.Note, change)
			}
		case p.after.Handler != nil || p.after.Server != nil:
			r.programs(p)
		case p.before == nil || p.before.Source != p.after.Source:
			r.tools(p)
			r.shellLines(p)
			r.pluginSources(p)
		}
		if p.after != nil {
			r.invisibles(p)
		}
	}
}

// grant remarks on what an item does. That of a fixture is for the record.
func (r *reviewer) grant(does string, item *model.Item, line int, format string, args ...any) {
	change := about(Grant, item, line, format, args...)
	if change.Rule = does; item.Aside == "" {
		change.Severity = model.Note
	}
	r.add(change)
}

// promptless are the tools that run without asking anyway.
var promptless = strings.Fields("Read Grep Glob LS Task Agent TodoWrite TodoRead AskUserQuestion TaskCreate TaskGet TaskList TaskUpdate")

func toolOf(rule string) string {
	tool, _, _ := strings.Cut(rule, "(")
	return tool
}

// beyond returns the rules that earlier ones do not already cover by naming the whole tool.
func beyond(rules, earlier []string) []string {
	return slices.DeleteFunc(lacking(rules, earlier), func(rule string) bool { return slices.Contains(earlier, toolOf(rule)) })
}

func (r *reviewer) tools(p pair) {
	item, now := p.after, p.after.Fields
	var was model.Fields
	if p.before != nil {
		was = p.before.Fields
	}
	approved := beyond(now.AllowedTools, was.AllowedTools)
	if approved = slices.DeleteFunc(approved, func(rule string) bool { return slices.Contains(promptless, toolOf(rule)) }); len(approved) > 0 {
		r.grant(Allows, item, item.KeyLine("allowed-tools"), "It pre-approves %s.", listed(approved))
	}
	if mode := now.PermissionMode; mode != was.PermissionMode && (loosensPrompts(mode) || was.PermissionMode == "plan") {
		r.grant(Allows, item, item.KeyLine("permissionMode"), "Its permission mode is now %s.", cmp.Or(mode, "the session's"))
	}
	if freed := beyond(was.DisallowedTools, now.DisallowedTools); len(freed) > 0 {
		r.grant(Allows, item, item.Line, "It is no longer kept from %s.", listed(freed))
	}
	if was.Tools != nil && now.Tools == nil {
		r.grant(Allows, item, item.Line, "It now has every tool, where it had %s.", cmp.Or(listed(was.Tools), "none"))
	} else if gained := beyond(now.Tools, was.Tools); was.Tools != nil && len(gained) > 0 {
		r.grant(Allows, item, item.KeyLine("tools"), "Its tools now include %s.", listed(gained))
	}
	if was.DisableModelInvocation && !now.DisableModelInvocation {
		r.grant(Allows, item, item.Line, "Claude may now start it by itself.")
	}
	if was.Isolation != "" && now.Isolation == "" {
		r.grant(Allows, item, item.Line, "It no longer runs in isolation.")
	}
}

func loosensPrompts(mode string) bool { return slices.Contains([]string{"acceptEdits", "auto", "bypassPermissions"}, mode) }

// programs reports a hook or server that is new or runs something else.
func (r *reviewer) programs(p pair) {
	item := p.after
	switch {
	case item.Server != nil && (p.before == nil || p.before.Description != item.Description):
		verb := map[bool]string{true: "connects to", false: "starts"}[item.Server.URL != ""]
		r.grant(Runs, item, item.Line, "It %s: %s", verb, quoted(item.Description))
	case item.Server != nil:
		was := p.before.Server
		if given := lacking(slices.Concat(item.Server.Env, item.Server.Headers), slices.Concat(was.Env, was.Headers)); len(given) > 0 {
			r.grant(Runs, item, item.Line, "The server is now given %s.", listed(given))
		}
	case p.before == nil || p.before.Description != item.Description || p.before.Name != item.Name || p.before.Handler.If != item.Handler.If:
		verb := cmp.Or(map[string]string{"command": "runs", "http": "posts to", "mcp_tool": "calls"}[item.Handler.Type], "asks a model")
		r.grant(Runs, item, item.Line, "On %s it %s: %s", item.Name, verb, quoted(item.Description))
	default:
		for _, script := range item.Handler.Scripts {
			was, _ := r.Before.ReadFile(p.before.ID, script.Path)
			if now, err := r.After.ReadFile(item.ID, script.Path); err == nil && now != was && !r.told[Runs+script.Path] {
				r.told[Runs+script.Path] = true
				gained, lost := lineCounts(was, now)
				r.grant(Runs, item, item.Line, "The script that it runs changes: %s (+%d −%d lines).", script.Path, gained, lost)
			}
		}
	}
}

// pluginSources reports the entries of a marketplace that fetch other code than before.
func (r *reviewer) pluginSources(p pair) {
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
	if fresh := lacking(outside(p.after), was); len(fresh) > 0 {
		r.grant(Runs, p.after, p.after.Line, "It offers code from elsewhere: %s.", listed(fresh))
	}
}

// shellLine finds what Claude Code runs before the model sees a skill or command.
var shellLine = regexp.MustCompile("(?:^|\\s)!`([^`\n]+)`|(?m:^[ \t]*```!\n((?s:.*?))\n[ \t]*```)")

func (r *reviewer) shellLines(p pair) {
	item := p.after
	if item.Kind != model.Skill && item.Kind != model.Command {
		return
	}
	commands := func(body string) (all []string) {
		for _, match := range shellLine.FindAllStringSubmatch(body, -1) {
			all = append(all, match[1]+match[2])
		}
		return all
	}
	var was []string
	if p.before != nil {
		was = commands(p.before.Body)
	}
	if fresh := lacking(commands(item.Body), was); len(fresh) > 0 {
		at := max(strings.Index(item.Body, "!`"+fresh[0]), strings.Index(item.Body, "!\n"+fresh[0]), 0)
		r.grant(Runs, item, item.BodyLine+strings.Count(item.Body[:at], "\n"), "When it starts, it runs: %s", listed(fresh))
	}
}
