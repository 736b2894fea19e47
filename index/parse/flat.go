package parse

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// mostFlatKeys and longestFlatKey lie far below the limits of YAML and of this package, so that a flat frontmatter cannot break those.
	mostFlatKeys, longestFlatKey = 100, 100
	flatKeyBytes                 = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_-"
)

// parseFlatFrontmatter returns what YAML would for frontmatter whose lines are all a key and a simple text, and nil for any other.
// Two thirds of all frontmatter is of this sort, and the YAML parser takes ten times as long on it.
func parseFlatFrontmatter(head string) *Node {
	lines, opened := strings.CutPrefix(head, "---\n")
	if !opened || lines == "" || strings.Count(lines, "\n") > mostFlatKeys {
		return nil
	}
	root, at := &Node{Shape: Map, Line: 2}, len(head)-len(lines)
	for line := range strings.Lines(lines) {
		key, written, _ := strings.Cut(strings.TrimSuffix(line, "\n"), ": ")
		value, isSimple := simpleScalar(written)
		if !isSimple || key == "" || key[0] == '-' || len(key) > longestFlatKey || strings.Trim(key, flatKeyBytes) != "" {
			return nil
		}
		root.children = append(root.children, &Node{
			Shape: Scalar, Key: key, Line: root.Line + len(root.children), text: value, start: at + len(key) + len(": "),
			key: &Node{text: key, start: at},
		})
		at += len(line)
	}
	return root
}

// simpleScalar returns the value of a YAML scalar of one line, if it has no escape, comment or other syntax.
func simpleScalar(written string) (value string, isSimple bool) {
	if written == "" || strings.ContainsFunc(written, func(r rune) bool { return !unicode.IsGraphic(r) || r == utf8.RuneError }) {
		return "", false
	}
	if written[0] == '"' {
		inside, closed := strings.CutSuffix(written[1:], `"`)
		return inside, closed && !strings.ContainsAny(inside, `"\`)
	}
	first, _ := utf8.DecodeRuneInString(written)
	last := written[len(written)-1]
	return written, (unicode.IsLetter(first) || unicode.IsDigit(first)) && last != ':' && last != ' ' &&
		!strings.Contains(written, ": ") && !strings.Contains(written, " #") && !strings.EqualFold(written, "null")
}
