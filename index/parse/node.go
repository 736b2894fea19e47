// Package parse reads frontmatter, settings and manifests. Secrets are masked
// on the way in, so that no later stage holds one.
package parse

import "fmt"

// These limits on the size and nesting of YAML and JSON are far above what any real file needs.
const (
	MaxNesting = 64
	// MaxNodes is the most values that a YAML document may have, counted with aliases expanded.
	MaxNodes = 20_000
	// MaxFrontmatter is the size of the largest frontmatter that is parsed.
	MaxFrontmatter = 256 << 10
)

// Shape tells whether a node is null, a scalar, a list or a map.
type Shape int

// These are the types of value that a Node can hold.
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
	// Line is the line number of the node's key or, if the node has no key, of its value.
	Line int
	// Quoted is set for a JSON string, to tell "1" from 1.
	Quoted bool
	// From and To are the byte offsets of a whole JSON value, with its quotes or brackets.
	From, To int

	text     string
	children []*Node
	// start and end are the byte offsets of a scalar value in the file.
	start, end int
	// key is the node's map key as a node of its own, so that the key's position in the file is known too.
	key *Node
	// comment is what follows an unquoted YAML scalar after " #".
	comment string
	// aliased is set on the root of a YAML text that uses an alias.
	aliased bool
}

// Start returns the byte offset of a JSON value's key or, if it has none, of the value.
func (n *Node) Start() int {
	if n.key == nil {
		return n.From
	}
	return n.key.start - 1
}

// HasAlias reports whether a YAML document uses an alias. It must be called on the document's root node.
func (n *Node) HasAlias() bool { return n != nil && n.aliased }

// Get returns the value of a key in a map. If the key is repeated, the last value is returned.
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

// Is reports whether the node is not nil and holds the given type of value.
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

// Texts returns the text of each scalar in a list. A single scalar counts as a list of one.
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

// SyntaxError says where and why a file cannot be parsed.
type SyntaxError struct {
	Line  int
	Cause string
	// PastLimit is set when the file is refused for its size or depth.
	PastLimit bool
}

func (e *SyntaxError) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Cause) }

func nestingTooDeepError(line int) *SyntaxError {
	return &SyntaxError{Line: line, Cause: fmt.Sprintf("it is nested past the limit of %d levels", MaxNesting), PastLimit: true}
}
