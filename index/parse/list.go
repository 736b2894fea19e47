package parse

import "strings"

// SplitList splits a list that is written as one string. It breaks at commas,
// and at spaces if asked, but never inside Tool(a, b) or {a,b}.
func SplitList(text string, onSpaces bool) []string {
	text = strings.TrimSpace(text)
	// The lenient parse of frontmatter turns a list such as [a, b] into a string that still has its brackets.
	if strings.HasPrefix(text, "[") && strings.HasSuffix(text, "]") && !strings.Contains(text[:len(text)-1], "]") {
		text = text[1 : len(text)-1]
	}
	var entries []string
	start, depth := 0, 0
	for at := range len(text) + 1 {
		if at < len(text) {
			c := text[at]
			switch {
			case c == '(' || c == '{':
				depth++
			case (c == ')' || c == '}') && depth > 0:
				depth--
			}
			if separates := c == ',' || c == '\n' || onSpaces && (c == ' ' || c == '\t'); depth > 0 || !separates {
				continue
			}
		}
		if entry := strings.Trim(text[start:at], " \t\n\"'"); entry != "" {
			entries = append(entries, entry)
		}
		start = at + 1
	}
	return entries
}
