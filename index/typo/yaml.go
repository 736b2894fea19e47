package typo

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

var (
	yamlError   = regexp.MustCompile(`^(?:yaml: )?(?:line (\d+): )?(.*)`)
	oddSpace    = regexp.MustCompile(`(?m)^[ -]*[\w-]*(?::?[\x{a0}\x{202f}\x{3000}]|：)`)
	tabIndent   = regexp.MustCompile(`(?m)^[ -]*\t`)
	unspacedKey = regexp.MustCompile(`^([ -]*)[\w-]+:(?:[^\s/\\:]|/[^/])`)
	bareAlias   = regexp.MustCompile(`[-:] \*`)
)

// InYAML explains a YAML parser's error by the typo that caused it. If it finds none, it returns the parser's own words.
// It quotes none of the text, which may hold a secret.
func InYAML(parserError, text string) (line int, cause string) {
	match := yamlError.FindStringSubmatch(parserError)
	line, _ = strconv.Atoi(match[1])
	line, cause = max(line, 1), match[2]
	says := func(words string) bool { return strings.Contains(cause, words) }
	lineAt := func(offset int) int { return strings.Count(text[:max(offset, 0)], "\n") + 1 }
	space, tab, tight := oddSpace.FindStringIndex(text), tabIndent.FindStringIndex(text), findMissingSpaceAfterColon(text, line)
	switch {
	case says("control characters"):
		line = lineAt(strings.IndexFunc(text, func(r rune) bool { return unicode.IsControl(r) && !unicode.IsSpace(r) }))
	case space != nil:
		return lineAt(space[0]), "a non-breaking space or full-width character stands where YAML needs a plain space or colon"
	case says("end of stream"), says("document indicator"):
		cause = "a quote is never closed"
	case says("unknown anchor"), says("expected alphabetic or numeric"):
		cause = "a value starts with * or & and needs quotes"
		if at := bareAlias.FindStringIndex(text); at != nil && line == 1 { // the parser gave no line
			line = lineAt(at[1] - 1)
		}
	case tab != nil && (says("cannot start any token") || says("a tab character")):
		return max(line, lineAt(tab[0])), "a line is indented with a tab, and YAML needs spaces"
	case tight > 0:
		return tight, "a key needs a space after its colon"
	case says("mapping values are not allowed"):
		cause = "a value holds \": \" and needs quotes, or a key is indented wrongly"
	case says("could not find expected ':'"):
		cause = "a line is neither \"key: value\" nor indented under one"
	}
	return line, cause
}

// findMissingSpaceAfterColon returns the number of a line such as "key:value", which lacks the space after the colon. An indented
// line may be prose, so it counts only at or just before the line of the parser's error.
func findMissingSpaceAfterColon(text string, errorLine int) int {
	number := 0
	for line := range strings.Lines(text) {
		number++
		if match := unspacedKey.FindStringSubmatch(line); match != nil && (match[1] == "" || number == errorLine || number == errorLine-1) {
			return number
		}
	}
	return 0
}
