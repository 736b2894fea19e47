package search

import (
	"regexp"
	"slices"
	"strings"
)

// blockMarks are what Markdown sets before a heading, an item or a quotation,
// and makes its rules and the head lines of tables from.
const blockMarks = "#>-*+=|:"

var (
	// A glob such as **/*.go keeps its stars.
	inlineMarks = strings.NewReplacer("**/", "**/", "/**", "/**", "**", "", "`", "")
	link        = regexp.MustCompile(`!?\[([^\[\]]*)\]\([^()\s]*\)`)
)

// plain turns a piece of Markdown into one line of text, with a dot between
// blocks and between cells. The piece may be cut anywhere, so it is not parsed.
func plain(markdown string) string {
	var words []string
	parted := false
	for line := range strings.Lines(markdown) {
		line = strings.TrimSpace(line)
		if line == "" || strings.HasPrefix(line, "```") {
			parted = true
			continue
		}
		row := strings.HasPrefix(line, "|") || strings.HasSuffix(line, "|")
		if strings.Contains(line, "](") {
			line = link.ReplaceAllString(line, "$1")
		}
		opening := true
		for word := range strings.FieldsSeq(inlineMarks.Replace(line)) {
			if opening && strings.Trim(word, blockMarks) == "" || row && word == "|" {
				parted = true
				continue
			}
			if parted && words != nil && !endsClause(words[len(words)-1]) {
				words = append(words, "·")
			}
			words, parted, opening = append(words, word), false, false
		}
		parted = parted || line[0] == '#'
	}
	return strings.Join(words, " ")
}

func endsClause(word string) bool {
	return slices.ContainsFunc([]string{".", ":", "。", "："}, func(end string) bool { return strings.HasSuffix(word, end) })
}
