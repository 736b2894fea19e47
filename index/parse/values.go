package parse

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/skillatlas/skillatlas/index/fault"
)

func (v frontmatterValue) reportWrongType(wanted string) {
	shown, _, _ := strings.Cut(v.written, "\n")
	v.faults.AddAbout(fault.InvalidValue, v.Key, v.path, v.Line, "`%s` is %q, but takes %s. The default applies.", v.Key, shown, wanted)
}

// asDescription returns the value as the text of a description. It reports a "#word", such as a channel or an issue number,
// that YAML cuts off as a comment. A "# " with a space is taken for a real comment.
func (v frontmatterValue) asDescription() string {
	if len(v.comment) > 1 && v.comment[1] != ' ' {
		v.faults.AddAbout(fault.CutByHash, v.Key, v.path, v.Line,
			"YAML reads %q as a comment, so the %s ends before it. Put the value in quotes.", v.comment, v.Key)
	}
	if v.Shape == List && !strings.HasPrefix(v.written, "[") {
		return strings.Join(v.Texts(), " ")
	}
	return v.written
}

var integer = regexp.MustCompile(`^\d+$`)

// asAllowedValue reads text, which must be one of the field's values if it has any. An effort may also be an integer.
func (v frontmatterValue) asAllowedValue() string {
	if v.field.Values == nil || v.field.Values.Has(v.written) || v.field.Key == "effort" && integer.MatchString(v.written) {
		return v.written
	}
	v.reportWrongType(strings.Join(v.field.Values, ", "))
	return ""
}

func (v frontmatterValue) asBool(fallback bool) bool {
	switch strings.ToLower(v.written) {
	case "true", "yes", "on", "1":
		return true
	case "false", "no", "off", "0":
		return false
	}
	v.reportWrongType("true or false")
	return fallback
}

func (v frontmatterValue) asInt() int {
	number, err := strconv.Atoi(v.written)
	if err != nil || number <= 0 {
		v.reportWrongType("a whole number above zero")
		return 0
	}
	return number
}

func (v frontmatterValue) asStringList(onSpaces bool) []string {
	if v.Shape == Map {
		v.reportWrongType("a list")
		return nil
	}
	var entries []string
	for _, text := range v.rejoinSplitListItems() {
		entries = append(entries, SplitList(text, onSpaces && v.Shape == Scalar)...)
	}
	return entries
}

// rejoinSplitListItems repairs a list such as [Agent(a, b)], which YAML wrongly splits at the comma inside the parentheses.
func (v frontmatterValue) rejoinSplitListItems() []string {
	var texts, parts []string
	depth := 0
	for _, text := range v.Texts() {
		parts = append(parts, text)
		depth += strings.Count(text, "(") - strings.Count(text, ")")
		if depth <= 0 {
			texts, parts, depth = append(texts, strings.Join(parts, ", ")), nil, 0
		}
	}
	return append(texts, parts...)
}

// asToolList returns the value as a list of tool names. nil means that every tool is allowed, and an empty list means that no tool is.
func (v frontmatterValue) asToolList() []string {
	tools := v.asStringList(true)
	if len(tools) == 1 && tools[0] == "*" {
		return nil
	}
	if tools == nil && v.Shape == List && len(v.children) == 0 {
		return []string{}
	}
	return tools
}

func (v frontmatterValue) asServerNames() []string {
	var names []string
	for _, entry := range v.Items() {
		names = append(append(names, SplitList(entry.Text(), false)...), entry.Keys()...)
	}
	return names
}

func (v frontmatterValue) asStringMap() map[string]string {
	var scalars map[string]string
	for _, pair := range v.Pairs() {
		if scalars == nil {
			scalars = map[string]string{}
		}
		scalars[pair.Key] = strings.Join(pair.Texts(), ", ")
	}
	return scalars
}
