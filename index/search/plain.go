package search

import (
	"regexp"
	"slices"
	"strings"
)

// blockMarks are the characters that start Markdown headings, list items and quotations, or draw horizontal rules and table borders.
const blockMarks = "#>-*+=|:"

var (
	// A glob such as **/*.go keeps its stars.
	inlineMarks = strings.NewReplacer("**/", "**/", "/**", "/**", "**", "", "`", "")
	link        = regexp.MustCompile(`!?\[([^\[\]]*)\]\([^()\s]*\)`)
)

// plainText turns a piece of Markdown into one line of text, with a dot between blocks and between table cells. It
// uses no Markdown parser, because the piece may start or end in the middle of any construct.
func plainText(markdown string) string {
	var words []string
	separated := false
	for line := range strings.Lines(markdown) {
		line = strings.TrimSpace(line)
		if line == "" || strings.HasPrefix(line, "```") {
			separated = true
			continue
		}
		row := strings.HasPrefix(line, "|") || strings.HasSuffix(line, "|")
		if strings.Contains(line, "](") {
			line = link.ReplaceAllString(line, "$1")
		}
		opening := true
		for word := range strings.FieldsSeq(inlineMarks.Replace(line)) {
			if opening && strings.Trim(word, blockMarks) == "" || row && word == "|" {
				separated = true
				continue
			}
			if separated && words != nil && !endsClause(words[len(words)-1]) {
				words = append(words, "·")
			}
			words, separated, opening = append(words, word), false, false
		}
		separated = separated || line[0] == '#'
	}
	return strings.Join(words, " ")
}

func endsClause(word string) bool {
	return slices.ContainsFunc([]string{".", ":", "。", "："}, func(end string) bool { return strings.HasSuffix(word, end) })
}
