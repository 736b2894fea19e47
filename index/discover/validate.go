package discover

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/parse"
	"github.com/skillatlas/skillatlas/index/redact"
	"github.com/skillatlas/skillatlas/index/vocab"
)

// mismatch is a part of a JSON value that differs from its documented shape.
type mismatch struct {
	// key is the path of keys that leads to it, as in author.name.
	key     string
	line    int
	problem string
	// mayBeNew is set for a key or value that a later Claude Code may know.
	mayBeNew bool
	// path is the value, where that is a path.
	path string
}

func (m mismatch) String() string {
	switch list, isEntry := strings.CutSuffix(m.key, "[]"); {
	case m.key == "":
		return "it " + m.problem
	case m.path != "":
		return fmt.Sprintf("the path %s under %q %s", m.path, list, m.problem)
	case isEntry:
		return fmt.Sprintf("each entry of %q %s", list, m.problem)
	}
	return fmt.Sprintf("%q %s", m.key, m.problem)
}

// validate reports where a declaration differs from its shape, and returns the first certain fault, or "".
// Each finding's subject starts with prefix, and its message with outcome.
func (s *scanner) validate(from declaration, shape *vocab.Shape, prefix, outcome string) (first string) {
	for _, m := range mismatches(from.node, shape, "") {
		subject := strings.TrimSpace(prefix + " " + m.key)
		if m.path != "" {
			subject = strings.TrimSuffix(m.key, "[]") + ": " + m.path
		}
		if m.mayBeNew {
			s.Faults.AddAbout(fault.DoubtfulManifest, subject, from.file.real, m.line, "%s, unless this is new: %s.", outcome, m)
			continue
		}
		s.Faults.AddAbout(fault.InvalidManifest, subject, from.file.real, m.line, "%s: %s.", outcome, m)
		first = cmp.Or(first, m.String())
	}
	return first
}

func mismatches(node *parse.Node, shape *vocab.Shape, key string) []mismatch {
	wrong := []mismatch{{key: key, line: node.Line, problem: "must be " + shape.Is}}
	if shape.Either != nil {
		at := slices.IndexFunc(shape.Either, func(one *vocab.Shape) bool { return one.Type == typeOf(node) })
		if at < 0 {
			return wrong
		}
		return mismatches(node, shape.Either[at], key)
	}
	if shape.IsPath {
		wrong[0].path = node.Text()
	}
	switch text := node.Text(); {
	case strings.Contains(text, redact.Mask): // what was written is no longer known
		return nil
	case shape.Type != vocab.Any && shape.Type != typeOf(node), shape.Pattern != nil && !shape.Pattern.MatchString(text):
		return wrong
	case shape.Values != nil && !shape.Values.Has(text):
		return []mismatch{undocumented(node, key, shape.Values)}
	case node.Is(parse.Map):
		return objectMismatches(node, shape, key)
	case node.Is(parse.List) && shape.Each != nil:
		var all []mismatch
		for _, entry := range node.Items() {
			all = append(all, mismatches(entry, shape.Each, key+"[]")...)
		}
		return all
	}
	return nil
}

func objectMismatches(node *parse.Node, shape *vocab.Shape, key string) (all []mismatch) {
	below := func(name string) string { return strings.TrimPrefix(key+"."+name, ".") }
	for _, name := range shape.Required {
		if node.Get(name) == nil {
			all = append(all, mismatch{key: below(name), line: node.Line, problem: "is missing"})
		}
	}
	set := slices.DeleteFunc(slices.Clone(shape.OneOf), func(name string) bool { return node.Get(name) == nil })
	if shape.OneOf != nil && len(set) != 1 {
		all = append(all, mismatch{key: key, line: node.Line, problem: "needs exactly one of " + strings.Join(shape.OneOf, " and ")})
	}
	for _, pair := range node.Pairs() {
		if inner := cmp.Or(shape.Keys[pair.Key], shape.Each); inner != nil {
			all = append(all, mismatches(pair, inner, below(pair.Key))...)
		} else if shape.Closed {
			all = append(all, mismatch{key: below(pair.Key), line: pair.Line, problem: "is not a documented key", mayBeNew: true})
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

func undocumented(node *parse.Node, key string, values []string) mismatch {
	return mismatch{key: key, line: node.Line, problem: "is none of " + strings.Join(values, ", "), mayBeNew: true}
}

func typeOf(node *parse.Node) vocab.JSONType {
	switch {
	case node.Is(parse.Map):
		return vocab.Object
	case node.Is(parse.List):
		return vocab.Array
	case node.Is(parse.Null):
		return vocab.Null
	case node.Quoted:
		return vocab.String
	case node.Text() == "true" || node.Text() == "false":
		return vocab.Boolean
	}
	return vocab.Number
}
