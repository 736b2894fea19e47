package lint

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/parse"
	"github.com/skillatlas/skillatlas/index/typo"
	"github.com/skillatlas/skillatlas/index/vocab"
)

func fixSettings(x *fixer) error {
	return x.rewriteJSON(x.Path, func(t jsonText, root *parse.Node) jsonText {
		if strings.HasPrefix(path.Base(x.Path), "settings") {
			t = x.mendValues(t, root, vocab.SettingsFile, "")
		}
		return x.mendHooks(t)
	})
}

func fixHookShapes(x *fixer) error {
	return x.rewriteJSON(x.Path, func(t jsonText, _ *parse.Node) jsonText { return x.mendHooks(t) })
}

// mendHooks mends one mistake at a time, since one often hides the next.
func (x *fixer) mendHooks(t jsonText) jsonText {
	for {
		root, _ := parse.PlainJSON(string(t))
		next := x.mendFirstHookMistake(t, root)
		if next == t {
			return t
		}
		t = next
	}
}

func (x *fixer) mendFirstHookMistake(t jsonText, root *parse.Node) jsonText {
	hooks := root.Get("hooks")
	if hooks == nil && parse.HasEvents(root) && path.Base(x.Path) == "hooks.json" {
		return wrapEvents(t, root)
	}
	if hooks.Is(parse.List) {
		return groupByEvent(t, hooks)
	}
	for _, event := range hooks.Pairs() {
		if _, known := vocab.EventNamed(event.Key); !known || event.Is(parse.Null) {
			continue
		}
		if !event.Is(parse.List) {
			if !isHandler(event) && event.Get("hooks") == nil {
				continue
			}
			return t.replace(event, t.enclose(event, t.spansLines(event), "[]", t.value(event)))
		}
		for _, group := range event.Items() {
			if next := x.mendGroup(t, group); next != t {
				return next
			}
		}
	}
	return t
}

// isHandler reports whether a value is a handler, or a command that stands for one.
func isHandler(node *parse.Node) bool {
	return node.Quoted && node.Text() != "" || node.Get("command").Text() != "" || vocab.HandlerTypes.Has(node.Get("type").Text())
}

func wrapEvents(t jsonText, root *parse.Node) jsonText {
	var events, others []string
	for _, pair := range root.Pairs() {
		if pair.Is(parse.Scalar) {
			others = append(others, t.member(pair))
		} else {
			events = append(events, t.member(pair))
		}
	}
	onLines := t.spansLines(root)
	return t.replace(root, t.block(onLines, "{}", append(others, `"hooks": `+t.block(onLines, "{}", events...))...))
}

// groupByEvent turns a list of hooks that each name their event into a map from events.
func groupByEvent(t jsonText, list *parse.Node) jsonText {
	var events []string
	groups, onLines := map[string][]string{}, t.spansLines(list)
	for _, hook := range list.Items() {
		event := hook.Get("event").Text()
		if _, known := vocab.EventNamed(event); !known || hook.Get("matcher").Is(parse.Map) {
			return t
		}
		if groups[event] == nil {
			events = append(events, event)
		}
		groups[event] = append(groups[event], t.block(t.spansLines(hook), "{}", membersBut(t, hook, "event")...))
	}
	if events == nil {
		return t
	}
	for i, event := range events {
		events[i] = quoteJSON(event) + ": " + t.block(onLines, "[]", groups[event]...)
	}
	return t.replace(list, t.enclose(list, onLines, "{}", events...))
}

func membersBut(t jsonText, object *parse.Node, key string) (members []string) {
	for _, pair := range object.Pairs() {
		if pair.Key != key {
			members = append(members, t.member(pair))
		}
	}
	return members
}

// filterKeys are keys by which other programs limit a hook. Claude Code would pass over them, and run the hook for everything.
var filterKeys = strings.Fields("matchers match pattern patterns filter condition when tool tools tool_name enabled disabled")

