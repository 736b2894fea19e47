package parse

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

var (
	yamlError = regexp.MustCompile(`^yaml: (?:line (\d+): )?(.*)`)
	oddSpace  = regexp.MustCompile(`(?m)^[ -]*[\w-]*(?::?[\x{a0}\x{3000}]|：)`)
	bareAlias = regexp.MustCompile(`[-:] \*`)
)

// YAML parses one strict YAML document. An empty one gives a Null node.
func YAML(text string) (*Node, *SyntaxError) {
	var document yaml.Node
	decoder := yaml.NewDecoder(strings.NewReader(text))
	if err := decoder.Decode(&document); err != nil && !errors.Is(err, io.EOF) {
		return nil, explainYAML(err, text)
	}
	var second yaml.Node
	if decoder.Decode(&second) == nil && second.Content[0].Tag != "!!null" {
		return nil, &SyntaxError{Line: second.Line, Cause: "a second document starts here"}
	}
	if len(document.Content) == 0 {
		return &Node{Line: 1}, nil
	}
	converter := yamlConverter{lines: newLineTable(text)}
	return converter.convert(document.Content[0], 0)
}

func explainYAML(err error, text string) *SyntaxError {
	failure := &SyntaxError{Line: 1, Cause: err.Error()}
	if match := yamlError.FindStringSubmatch(err.Error()); match != nil {
		line, _ := strconv.Atoi(match[1])
		failure.Line, failure.Cause = max(line, 1), match[2]
	}
	switch space := oddSpace.FindStringIndex(text); {
	case strings.Contains(failure.Cause, "exceeded max depth"):
		return tooDeep(failure.Line)
	case strings.Contains(failure.Cause, "control characters"):
		at := strings.IndexFunc(text, func(r rune) bool { return unicode.IsControl(r) && !unicode.IsSpace(r) })
		failure.Line = newLineTable(text).lineAt(at)
	case space != nil:
		failure.Line = newLineTable(text).lineAt(space[0])
		failure.Cause = "a non-breaking space or full-width character stands where YAML needs a plain space or colon"
	case strings.Contains(failure.Cause, "end of stream"), strings.Contains(failure.Cause, "document indicator"):
		failure.Cause = "a quote is never closed"
	case strings.Contains(failure.Cause, "unknown anchor"), strings.Contains(failure.Cause, "expected alphabetic or numeric"):
		failure.Cause = "a value starts with * or & and needs quotes"
		if at := bareAlias.FindStringIndex(text); at != nil && failure.Line == 1 { // the parser gave no line
			failure.Line = newLineTable(text).lineAt(at[1] - 1)
		}
	case strings.Contains(failure.Cause, "mapping values are not allowed"):
		failure.Cause = "a value holds \": \" and needs quotes, or a key is indented wrongly"
	case strings.Contains(failure.Cause, "could not find expected ':'"):
		failure.Cause = "a line is neither \"key: value\" nor indented under one"
	case strings.Contains(failure.Cause, "cannot start any token") && strings.Contains(text, "\n\t"):
		failure.Cause = "a line is indented with a tab, and YAML needs spaces"
	}
	return failure
}

type yamlConverter struct {
	lines lineTable
	count int
}

func (c *yamlConverter) convert(from *yaml.Node, depth int) (*Node, *SyntaxError) {
	if depth > MaxNesting {
		return nil, tooDeep(from.Line)
	}
	if c.count++; c.count > MaxNodes {
		cause := fmt.Sprintf("with its aliases expanded it is past the limit of %d values", MaxNodes)
		return nil, &SyntaxError{Line: from.Line, Cause: cause, PastLimit: true}
	}
	node := &Node{Line: from.Line}
	switch from.Kind {
	case yaml.AliasNode:
		return c.convert(from.Alias, depth+1)
	case yaml.SequenceNode, yaml.MappingNode:
		return c.convertCollection(from, depth)
	default:
		if from.Tag != "!!null" {
			node.Shape, node.text = Scalar, from.Value
			c.locate(node, from)
		}
	}
	return node, nil
}

func (c *yamlConverter) convertCollection(from *yaml.Node, depth int) (*Node, *SyntaxError) {
	node, step := &Node{Shape: List, Line: from.Line}, 1
	if from.Kind == yaml.MappingNode {
		node.Shape, step = Map, 2
	}
	for i := step - 1; i < len(from.Content); i += step {
		child, err := c.convert(from.Content[i], depth+1)
		if err != nil {
			return nil, err
		}
		if node.Shape == Map {
			child.Key, child.Line = from.Content[i-1].Value, from.Content[i-1].Line
		}
		node.children = append(node.children, child)
	}
	return node, nil
}

// locate notes where a scalar starts. The parser does not say where it ends.
func (c *yamlConverter) locate(node *Node, from *yaml.Node) {
	if from.Style == 0 {
		node.comment = from.LineComment
	}
	// Columns count characters, not bytes.
	node.start = c.lines.start(from.Line)
	for range from.Column - 1 {
		_, size := utf8.DecodeRuneInString(c.lines.text[node.start:])
		node.start += size
	}
}
