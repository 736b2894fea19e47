package review

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/vocab"
)

// reportGrants reports what items are newly allowed to do, and the programs that they newly run.
func (r *reportBuilder) reportGrants() {
	for _, p := range r.pairs {
		switch {
		case p.after == nil:
			if p.before.Handler != nil && canRefuse(p.before.Handler.Event) && p.before.Status.Usable() && p.before.Aside == "" {
				change := changeTo(Grant, p.before, p.before.Line,
					"%s is no longer checked by: %s", p.before.Handler.Event, quoted(p.before.Description))
				change.Item, change.Rule = "", Allows
				r.remark(model.Note, change)
			}
		case p.after.Handler != nil || p.after.Server != nil:
			r.reportPrograms(p)
		case p.before == nil || p.before.Source != p.after.Source:
			r.reportTools(p)
			r.reportShellLines(p)
			r.reportPluginSources(p)
		}
		if p.after != nil && p.after.Kind == model.Plugin {
			r.reportBackgroundPrograms(p)
		}
		if p.after != nil {
			r.reportInvisibleText(p)
		}
	}
}

// canRefuse reports whether a hook of an event can refuse what is about to happen, by its exit status or by its decision.
func canRefuse(name string) bool {
	event, _ := vocab.EventNamed(name)
	return event.Blocks || vocab.GuardEvents.Has(name)
}

// grant records that an item allows, runs or hides something new. For a test fixture the change gets no severity, so it is not a remark.
func (r *reportBuilder) grant(does string, item *model.Item, line int, format string, args ...any) {
	change := changeTo(Grant, item, line, format, args...)
	change.Rule = does
	if item.Aside == "" {
		change.Severity = model.Note
	}
	r.add(change)
}

// toolsWithoutPrompt are the tools that Claude Code runs without asking, so pre-approving them changes nothing.
var toolsWithoutPrompt = strings.Fields(
	"Read Grep Glob LS Task Agent TodoWrite TodoRead AskUserQuestion TaskCreate TaskGet TaskList TaskUpdate")

func toolOf(rule string) string {
	tool, _, _ := strings.Cut(rule, "(")
	return tool
}

// addedRules returns the permission rules that are new. A rule is not new if an earlier one named its whole tool.
func addedRules(rules, earlier []string) []string {
	return slices.DeleteFunc(difference(rules, earlier), func(rule string) bool { return slices.Contains(earlier, toolOf(rule)) })
}

func (r *reportBuilder) reportTools(p pair) {
	item, now := p.after, p.after.Fields
	var was model.Fields
	if p.before != nil {
		was = p.before.Fields
	}
	approved := addedRules(now.AllowedTools, was.AllowedTools)
	approved = slices.DeleteFunc(approved, func(rule string) bool { return slices.Contains(toolsWithoutPrompt, toolOf(rule)) })
	if len(approved) > 0 {
		r.grant(Allows, item, item.KeyLine("allowed-tools"), "It pre-approves %s.", listedWhole(approved))
	}
	if mode := now.PermissionMode; mode != was.PermissionMode && (LoosensPrompts(mode) || was.PermissionMode == "plan") {
		r.grant(Allows, item, item.KeyLine("permissionMode"), "Its permission mode is now %s.", cmp.Or(mode, "the session's"))
	}
	if freed := addedRules(was.DisallowedTools, now.DisallowedTools); len(freed) > 0 {
		r.grant(Allows, item, item.Line, "It is no longer kept from %s.", listedWhole(freed))
	}
	if was.Tools != nil && now.Tools == nil {
		r.grant(Allows, item, item.Line, "It now has every tool, where it had %s.", cmp.Or(listed(was.Tools), "none"))
	} else if gained := addedRules(now.Tools, was.Tools); was.Tools != nil && len(gained) > 0 {
		r.grant(Allows, item, item.KeyLine("tools"), "Its tools now include %s.", listedWhole(gained))
	}
	if was.DisableModelInvocation && !now.DisableModelInvocation {
		r.grant(Allows, item, item.Line, "Claude may now start it by itself.")
	}
	if was.Isolation != "" && now.Isolation == "" {
		r.grant(Allows, item, item.Line, "It no longer runs in isolation.")
	}
}

// LoosensPrompts reports whether a permission mode asks less often than the default.
func LoosensPrompts(mode string) bool {
	return slices.Contains([]string{"acceptEdits", "auto", "bypassPermissions"}, mode)
}