func (x *fixer) mendGroup(t jsonText, group *parse.Node) jsonText {
	matcher, handlers, onLines := group.Get("matcher"), group.Get("hooks"), t.spansLines(group)
	isFilter := func(key string) bool { return slices.Contains(filterKeys, key) && group.Get("server") == nil }
	switch {
	case matcher.Is(parse.Map) || slices.ContainsFunc(group.Keys(), isFilter):
		return t
	case matcher.Is(parse.List) && len(matcher.Texts()) == len(matcher.Items()):
		return t.replace(matcher, quoteJSON(strings.Join(matcher.Texts(), "|")))
	case handlers == nil && isHandler(group):
		handler, members := t.of(group), []string{}
		if group.Is(parse.Map) {
			handler = t.block(onLines, "{}", membersBut(t, group, "matcher")...)
		}
		if matcher != nil {
			members = append(members, t.member(matcher))
		}
		return t.replace(group, t.enclose(group, onLines, "{}", append(members, `"hooks": `+t.block(onLines, "[]", handler))...))
	case handlers != nil && !handlers.Is(parse.List) && isHandler(handlers):
		return t.replace(handlers, t.enclose(handlers, t.spansLines(handlers), "[]", t.value(handlers)))
	}
	for _, handler := range slices.Backward(handlers.Items()) {
		switch {
		case !isHandler(handler):
		case handler.Quoted:
			t = t.replace(handler, `{"type": "command", "command": `+t.of(handler)+"}")
		case handler.Get("type") == nil:
			t = t.insertBefore(handler.Get("command"), `"type": "command"`)
		default:
			t = x.mendValues(t, handler, vocab.HookHandler, "")
		}
	}
	return t
}

var (
	toolComparison = regexp.MustCompile(`^(?:tool(?:_name)?\s*===?\s*["'](\w+)["']|(\w+))$`)
	permissionRule = regexp.MustCompile(`^(\w+)\([^()|]+\)$`)
)

// meantMatcher returns the list of tools that a matcher names in another way, or "".
func meantMatcher(matcher string) string {
	names := strings.Split(matcher, "||")
	if exactNames.MatchString(matcher) {
		names = strings.FieldsFunc(matcher, func(r rune) bool { return strings.ContainsRune("|, ", r) })
	}
	for i, name := range names {
		if parts := toolComparison.FindStringSubmatch(strings.TrimSpace(name)); parts != nil {
			name = parts[1] + parts[2]
		}
		switch isMCP := strings.HasPrefix(name, "mcp__") && exactNames.MatchString(name); {
		case isMCP && strings.Count(name, "__") == 1:
			name += "__.*"
		case !isMCP && !everyTool.Has(name):
			if name = typo.Closest(name, vocab.Tools); name == "" {
				return ""
			}
		}
		names[i] = name
	}
	return strings.Join(names, "|")
}

func fixMatcher(x *fixer) error {
	h := x.item(x.Item).Handler
	if h == nil {
		return ErrNoFix
	}
	event, known := vocab.EventNamed(h.Event)
	if !known {
		return x.rewriteJSON(x.Path, func(t jsonText, root *parse.Node) jsonText {
			hooks, meant := root.Get("hooks"), suggestHookEvent(h.Event)
			if hooks.Get(h.Event) == nil || hooks.Get(meant) != nil {
				return t
			}
			return t.renameKey(hooks.Get(h.Event), meant)
		})
	}
	if event.Matches != vocab.ToolName {
		return needsChoice("the hook has to filter in its script, or do without")
	}
	return x.rewriteMember("matcher", func(t jsonText, matcher, group *parse.Node) jsonText {
		if meant := meantMatcher(matcher.Text()); meant != "" {
			return t.replace(matcher, quoteJSON(meant))
		}
		rule, handlers := permissionRule.FindStringSubmatch(matcher.Text()), group.Get("hooks").Items()
		if rule == nil || !vocab.Tools.Has(rule[1]) ||
			slices.ContainsFunc(handlers, func(h *parse.Node) bool { return h.Get("if") != nil || h.Get("type") == nil }) {
			return t
		}
		condition, shift := `"if": `+t.of(matcher), 0
		for _, handler := range slices.Backward(handlers) {
			next := t.insertBefore(handler.Get("type"), condition)
			if handler.From < matcher.From {
				shift += len(next) - len(t)
			}
			t = next
		}
		return t.splice(matcher.From+shift, matcher.To+shift, quoteJSON(rule[1]))
	})
}
