package vocab

import (
	"regexp"
	"strings"

	"github.com/skillatlas/skillatlas/index/redact"
)

var lowerCaseTool = regexp.MustCompile(`^[a-z][A-Za-z]*$`)

// WhyDropped says why Claude Code drops a rule from the permission list "allow", "ask" or "deny", or returns "".
func WhyDropped(list, rule string) string {
	tool, specifier := SplitRule(rule)
	hasSpecifier, masked := strings.Contains(rule, "("), strings.Contains(rule, redact.Mask)
	// Deny and ask rules may test a parameter, as in Agent(model:opus).
	mayNameKey := masked || strings.Contains(specifier, ":")
	switch {
	case lowerCaseTool.MatchString(tool):
		return "A tool's name starts with a capital."
	case !hasSpecifier:
	case !masked && !strings.HasSuffix(strings.TrimSpace(rule), ")"):
		return "It must end with its closing bracket."
	case strings.HasSuffix(rule, tool+"()"), tool == "Bash" && specifier == ":*":
		return "Write a pattern in the brackets, or leave them out."
	case tool == "WebFetch" && (strings.Contains(specifier, "://") || !mayNameKey && specifier != "*"):
		return "WebFetch takes a host, as in WebFetch(domain:example.com)."
	case strings.HasPrefix(tool, "mcp__") && (list == "allow" || !mayNameKey):
		return "An MCP tool takes no pattern in brackets."
	}
	return ""
}
