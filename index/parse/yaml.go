package parse

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"github.com/skillatlas/skillatlas/index/yamlfile"
)

// YAML parses one strict YAML document. An empty one gives a Null node.
func YAML(text string) (*Node, *SyntaxError) {
	root, err := yamlfile.Document(text)
	switch {
	case err == nil:
		return (&yamlConverter{lines: newLineTable(text)}).convert(root, 0)
	case strings.Contains(err.Cause, "exceeded max depth"):
		return nil, nestingTooDeepError(err.Line)
	}
	return nil, &SyntaxError{Line: err.Line, Cause: err.Cause}
}

// Versioned parses one of skillatlas's own YAML files and checks the file's format version, as yamlfile.Versioned does.
func Versioned(text string, version int) (*Node, *yamlfile.Error) {
	root, err := yamlfile.Versioned(text, version)
	if err != nil {
		return nil, err
	}
	node, pastLimit := (&yamlConverter{lines: newLineTable(text)}).convert(root, 0)
	if pastLimit != nil {
		return nil, &yamlfile.Error{Line: pastLimit.Line, Cause: pastLimit.Cause}
	}
	return node, nil
}

// NoKeys returns the error for a text that is valid YAML, but not a map of keys and values.
func NoKeys(root *Node, text string) *SyntaxError {
	err := yamlfile.Explain(fmt.Errorf(`line %d: it holds no "key: value" lines`, root.Line), text)
	return &SyntaxError{Line: err.Line, Cause: err.Cause}
}

type yamlConverter struct {
	lines lineTable
	count int
	// aliased is true once the converter has come across a YAML alias.
	aliased bool
}

func (c *yamlConverter) convert(from *yaml.Node, depth int) (*Node, *SyntaxError) {
	if depth > MaxNesting {
		return nil, nestingTooDeepError(from.Line)
	}
	c.count++
	if c.count > MaxNodes {
		cause := fmt.Sprintf("with its aliases expanded it is past the limit of %d values", MaxNodes)
		return nil, &SyntaxError{Line: from.Line, Cause: cause, PastLimit: true}
	}
	node := &Node{Line: from.Line}
	switch from.Kind {
	case yaml.AliasNode:
		c.aliased = true
		return c.convert(from.Alias, depth+1)
	case yaml.SequenceNode, yaml.MappingNode:
		return c.convertCollection(from, depth)
	default:
		if from.Tag != "!!null" {
			node.Shape, node.text = Scalar, from.Value
			c.recordScalarOffset(node, from)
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
			child.key = &Node{text: child.Key}
			c.recordScalarOffset(child.key, from.Content[i-1])
		}
		node.children = append(node.children, child)
	}
	node.aliased = depth == 0 && c.aliased
	return node, nil
}

// recordScalarOffset records the byte offset at which a scalar starts. The YAML parser does not say where a scalar ends.
func (c *yamlConverter) recordScalarOffset(node *Node, from *yaml.Node) {
	if from.Style == 0 {
		node.comment = from.LineComment
	}
	// Columns count characters, not bytes.
	node.start = c.lines.offsetOfLine(from.Line)
	for range from.Column - 1 {
		_, size := utf8.DecodeRuneInString(c.lines.text[node.start:])
		node.start += size
	}
}
