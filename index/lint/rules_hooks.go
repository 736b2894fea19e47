package lint

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/parse"
	"github.com/skillatlas/skillatlas/index/typo"
	"github.com/skillatlas/skillatlas/index/vocab"
)

const guardScript = `\"$CLAUDE_PROJECT_DIR\"/.claude/hooks/guard.sh`

var hookRules = []rule{{
	id: "hook-cannot-fire", severity: model.Warning, title: "A hook can never fire",
	explanation: "A matcher is tested against one word, such as the tool's name, and letter case counts. It is a list of exact names or " +
		"a regular expression, never a permission rule or a condition. To filter on a tool's input, add ´if´ to the handler; that works " +
		"on tool events only. Names are separated by ´|´ or a comma, not by a space. Every tool of an MCP server is ´mcp__server__.*´.",
	failing: hook("PreToolUse", "Bash(git push *)", "make test"),
	passing: settings(`{"hooks": {"PreToolUse": [{
  "matcher": "Bash",
  "hooks": [{"type": "command", "if": "Bash(git push *)", "command": "make test"}]
}]}}`),
	fix: fix{"In JSON, corrects an event's or a tool's name, and moves a permission rule to ´if´.", fixMatcher},
	checkItem: func(c *pass, item *model.Item) {
		if h := item.Handler; h != nil {
			if why := whyHookNeverFires(h); why != "" {
				c.reportAbout(parse.HookSubject(h), item, h.MatcherLine, "This %s hook never fires. %s", h.Event, why)
			}
		}
	},
}, {
	id: "ignored-matcher", severity: model.Warning, title: "A hook's matcher filters nothing",
	explanation: "This event takes no matcher, or the matcher holds ´||´, which as a regular expression matches everything. " +
		"The hook runs every time. Join tools with one ´|´. For an event without a matcher, remove it and filter in the script.",
	failing:   hook("PreToolUse", "tool == 'Edit' || tool == 'Write'", "make test"),
	passing:   hook("PreToolUse", "Edit|Write", "make test"),
	fix:       fix{"In JSON, writes tools that are joined by ´||´ as a list. It deletes no matcher.", fixMatcher},
	checkItem: reportIgnoredMatcher,
}, {
	id: "missing-script", severity: model.Warning, title: "A hook's script does not exist",
	explanation: "The hook fails each time, and since only exit status 2 blocks, a guard lets everything through. Correct the path, or " +
		"commit the script. A command that tests for the file or has a fallback is not reported, nor is a git-ignored path, which a " +
		"build may create.",
	failing: hook("PreToolUse", "Bash", guardScript),
	passing: hook("PreToolUse", "Bash", guardScript) + file(".claude/hooks/guard.sh", "#!/bin/sh"),
	checkItem: func(c *pass, item *model.Item) {
		if item.Handler == nil {
			return
		}
		for _, script := range item.Handler.Scripts {
			if script.Missing && !c.Tree.MayBeBuilt(script.Path, item.Path) {
				c.reportAbout(script.Path, item, item.Line, "This %s hook runs %s, which does not exist.", item.Handler.Event, script.Path)
			}
		}
	},
}, {
	id: "unset-variable", severity: model.Warning, title: "A hook reads a variable that is never set",
	explanation: "Variables such as ´$CLAUDE_FILE_PATH´ and ´$TOOL_INPUT´ appear in many articles, but Claude Code does not set them, " +
		"so they are empty. The event arrives as JSON on standard input. ´$CLAUDE_PLUGIN_ROOT´ is set only for a plugin's hooks.",
	failing:   hook("PostToolUse", "Edit", "gofmt -w $CLAUDE_FILE_PATH"),
	passing:   hook("PostToolUse", "Edit", "jq -r .tool_input.file_path | xargs gofmt -w"),
	checkItem: reportUnsetHookVariables,
}, {
	id: "timeout-in-milliseconds", severity: model.Note, title: "A hook's timeout looks like milliseconds",
	explanation: "´timeout´ is in seconds, so 5000 lets a hook that hangs hold up the session for over an hour. Divide it by 1,000. " +
		"Each file gets one note.",
	failing: settings(`{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "make test", "timeout": 5000}]}]}}`),
	passing: settings(`{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "make test", "timeout": 1800}]}]}}`),
	check:   timeoutsInMilliseconds,
}}

