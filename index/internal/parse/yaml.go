package parse

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"github.com/skillatlas/skillatlas/internal/slips"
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
	line, cause := slips.InYAML(err.Error(), text)
	if strings.Contains(err.Error(), "exceeded max depth") {
		return tooDeep(line)
	}
	return &SyntaxError{Line: line, Cause: cause}
}

// NoKeys explains a text that is valid YAML, but not a map.
func NoKeys(root *Node, text string) *SyntaxError {
	return explainYAML(fmt.Errorf(`line %d: it holds no "key: value" lines`, root.Line), text)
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
