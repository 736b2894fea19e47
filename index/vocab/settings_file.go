package vocab

import (
	"math"
	"strings"
)

// only is a string that Claude Code refuses unless it is one of the values.
func only(values Names) *Shape {
	return stringMatching("one of "+strings.Join(values, ", "), "^("+strings.Join(values, "|")+")$")
}

func numberThat(is string, inRange func(float64) bool) *Shape {
	return &Shape{Type: Number, Is: is + ", without quotes", InRange: inRange}
}

var (
	permissionModes = splitNames("default manual acceptEdits auto dontAsk bypassPermissions plan")

	aCount    = numberThat("a whole number above zero", func(n float64) bool { return n > 0 && n == math.Trunc(n) })
	onFailure = only(splitNames("continue block"))
	// An entry that is no rule costs only itself.
	aRuleList = arrayShape("a list of rules", anything)
)

// HookHandler is the shape of one handler in a settings file.
var HookHandler = &Shape{Type: Object, Is: "an object", Required: splitNames("type"), Tag: "type",
	Keys: Keys{
		"type": only(HandlerTypes), "if": aString, "statusMessage": aString, "once": aBoolean,
		"timeout": numberThat("a number of seconds above zero", func(n float64) bool { return n > 0 }),
	},
	Variants: Keys{
		"command": objectShape("command", Keys{
			"command": aString, "args": aList, "shell": only(splitNames("bash powershell")), "async": aBoolean, "asyncRewake": aBoolean,
			"onFailure": onFailure,
		}),
		"http":     objectShape("url", Keys{"url": aURL, "headers": mapShape(aString), "allowedEnvVars": aList, "onFailure": onFailure}),
		"mcp_tool": objectShape("server tool", Keys{"server": aString, "tool": aString}),
		"prompt":   objectShape("prompt", Keys{"prompt": aString, "model": aString}),
		"agent":    objectShape("prompt", Keys{"prompt": aString, "model": aString}),
	},
}

// guardHooks checks the guard events alone, since under any other event a wrong entry costs only itself.
var guardHooks = func() *Shape {
	groups := arrayShape("", objectShape("hooks", Keys{"matcher": aString, "hooks": arrayShape("a list of handlers", HookHandler)}))
	keys := Keys{}
	for _, event := range GuardEvents {
		keys[event] = anyOfShapes("a list of groups", groups, &Shape{Type: Null})
	}
	return &Shape{Keys: keys}
}()

// SettingsFile is the shape of settings.json. It holds only the keys for which one wrong value is known to make Claude Code
// reject the whole file.
var SettingsFile = objectShape("", Keys{
	"hooks": guardHooks,
	"permissions": objectShape("", Keys{
		"allow": aRuleList, "ask": aRuleList, "deny": aRuleList, "defaultMode": only(permissionModes), "additionalDirectories": aList,
	}),
	"enabledPlugins": mapShape(anyOfShapes(aBoolean.Is, aBoolean, aList)),
	"skillOverrides": mapShape(only(splitNames("on name-only user-invocable-only off"))),
	"statusLine":     objectShape("type command", Keys{"type": stringMatching(`"command"`, "^command$"), "command": aString}),
	"attribution": anyOfShapes("true, false or an object", aBoolean,
		objectShape("", Keys{"commit": aString, "pr": aString, "sessionUrl": aBoolean})),

	"env": anObject, "sandbox": anObject, "claudeMdExcludes": aList,
	"model": aString, "agent": aString, "outputStyle": aString, "apiKeyHelper": aString,
	"disableAllHooks": aBoolean, "disableWorkflows": aBoolean, "disableBundledSkills": aBoolean, "autoMemoryEnabled": aBoolean,
	"enableAllProjectMcpServers": aBoolean, "includeCoAuthoredBy": aBoolean, "alwaysThinkingEnabled": aBoolean,
	"cleanupPeriodDays": aCount, "skillListingMaxDescChars": aCount,
	"skillListingBudgetFraction": numberThat("a number above 0 and at most 1", func(n float64) bool { return n > 0 && n <= 1 }),
})