func timeoutsInMilliseconds(c *pass) {
	reported := map[string]bool{}
	for _, item := range c.Items {
		// People who mean many minutes write 1800 or 3600, and not whole thousands.
		if h := item.Handler; h != nil && h.Timeout > 0 && math.Mod(h.Timeout, 1000) == 0 && isChecked(item) && !reported[item.Path] {
			reported[item.Path] = true
			c.report(item, item.Line, "The timeout is in seconds, so %.0f is about %.0f minutes.", h.Timeout, h.Timeout/60)
		}
	}
}

func suggestHookEvent(name string) string {
	var events []string
	for _, event := range vocab.Events {
		events = append(events, event.Name)
	}
	return typo.Closest(name, events)
}

var (
	exactNames = regexp.MustCompile(`^[\w ,|-]+$`)
	// countedRepeat matches a counted repetition such as x{1000}, which makes a regular expression very large when compiled.
	countedRepeat = regexp.MustCompile(`\{\d+(,\d*)?\}`)
	// notAName matches characters that no tool's name holds, or the start of a permission rule.
	notAName = regexp.MustCompile(`[ "'=&/]|^[A-Z]\w+[(:]|^\*`)
)

func whyHookNeverFires(h *model.Handler) string {
	event, known := vocab.EventNamed(h.Event)
	onTools := event.Matches == vocab.ToolName
	switch {
	case !known:
		if meant := suggestHookEvent(h.Event); meant != "" {
			return "The event is spelt " + meant + "."
		}
	case event.Matches == vocab.Unconfirmed:
	case h.If != "" && !onTools:
		return `"if" works on tool events only.`
	case isMatchAllPattern(h.Matcher):
	case (onTools || event.Values != nil || slices.Contains(openValueEvents, h.Event)) && allMatcherNamesContainSpaces(h.Matcher):
		return "A space does not separate names. Put | between them."
	case h.Event == "StopFailure" && exactNames.MatchString(h.Matcher) && !slices.ContainsFunc(strings.Split(h.Matcher, "|"), isSingleWord):
		return "StopFailure separates error types with | alone, and none holds a hyphen, space or comma."
	case slices.Contains(openValueEvents, h.Event) && matcherListsOnlyTools(h.Matcher):
		return fmt.Sprintf("Its matcher is tested against the %s, not a tool's name.", event.Matches)
	case onTools:
		return whyNoToolMatches(h.Matcher)
	case event.Values != nil && !mayMatchAnyName(h.Matcher, event.Values):
		return fmt.Sprintf("Its matcher is tested against the %s, one of %s.", event.Matches, strings.Join(event.Values, ", "))
	}
	return ""
}

func isMatchAllPattern(matcher string) bool {
	return slices.Contains([]string{"", "*", ".*", "**", ".+", "^.*$"}, strings.TrimSpace(matcher))
}

func splitMatcherNames(matcher string) []string {
	var names []string
	for _, name := range strings.FieldsFunc(matcher, func(r rune) bool { return r == '|' || r == ',' }) {
		name = strings.TrimSpace(name)
		if name != "" {
			names = append(names, name)
		}
	}
	return names
}

// allMatcherNamesContainSpaces reports whether every name in a hook's matcher contains a space. No tool name or documented matcher value
// contains one.
func allMatcherNamesContainSpaces(matcher string) bool {
	names := splitMatcherNames(matcher)
	return exactNames.MatchString(matcher) && names != nil &&
		!slices.ContainsFunc(names, func(name string) bool { return !strings.Contains(name, " ") })
}

func isSingleWord(name string) bool { return !strings.ContainsAny(name, "-, ") }

// openValueEvents lists the hook events whose possible matcher values grow with each Claude Code release. For these events, only a matcher
// that is a tool's name is certainly wrong.
var openValueEvents = []string{"Notification", "StopFailure", "InstructionsLoaded"}

func matcherListsOnlyTools(matcher string) bool {
	names := splitMatcherNames(matcher)
	return names != nil && !slices.ContainsFunc(names, func(name string) bool {
		return !everyTool.Has(name) && !strings.HasPrefix(name, "mcp__")
	})
}

