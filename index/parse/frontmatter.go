package parse

import (
	"fmt"
	"regexp"
	"strings"
)

// lateFrontmatterLines is how far down a misplaced opening "---" is looked for.
const lateFrontmatterLines = 12

var (
	topLevelValue = regexp.MustCompile(`(?m)^([\w-]+:[ \t]+)(\S.*?)[ \t]*$`)
	blockHeader   = regexp.MustCompile(`^[|>][+\-0-9]*(?:\s+#.*)?$`)
	anyKey        = regexp.MustCompile(`^[\w-]+:`)
	commonKey     = regexp.MustCompile(`^\s*(?:name|description|allowed-tools|argument-hint|tools|model|paths|hooks|mcpServers|` +
		`disable-model-invocation):`)
)

func isFrontmatterDelimiter(line string) bool { return strings.TrimRight(line, " \t\n") == "---" }

// splitFrontmatter returns the frontmatter, from the opening "---" up to the closing "---", and the body that follows.
// opened is true even if the closing "---" is missing.
func splitFrontmatter(text string) (head, body string, opened bool) {
	at := 0
	for line := range strings.Lines(text) {
		switch {
		case at == 0 && !isFrontmatterDelimiter(line):
			return "", text, false
		case at > 0 && isFrontmatterDelimiter(line):
			return text[:at], text[at+len(line):], true
		}
		at += len(line)
	}
	return "", text, at > 0
}

// runOnDescription matches a description that goes on, on a later line that is not a key.
var runOnDescription = regexp.MustCompile(`(?m)^description: +[^|>\s].*\n+(?:[ \t]+\S|<|[\w-]+ )`)

// adviceForSeveralLines returns the remedy for a description of several lines. Quoting the line that the parser names would only move
// the error down.
func adviceForSeveralLines(head string) string {
	if runOnDescription.MatchString(head) {
		return " Its description has several lines: indent them all below `description: |`."
	}
	return ""
}

// Head returns a file's frontmatter, or nil. Its secrets are not masked, so it
// serves only to see which keys are there.
func Head(text string) *Node {
	head, _, _ := splitFrontmatter(text)
	node, _ := parseFrontmatter(head)
	return node
}

// Body returns what follows a file's frontmatter. Its secrets are not masked.
func Body(text string) string {
	_, body, _ := splitFrontmatter(text)
	return body
}

// parseFrontmatter parses frontmatter as Claude Code does: strictly first, and after a failure again with quotes around the values
// that hold YAML's special characters. The head keeps its opening "---", which is valid YAML, so that lines count from the
// top of the file.
func parseFrontmatter(head string) (*Node, *SyntaxError) {
	node, _, err := parseLeniently(head)
	return node, err
}

// parseLeniently parses frontmatter strictly and, if that fails, again with special values quoted. If only the second
// attempt succeeds, rescued is the line at which the strict parse failed.
func parseLeniently(head string) (node *Node, rescued int, err *SyntaxError) {
	if len(head) > MaxFrontmatter {
		return nil, 0, &SyntaxError{Line: 1, Cause: fmt.Sprintf("it is larger than the limit of %d KiB", MaxFrontmatter>>10), PastLimit: true}
	}
	if flat := parseFlatFrontmatter(head); flat != nil {
		return flat, 0, nil
	}
	node, err = YAML(head)
	if err != nil && !err.PastLimit {
		if quoted := quoteSpecialValues(head); quoted != head {
			if node, second := YAML(quoted); second == nil {
				remapNodeOffsets(node, newLineTable(quoted), newLineTable(head))
				return node, max(err.Line, 1), nil
			}
		}
	}
	if err == nil && node.Shape != Map && node.Shape != Null {
		return nil, 0, NoKeys(node, head)
	}
	return node, 0, err
}

func quoteSpecialValues(head string) string {
	return topLevelValue.ReplaceAllStringFunc(head, func(line string) string {
		parts := topLevelValue.FindStringSubmatch(line)
		key, value := parts[1], parts[2]
		quoted := len(value) > 1 && strings.ContainsAny(value[:1], `"'`) && value[0] == value[len(value)-1]
		special := strings.Contains(value, ": ") || strings.ContainsAny(value, "`|{}[]*&#!>%@")
		if quoted || !special || blockHeader.MatchString(value) {
			return line
		}
		return key + "'" + strings.ReplaceAll(value, "'", "''") + "'"
	})
}

// remapNodeOffsets converts the offsets of nodes that were parsed from a copy of the text with added quotes back to
// offsets in the original file.
func remapNodeOffsets(node *Node, from, to lineTable) {
	if node.Shape == Scalar {
		line := from.lineAt(node.start)
		node.start = min(to.offsetOfLine(line)+node.start-from.offsetOfLine(line), len(to.text))
	}
	for _, child := range node.children {
		remapNodeOffsets(child, from, to)
	}
}

// lacksOpeningMarker reports whether a file starts with frontmatter fields, either without "---" or after dashes that an
// editor has replaced.
func lacksOpeningMarker(text string) bool {
	top := strings.TrimLeft(text, "-–—+ \t\n\u00a0\u200b\ufeff")
	return commonKey.MatchString(firstLine(top))
}

// findMisplacedFrontmatter returns the line of a frontmatter block that does not open
// the file, or 0.
func findMisplacedFrontmatter(text string) int {
	number, afterMarker := 0, false
	for line := range strings.Lines(text) {
		number++
		switch {
		case afterMarker && commonKey.MatchString(line):
			return number - 1
		case number > lateFrontmatterLines || strings.HasPrefix(line, "```"):
			return 0
		}
		afterMarker = strings.TrimSpace(line) == "---"
	}
	return 0
}

// findFrontmatterInCodeFence returns the line of a code fence that was pasted along with the definition in it, or 0. A fence below a
// heading is an example and does not count. Neither does one below other text, unless afterText is set.
func findFrontmatterInCodeFence(text string, afterText bool) int {
	lines := strings.SplitN(text, "\n", lateFrontmatterLines)
	for i, line := range lines {
		line = strings.TrimSpace(line)
		switch {
		case strings.HasPrefix(line, "```"), strings.HasPrefix(line, "~~~"):
			if lacksOpeningMarker(strings.Join(lines[i+1:], "\n")) {
				return i + 1
			}
			return 0
		case strings.HasPrefix(line, "#"), line != "" && !afterText:
			return 0
		}
	}
	return 0
}
