package calls

import (
	"strings"
	"unicode/utf8"
)

func isWordByte(b byte) bool {
	return b|0x20 >= 'a' && b|0x20 <= 'z' || b >= '0' && b <= '9' || b == '_'
}

// trim returns a line without the blanks around it, and the width of its indent.
func trim(line string) (text string, indent int) {
	for indent < len(line) && (line[indent] == ' ' || line[indent] == '\t') {
		indent++
	}
	end := len(line)
	for end > indent && (line[end-1] == '\n' || line[end-1] == ' ' || line[end-1] == '\t' || line[end-1] == '\r') {
		end--
	}
	return line[indent:end], indent
}

// head returns at most the first n bytes of text, in whole characters.
func head(text string, n int) string {
	if len(text) <= n {
		return text
	}
	for n > 0 && !utf8.RuneStart(text[n]) {
		n--
	}
	return text[:n]
}

// tail returns at most the last n bytes of text, in whole characters.
func tail(text string, n int) string {
	at := max(len(text)-n, 0)
	for at < len(text) && !utf8.RuneStart(text[at]) {
		at++
	}
	return text[at:]
}

// stopAt returns the length of the full stop or cell border at at, or 0.
func stopAt(text string, at int) int {
	switch text[at] {
	case '|':
		return 1
	case '.', '!', '?':
		rest := strings.TrimLeft(head(text[at+1:], 4), "*")
		if strings.HasPrefix(rest, " ") && !strings.HasSuffix(text[:at], "e.g") && !strings.HasSuffix(text[:at], "i.e") {
			return 1
		}
	case "。"[0]:
		if strings.HasPrefix(text[at:], "。") {
			return len("。")
		}
	}
	return 0
}

func lastSentence(text string) string {
	for at := len(text) - 1; at >= 0; at-- {
		if size := stopAt(text, at); size > 0 {
			return text[at+size:]
		}
	}
	return text
}

func firstSentence(text string) string {
	for at := range len(text) {
		if stopAt(text, at) > 0 {
			return text[:at]
		}
	}
	return text
}

var clauseMarks = []string{", ", "; ", "(", ": ", ":*", "—", " - ", "→", "->", "，", "；", "（", "：", " then ", " but ", "则", "然后", "–",
	"場合", "たら"}

func lastClause(text string) string {
	for _, mark := range clauseMarks {
		if strings.Contains(text, mark) { // several times as fast as LastIndex
			text = text[strings.LastIndex(text, mark)+len(mark):]
		}
	}
	return text
}

func firstClause(text string) string {
	for _, mark := range clauseMarks {
		text, _, _ = strings.Cut(text, mark)
	}
	return text
}

// inQuotation reports whether text ends inside quoted speech.
func inQuotation(text string) bool {
	open := strings.Count(text, `"`)%2 == 1 && !strings.HasSuffix(text, `"`)
	return open || strings.Count(text, "“") > strings.Count(text, "”") || strings.Count(text, "「") > strings.Count(text, "」")
}

// withoutBrackets drops the remarks in brackets that a text has closed.
func withoutBrackets(text string) string {
	for {
		end := strings.IndexByte(text, ')')
		start := strings.LastIndexByte(text[:max(end, 0)], '(')
		if start < 0 {
			return text
		}
		text = text[:start] + text[end+1:]
	}
}