// mayMatchAnyName reports whether a matcher can match one of the names. It assumes so for an expression that only JavaScript can
// read, or that is costly to try.
func mayMatchAnyName(matcher string, names vocab.Names) bool {
	if exactNames.MatchString(matcher) {
		return slices.ContainsFunc(splitMatcherNames(matcher), names.Has)
	}
	if countedRepeat.MatchString(matcher) {
		return true
	}
	pattern, err := regexp.Compile(matcher)
	if failure, failed := errors.AsType[*syntax.Error](err); failed {
		invalidInJavaScript := []syntax.ErrorCode{syntax.ErrMissingParen, syntax.ErrUnexpectedParen, syntax.ErrMissingRepeatArgument}
		return !slices.Contains(invalidInJavaScript, failure.Code)
	}
	return slices.ContainsFunc(names, pattern.MatchString)
}

// whyNoToolMatches says why a matcher matches no tool, or returns "". A well-formed unknown name is accepted, as it may be a
// new tool's.
func whyNoToolMatches(matcher string) string {
	if mayMatchAnyName(matcher, everyTool) {
		return ""
	}
	if !exactNames.MatchString(matcher) {
		mayBeMCPTool := func(part string) bool { return !notAName.MatchString(part) && strings.Contains(part, "mcp") }
		if slices.ContainsFunc(strings.Split(matcher, "|"), mayBeMCPTool) || !notAName.MatchString(matcher) {
			return ""
		}
		return "Its matcher is read as a regular expression and tested against the tool's name alone, which it cannot match."
	}
	why := ""
	for _, name := range splitMatcherNames(matcher) {
		switch meant := typo.Closest(name, vocab.Tools); {
		case strings.HasPrefix(name, "mcp__") && strings.Count(name, "__") == 1:
			why = fmt.Sprintf("%s names a server, not a tool. Write %[1]s__.* instead.", name)
		case meant != "":
			why = fmt.Sprintf("No tool is named %s. Write %s.", name, meant)
		default:
			return ""
		}
	}
	return why
}

func reportIgnoredMatcher(c *pass, item *model.Item) {
	h := item.Handler
	if h == nil || isMatchAllPattern(h.Matcher) {
		return
	}
	// An agent's Stop hook becomes SubagentStop, which takes a matcher.
	switch event, known := vocab.EventNamed(h.Event); {
	case known && event.Matches == "" && (h.Owner == "" || h.Event != "Stop"):
		c.reportAbout(parse.HookSubject(h), item, h.MatcherLine, "%s takes no matcher, so this hook runs every time.", h.Event)
	case strings.Contains(h.Matcher, " || ") && !exactNames.MatchString(h.Matcher):
		c.reportAbout(parse.HookSubject(h), item, h.MatcherLine,
			"The matcher is read as a regular expression, in which || matches everything, so this hook runs every time.")
	}
}

// neverSetVariable matches the variables that articles cite and Claude Code never sets.
var neverSetVariable = regexp.MustCompile(`^(?:CLAUDE_)?TOOL_(?:INPUT|OUTPUT|NAME|RESULT|RESPONSE|ARGS|SUCCESS|EXIT_CODE)|` +
	`^CLAUDE_(?:FILE|FILES|FILE_PATHS?|USER_PROMPT|PROMPT|COMMAND|NOTIFICATION)$`)

func reportUnsetHookVariables(c *pass, item *model.Item) {
	if item.Handler == nil || !strings.Contains(item.Description, "$") {
		return
	}
	var unset []string
	advice := "Read the event's JSON from standard input instead."
	for _, name := range parse.Variables(item.Handler) {
		outsidePlugin := vocab.PluginVariables.Has(name) && item.Plugin == "" && item.Status != model.Library
		if !outsidePlugin && !neverSetVariable.MatchString(name) || c.setsVariable(name) {
			continue
		}
		unset = append(unset, "$"+name)
		if outsidePlugin {
			advice = "Outside a plugin, start paths at $CLAUDE_PROJECT_DIR."
		}
	}
	if unset != nil {
		c.reportAbout(strings.Join(unset, ", "), item, item.Line, "Claude Code does not set %s for this hook. %s",
			formatTruncatedList(unset), advice)
	}
}
