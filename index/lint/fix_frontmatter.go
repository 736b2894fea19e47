package lint

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/skillatlas/skillatlas/index/parse"
)

var (
	keyAndValue = regexp.MustCompile(`^([\w-]+):[ \t]*(.*?)[ \t]*$`)
	listEntry   = regexp.MustCompile(`^([ \t]*- +)(.*?)[ \t]*$`)
	blockHeader = regexp.MustCompile(`^[|>][+-]?$`)
	// bodyText matches a heading or a code fence. In frontmatter, it means that the closing --- is really a rule in the body.
	bodyText         = regexp.MustCompile("(?m)^(?:#+ |```)")
	escapeOrQuote    = regexp.MustCompile(`\\.|"`)
	proseFields      = []string{"description", "when_to_use"}
	wordsOfDialogues = []string{"user", "assistant", "commentary", "example", "http", "https"}
)

func isDelimiter(line string) bool { return strings.TrimRight(line, " \t") == "---" }

// fixFrontmatter mends every entry that is not strict YAML, since a parser only ever names the first.
func fixFrontmatter(x *fixer) error {
	return x.rewrite(x.Path, func(text string) (string, error) {
		lines := strings.Split(text, "\n")
		end := slices.IndexFunc(lines[1:], isDelimiter) + 1
		if end == 0 {
			// The fields end at the first blank line, if a heading follows it or the text ends.
			end = slices.IndexFunc(lines, func(line string) bool { return line == "" || strings.HasPrefix(line, "# ") })
			if rest := strings.TrimSpace(strings.Join(lines[max(end, 0):], "\n")); end < 1 || rest != "" && !strings.HasPrefix(rest, "#") {
				return "", needsChoice("it is not clear where the frontmatter ends")
			}
			lines = slices.Insert(lines, end, "---")
		}
		var head []string
		for _, entry := range splitEntries(lines[1:end]) {
			mended, ok := mendEntry(entry)
			if !ok {
				return "", needsChoice("it is not clear what the frontmatter is meant to say")
			}
			head = append(head, mended...)
		}
		return strings.Join(slices.Replace(lines, 1, end, head...), "\n"), nil
	})
}

// splitEntries groups frontmatter's lines by the key that they belong to. The examples of a description often stand unindented,
// and have lines such as "user: Hello" that only look like keys.
func splitEntries(lines []string) (entries [][]string) {
	inProse, openExamples := false, 0
	for _, line := range lines {
		key := ""
		if parts := keyAndValue.FindStringSubmatch(line); parts != nil {
			key = parts[1]
		}
		isField := isFieldOfAnyKind(key) && key != "context"
		isProse := inProse && key != "" && !isField &&
			(openExamples > 0 || unicode.IsUpper(rune(key[0])) || slices.Contains(wordsOfDialogues, key))
		if key != "" && !isProse || entries == nil {
			entries, inProse, openExamples = append(entries, nil), slices.Contains(proseFields, key), 0
		}
		entries[len(entries)-1] = append(entries[len(entries)-1], line)
		openExamples += strings.Count(line, "<example>") - strings.Count(line, "</example>")
	}
	return entries
}

func isStrictYAML(lines ...string) bool {
	node, err := parse.YAML(strings.Join(lines, "\n"))
	return err == nil && (node.Is(parse.Map) || node.Is(parse.Null))
}

// mendEntry returns the lines of one key and its value as strict YAML.
func mendEntry(entry []string) (mended []string, ok bool) {
	if isStrictYAML(entry...) {
		return entry, true
	}
	parts := keyAndValue.FindStringSubmatch(entry[0])
	if parts == nil {
		return nil, false
	}
	end := len(entry)
	for end > 1 && (strings.TrimSpace(entry[end-1]) == "" || strings.HasPrefix(entry[end-1], "#")) {
		end--
	}
	key, value, rest := parts[1], parts[2], slices.Clone(entry[1:end])
	isProse := slices.Contains(proseFields, key)
	switch {
	case bodyText.MatchString(strings.Join(rest, "\n")):
		return nil, false
	case len(rest) == 0 && isStrictYAML(key+": "+value):
		mended = []string{key + ": " + value}
	case len(rest) == 0 && !isProse && key != "argument-hint" && strings.HasPrefix(value, "[") && !strings.HasSuffix(value, "]"):
		mended = []string{key + ": " + value + "]"}
	case len(rest) == 0:
		mended = []string{key + ": " + quoteYAML(value)}
	case isProse || blockHeader.MatchString(value):
		mended = asBlock(key, value, rest)
	default:
		mended = append(entry[:1:1], mendNestedLines(rest)...)
	}
	return append(mended, entry[end:]...), isStrictYAML(mended...)
}

