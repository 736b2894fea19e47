package parse

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/vocab"
)

// Hook is one hook handler, together with its position in the file that declares it.
type Hook struct {
	Handler *model.Handler
	Line    int
	// Place identifies the hook within its file, and stays the same through most edits.
	Place string
	// Invalid says why the hook can never run, or is "" for a valid hook.
	Invalid string
}

// maxMatcher limits the length of a hook's matcher, since the cost of a regular expression grows with the square of its length.
const maxMatcher = 4 << 10

var handlerKeys = strings.Fields("type command args shell url headers server tool prompt if once async asyncRewake timeout")

var requiredByType = map[string][]string{
	"command": {"command"}, "http": {"url"}, "mcp_tool": {"server", "tool"}, "prompt": {"prompt"}, "agent": {"prompt"},
}

// HookSubject returns the text by which a finding names a hook: the hook's event and matcher. Unlike the hook's
// position, that text stays the same when another hook is inserted earlier in the file.
func HookSubject(handler *model.Handler) string {
	return strings.TrimSpace(handler.Event + " " + handler.Matcher)
}

// HasEvents reports whether any key of a map is a hook event.
func HasEvents(node *Node) bool {
	return slices.ContainsFunc(node.Keys(), func(key string) bool {
		_, known := vocab.EventNamed(key)
		return known
	})
}

// Hooks reads a map from events to groups of handlers. Only for a settings file is it known that a value of the wrong type keeps a
// hook from loading, so inSettings makes the check stricter.
func Hooks(path string, events *Node, inSettings bool, faults *fault.List) []Hook {
	var hooks []Hook
	if events.Is(List) || events.Is(Scalar) {
		faults.Add(fault.InvalidHook, path, events.Line, "`hooks` must map event names to lists of handlers, so nothing here runs.")
	}
	var foreign []string
	for _, event := range events.Pairs() {
		_, known := vocab.EventNamed(event.Key)
		if !known && !hasHandlerGroups(event) {
			foreign = append(foreign, event.Key)
			continue
		}
		if !event.Is(List) && !event.Is(Null) {
			faults.AddAbout(fault.InvalidHook, event.Key, path, event.Line,
				"hooks.%s must be a list of groups, each with its own \"hooks\" list, so it never runs.", event.Key)
			continue
		}
		for g, group := range event.Items() {
			matcher, handlers := group.Get("matcher"), group.Get("hooks")
			if len(matcher.Text()) > maxMatcher {
				faults.AddAbout(fault.PastLimit, event.Key, path, matcher.Line,
					"This %s matcher is longer than the limit of %d KiB, so its hooks were not read.", event.Key, maxMatcher>>10)
				continue
			}
			Misspelt(path, group, faults, "matcher", "hooks")
			badMatcher := matcher.Is(List) || matcher.Is(Map) || inSettings && matcher != nil && !matcher.Quoted
			if badMatcher {
				faults.AddAbout(fault.InvalidHook, event.Key+" matcher", path, matcher.Line,
					`This %s matcher is not a string, so its hooks never run. Write one string, such as "Edit|Write".`, event.Key)
			}
			flat := !handlers.Is(List)
			if handlers.Is(Null) {
				continue
			}
			if handlers == nil {
				handlers = group
			}
			for h, node := range handlers.Items() {
				Misspelt(path, node, faults, handlerKeys...)
				hook := parseHookHandler(event.Key, matcher, node)
				hook.Place = fmt.Sprintf("%s/%d/%d", event.Key, g, h)
				if inSettings && known {
					for _, m := range CertainMismatches(node, vocab.HookHandler) {
						hook.Invalid = cmp.Or(hook.Invalid, "It is dropped, since "+m.String()+".")
					}
				} else if timeout := node.Get("timeout"); timeout.Is(Scalar) && hook.Handler.Timeout == 0 {
					faults.AddAbout(fault.InvalidValue, "timeout", path, timeout.Line,
						"`timeout` is %q, but takes a number of seconds above zero.", timeout.Text())
				}
				if flat {
					hook.Invalid = "The handler must sit in a \"hooks\" list inside its group."
				}
				if hook.Invalid != "" {
					faults.AddAbout(fault.InvalidHook, HookSubject(hook.Handler), path, hook.Line,
						"This %s hook never runs. %s", event.Key, hook.Invalid)
				}
				if badMatcher {
					hook.Invalid = "Its matcher is not a string."
				}
				hooks = append(hooks, hook)
			}
		}
	}
	if foreign != nil {
		faults.AddAbout(fault.UnknownEvent, strings.Join(foreign, ", "), path, events.Line,
			"Claude Code has no hook event named %s, so it runs nothing from there.", strings.Join(foreign, " or "))
	}
	return hooks
}

// hasHandlerGroups reports whether an event holds groups of handlers, as Claude Code's hooks do and another program's do not.
func hasHandlerGroups(event *Node) bool {
	return slices.ContainsFunc(event.Items(), func(group *Node) bool { return group.Get("hooks") != nil })
}

func parseHookHandler(event string, matcher, node *Node) Hook {
	timeout, _ := strconv.ParseFloat(node.Get("timeout").Text(), 64)
	handler := &model.Handler{
		Event: event, Matcher: matcher.Text(), MatcherLine: node.Line, Type: node.Get("type").Text(),
		Command: node.Get("command").Text(), Shell: node.Get("shell").Text(), URL: node.Get("url").Text(),
		Server: node.Get("server").Text(), Tool: node.Get("tool").Text(), Prompt: node.Get("prompt").Text(),
		If: node.Get("if").Text(), Once: node.Get("once").Text() == "true",
		Async: node.Get("async").Text() == "true" || node.Get("asyncRewake").Text() == "true",
	}
	if timeout > 0 && timeout < 1e9 {
		handler.Timeout = timeout
	}
	if args := node.Get("args"); args.Is(List) {
		handler.Args = append([]string{}, args.Texts()...)
	}
	if matcher != nil {
		handler.MatcherLine = matcher.Line
	}
	hook := Hook{Handler: handler, Line: node.Line}
	for _, key := range []string{"url", "tool", "prompt", "command"} {
		if main := node.Get(key); main != nil {
			hook.Line = main.Line
		}
	}
	if handler.Type == "" {
		hook.Invalid = "It has no type."
	}
	for _, key := range requiredByType[handler.Type] {
		if node.Get(key).Text() == "" {
			hook.Invalid = fmt.Sprintf("A handler of type %s needs %q.", handler.Type, key)
		}
	}
	if known, ok := vocab.EventNamed(event); ok && vocab.HandlerTypes.Has(handler.Type) && !known.Handlers.Has(handler.Type) {
		hook.Invalid = fmt.Sprintf("%s does not run handlers of type %s.", event, handler.Type)
	}
	return hook
}
