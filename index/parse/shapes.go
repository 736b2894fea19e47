package parse

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/skillatlas/skillatlas/index/redact"
	"github.com/skillatlas/skillatlas/index/vocab"
)

// Mismatch is a part of a JSON value that differs from its documented shape.
type Mismatch struct {
	// Key is the path of keys that leads to it, as in author.name.
	Key     string
	Line    int
	Problem string
	// MayBeNew is set for a key or value that a later Claude Code may know.
	MayBeNew bool
	// Path is the value, where that is a path.
	Path string
}

func (m Mismatch) String() string {
	switch list, isEntry := strings.CutSuffix(m.Key, "[]"); {
	case m.Key == "":
		return "it " + m.Problem
	case m.Path != "":
		return fmt.Sprintf("the path %s under %q %s", m.Path, list, m.Problem)
	case isEntry:
		return fmt.Sprintf("each entry of %q %s", list, m.Problem)
	}
	return fmt.Sprintf("%q %s", m.Key, m.Problem)
}

// Mismatches lists where a JSON value differs from its shape. key is the path of keys that leads to the value.
func Mismatches(node *Node, shape *vocab.Shape, key string) []Mismatch {
	wrong := []Mismatch{{Key: key, Line: node.Line, Problem: "must be " + shape.Is}}
	if shape.Either != nil {
		at := slices.IndexFunc(shape.Either, func(one *vocab.Shape) bool { return one.Type == typeOf(node) })
		if at < 0 {
			return wrong
		}
		return Mismatches(node, shape.Either[at], key)
	}
	if shape.IsPath {
		wrong[0].Path = node.Text()
	}
	switch text := node.Text(); {
	case shape.Type != vocab.Any && shape.Type != typeOf(node):
		return wrong
	case strings.Contains(text, redact.Mask): // only the type of what was written is still known
		return nil
	case shape.Pattern != nil && !shape.Pattern.MatchString(text), shape.InRange != nil && !shape.InRange(number(text)):
		return wrong
	case shape.Values != nil && !shape.Values.Has(text):
		return []Mismatch{undocumented(node, key, shape.Values)}
	case node.Is(Map):
		return objectMismatches(node, shape, key)
	case node.Is(List) && shape.Each != nil:
		var all []Mismatch
		for _, entry := range node.Items() {
			all = append(all, Mismatches(entry, shape.Each, key+"[]")...)
		}
		return all
	}
	return nil
}

func objectMismatches(node *Node, shape *vocab.Shape, key string) (all []Mismatch) {
	below := func(name string) string { return strings.TrimPrefix(key+"."+name, ".") }
	for _, name := range shape.Required {
		if node.Get(name) == nil {
			all = append(all, Mismatch{Key: below(name), Line: node.Line, Problem: "is missing"})
		}
	}
	set := slices.DeleteFunc(slices.Clone(shape.OneOf), func(name string) bool { return node.Get(name) == nil })
	if shape.OneOf != nil && len(set) != 1 {
		all = append(all, Mismatch{Key: key, Line: node.Line, Problem: "needs exactly one of " + strings.Join(shape.OneOf, " and ")})
	}
	for _, pair := range node.Pairs() {
		if inner := cmp.Or(shape.Keys[pair.Key], shape.Each); inner != nil {
			all = append(all, Mismatches(pair, inner, below(pair.Key))...)
		} else if shape.Closed {
			all = append(all, Mismatch{Key: below(pair.Key), Line: pair.Line, Problem: "is not a documented key", MayBeNew: true})
		}
	}
	if tag := node.Get(shape.Tag); shape.Variants != nil && tag != nil && tag.Quoted {
		if variant := shape.Variants[tag.Text()]; variant != nil {
			return append(all, objectMismatches(node, variant, key)...)
		}
		all = append(all, undocumented(tag, below(shape.Tag), slices.Sorted(maps.Keys(shape.Variants))))
	}
	return all
}

func undocumented(node *Node, key string, values []string) Mismatch {
	return Mismatch{Key: key, Line: node.Line, Problem: "is none of " + strings.Join(values, ", "), MayBeNew: true}
}

func number(text string) float64 {
	value, _ := strconv.ParseFloat(text, 64)
	return value
}

func typeOf(node *Node) vocab.JSONType {
	switch {
	case node.Is(Map):
		return vocab.Object
	case node.Is(List):
		return vocab.Array
	case node.Is(Null):
		return vocab.Null
	case node.Quoted:
		return vocab.String
	case node.Text() == "true" || node.Text() == "false":
		return vocab.Boolean
	}
	return vocab.Number
}

// CertainMismatches leaves out the keys and values that a later Claude Code may know.
func CertainMismatches(node *Node, shape *vocab.Shape) []Mismatch {
	return slices.DeleteFunc(Mismatches(node, shape, ""), func(m Mismatch) bool { return m.MayBeNew })
}
