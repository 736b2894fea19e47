package verdicts

import (
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"
)

// verdictFileLayout is the text of a verdicts file, split into entries. Parsing a few entries at a time takes little memory, and
// writing the original text back keeps the comments that a person has added.
type verdictFileLayout struct {
	// head ends with the line "verdicts:", and tail is what follows the last entry.
	head, tail string
	// indent is the white space before the dash that starts each entry.
	indent string
	// blocks holds each entry with the comments above it.
	blocks []string
}

var listStart = regexp.MustCompile(`(?m)^verdicts:([ \t]+#.*|[ \t]*)\n`)

// splitEntries splits a file's text into its entries by indentation alone, so the parser has to confirm each piece. It stops one entry
// past the limit.
func splitEntries(text string) (l verdictFileLayout, found bool) {
	if !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	key := listStart.FindStringIndex(text)
	if key == nil {
		return l, false
	}
	l.head = text[:key[1]]
	// The current entry runs from the offset start to the offset end. Comments after end may belong to the next entry.
	start, end, at := key[1], key[1], key[1]
	for line := range strings.Lines(text[at:]) {
		at += len(line)
		rest := strings.TrimLeft(line, " ")
		depth, opened := len(line)-len(rest), end > start
		if opened && depth > len(l.indent) {
			end = at
			continue
		}
		if words := strings.TrimSpace(rest); words == "" || words[0] == '#' {
			continue
		}
		if !strings.HasPrefix(rest, "- ") && rest != "-\n" || depth < len(l.indent) || len(l.blocks) == maxEntries {
			break
		}
		if opened {
			l.blocks, start = append(l.blocks, text[start:end]), end
		}
		l.indent, end = line[:depth], at
	}
	if end > start {
		l.blocks = append(l.blocks, text[start:end])
	}
	l.tail = text[end:]
	return l, true
}

// extractYAMLComments returns the comments of a valid YAML text, one on each line.
func extractYAMLComments(text, indent string) string {
	var out strings.Builder
	keep := func(text string) {
		for line := range strings.Lines(text) {
			if line = strings.TrimSpace(line); strings.HasPrefix(line, "#") {
				out.WriteString(indent + line + "\n")
			}
		}
	}
	var walk func(*yaml.Node)
	walk = func(node *yaml.Node) {
		keep(node.HeadComment + "\n" + node.LineComment)
		for i, child := range node.Content {
			// The YAML library attaches a comment below a value to the value's key, so the value is visited before that comment is written.
			walk(child)
			if node.Kind != yaml.MappingNode {
				keep(child.FootComment)
			} else if i%2 == 1 {
				keep(child.FootComment + "\n" + node.Content[i-1].FootComment)
			}
		}
	}
	var document yaml.Node
	_ = yaml.Unmarshal([]byte(text), &document)
	if document.IsZero() { // The parser drops comments that stand alone.
		keep(text)
	}
	walk(&document)
	keep(document.FootComment)
	return out.String()
}