// quoteYAML quotes a value that stands on one line. Quotes that were already meant to enclose it are not kept as text.
func quoteYAML(value string) string {
	if inner, quote := withoutEnclosingQuotes(value); quote == `"` {
		escaped := escapeOrQuote.ReplaceAllStringFunc(inner, func(s string) string { return `\` + strings.TrimPrefix(s, `\`) })
		if isStrictYAML(`key: "` + escaped + `"`) {
			return `"` + escaped + `"`
		}
		value = strings.ReplaceAll(inner, `\"`, `"`)
	} else if quote == "'" {
		value = strings.ReplaceAll(inner, "''", "'")
	}
	if !strings.ContainsAny(value, `"\`) {
		return `"` + value + `"`
	}
	return "'" + strings.ReplaceAll(value, "'", "''") + "'"
}

// withoutEnclosingQuotes takes off the quotes around a whole value, or one that is never closed. Those of `"a" or "b"` stay.
func withoutEnclosingQuotes(value string) (inner, quote string) {
	if value == "" || value[0] != '"' && value[0] != '\'' {
		return value, ""
	}
	quote, inner = value[:1], value[1:]
	next := strings.Index(strings.ReplaceAll(inner, `\"`, "__"), quote)
	if next < 0 {
		return inner, quote
	}
	closesFirstPhrase := next > 0 && next+1 < len(inner) && inner[next-1] != ' ' && strings.ContainsAny(inner[next+1:next+2], " ,") &&
		!strings.ContainsAny(inner[:next], "„“") // a straight quote may also close a curly one
	if closed, ok := strings.CutSuffix(inner, quote); ok && !closesFirstPhrase {
		return closed, quote
	}
	return value, ""
}

// asBlock writes a text of several lines as a YAML block, in which no character needs quoting.
func asBlock(key, value string, lines []string) []string {
	outdented := slices.ContainsFunc(lines, func(line string) bool { return line != "" && line[0] != ' ' })
	header, indent := value, "  "
	if at := slices.IndexFunc(lines, func(line string) bool { return line != "" }); blockHeader.MatchString(value) || !outdented {
		indent = cmp.Or(strings.ReplaceAll(indentOf(lines[at]), "\t", "  "), indent)
	}
	if !blockHeader.MatchString(value) {
		header = ">-"
		if outdented {
			header = "|-"
		}
		inner, _ := withoutEnclosingQuotes(strings.TrimSpace(value + "\n" + strings.Join(lines, "\n")))
		lines = strings.Split(inner, "\n")
		for i := 0; outdented && i < len(lines); i++ {
			lines[i] = strings.TrimSuffix(indent+lines[i], indent)
		}
	}
	for i, line := range lines {
		if line != "" && !strings.HasPrefix(line, indent) {
			lines[i] = indent + strings.TrimLeft(line, " \t")
		}
	}
	return append([]string{key + ": " + header}, lines...)
}

// mendNestedLines indents with spaces, and quotes the values of a list or a map that need it.
func mendNestedLines(lines []string) []string {
	for i, line := range lines {
		lead := strings.ReplaceAll(indentOf(line), "\t", "  ")
		value := strings.TrimLeft(line, " \t")
		if parts := listEntry.FindStringSubmatch(value); parts != nil {
			lead, value = lead+parts[1], parts[2]
		}
		if parts := keyAndValue.FindStringSubmatch(value); parts != nil && strings.HasPrefix(value, parts[1]+": ") {
			lead, value = lead+parts[1]+": ", parts[2]
		}
		if _, err := parse.YAML(value); err != nil || strings.Contains(value, ": ") && !isStrictYAML("key: "+value) {
			value = quoteYAML(value)
		}
		lines[i] = lead + value
	}
	return lines
}

func quoteValueOnLine(x *fixer) error {
	return x.rewriteLine(func(line string) string {
		if parts := keyAndValue.FindStringSubmatch(line); parts != nil && parts[2] != "" {
			return parts[1] + ": " + quoteYAML(parts[2])
		}
		return line
	})
}

func straightenQuotes(x *fixer) error {
	return x.rewriteLine(strings.NewReplacer("“", `"`, "”", `"`, "„", `"`, "‘", "'", "’", "'").Replace)
}

// moveFrontmatterFirst puts what stands above the frontmatter below it.
func moveFrontmatterFirst(x *fixer) error {
	return x.rewrite(x.Path, func(text string) (string, error) {
		lines, start := strings.Split(text, "\n"), x.Line-1
		if start >= len(lines) || !isDelimiter(lines[start]) {
			return "", ErrNoFix
		}
		end := start + 1 + slices.IndexFunc(lines[start+1:], isDelimiter)
		if end == start || start > 0 && isDelimiter(lines[0]) {
			return "", ErrNoFix
		}
		above := lines[:start]
		if strings.TrimSpace(strings.Join(above, "")) == "" {
			above = nil
		}
		return strings.Join(slices.Concat(lines[start:end+1], above, lines[end+1:]), "\n"), nil
	})
}
