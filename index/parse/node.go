// Package parse reads frontmatter, settings and manifests. Secrets are masked
// on the way in, so that no later stage holds one.
package parse

import "fmt"

// Limits on the structure of YAML and JSON, far above any real file.
const (
	MaxNesting = 64
	// MaxNodes counts YAML values with their aliases expanded.
	MaxNodes = 20_000
	// MaxFrontmatter is the size of the largest frontmatter that is parsed.
	MaxFrontmatter = 256 << 10
)

// Shape tells what a node holds.
type Shape int

// The shapes of a node.
const (
	Null Shape = iota
	Scalar
	List
	Map
)

// Node is a YAML or JSON value with its line. Its methods accept nil, so that
// a chain of look-ups needs no checks.
type Node struct {
	Shape Shape
	// Key is the node's key in its map.
	Key string
	// Line is that of the key, or else of the value.
	Line int
	// Quoted is set for a JSON string, to tell "1" from 1.
	Quoted bool

	text     string
	children []*Node
	// start and end locate a scalar in the file.
	start, end int
	// key is the key as a scalar, so that it can be located too.
	key *Node
	// comment is what follows an unquoted YAML scalar after " #".
	comment string
	// aliased is set on the root of a YAML text that uses an alias.
	aliased bool
}

// HasAlias reports whether the YAML text of which this is the root uses an alias.
func (n *Node) HasAlias() bool { return n != nil && n.aliased }

// Get returns the value of a key; the last one, if the key is repeated.
func (n *Node) Get(key string) *Node {
	if !n.Is(Map) {
		return nil
	}
	for i := len(n.children) - 1; i >= 0; i-- {
		if n.children[i].Key == key {
			return n.children[i]
		}
	}
	return nil
}

// Is reports whether the node is there and has this shape.
func (n *Node) Is(shape Shape) bool { return n != nil && n.Shape == shape }

// Text returns a scalar's text, and "" for anything else.
func (n *Node) Text() string {
	if !n.Is(Scalar) {
		return ""
	}
	return n.text
}

// Pairs returns a map's values, each with its Key.
func (n *Node) Pairs() []*Node {
	if !n.Is(Map) {
		return nil
	}
	return n.children
}

// Items returns a list's values. Any other value counts as a list of one.
func (n *Node) Items() []*Node {
	switch {
	case n == nil || n.Shape == Null:
		return nil
	case n.Shape == List:
		return n.children
	}
	return []*Node{n}
}

// Texts returns the scalars among Items.
func (n *Node) Texts() []string {
	var texts []string
	for _, item := range n.Items() {
		if item.Shape == Scalar {
			texts = append(texts, item.text)
		}
	}
	return texts
}

// Keys returns a map's keys.
func (n *Node) Keys() []string {
	var keys []string
	for _, pair := range n.Pairs() {
		keys = append(keys, pair.Key)
	}
	return keys
}

// SyntaxError is a file that cannot be parsed.
type SyntaxError struct {
	Line  int
	Cause string
	// PastLimit is set when the file is refused for its size or depth.
	PastLimit bool
}

func (e *SyntaxError) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Cause) }

func tooDeep(line int) *SyntaxError {
	return &SyntaxError{Line: line, Cause: fmt.Sprintf("it is nested past the limit of %d levels", MaxNesting), PastLimit: true}
}
