package parse

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/skillatlas/skillatlas/index/fault"
)

func (v value) reject(wanted string) {
	shown, _, _ := strings.Cut(v.written, "\n")
	v.faults.AddAbout(fault.InvalidValue, v.Key, v.path, v.Line, "%s is %q, but takes %s. The default applies.", v.Key, shown, wanted)
}

// trigger reads a description. It reports a "#word", such as a channel or an issue number, that YAML takes for a comment. A
// "# " with a space is taken for a real comment.
func (v value) trigger() string {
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

// choice reads text, which must be one of the field's values if it has any. An effort may also be an integer.
func (v value) choice() string {
	if v.field.Values == nil || v.field.Values.Has(v.written) || v.field.Key == "effort" && integer.MatchString(v.written) {
		return v.written
	}
	v.reject(strings.Join(v.field.Values, ", "))
	return ""
}

func (v value) flag(fallback bool) bool {
	switch strings.ToLower(v.written) {
	case "true", "yes", "on", "1":
		return true
	case "false", "no", "off", "0":
		return false
	}
	v.reject("true or false")
	return fallback
}

func (v value) number() int {
	number, err := strconv.Atoi(v.written)
	if err != nil || number <= 0 {
		v.reject("a whole number above zero")
		return 0
	}
	return number
}

func (v value) list(onSpaces bool) []string {
	if v.Shape == Map {
		v.reject("a list")
		return nil
	}
	var entries []string
	for _, text := range v.rejoined() {
		entries = append(entries, SplitList(text, onSpaces && v.Shape == Scalar)...)
	}
	return entries
}

// rejoined mends [Agent(a, b)], which YAML splits at the inner comma.
func (v value) rejoined() []string {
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

// tools returns nil for "every tool" and an empty list for "none".
func (v value) tools() []string {
	tools := v.list(true)
	if len(tools) == 1 && tools[0] == "*" {
		return nil
	}
	if tools == nil && v.Shape == List && len(v.children) == 0 {
		return []string{}
	}
	return tools
}

func (v value) serverNames() []string {
	var names []string
	for _, entry := range v.Items() {
		names = append(append(names, SplitList(entry.Text(), false)...), entry.Keys()...)
	}
	return names
}

func (v value) scalars() map[string]string {
	var scalars map[string]string
	for _, pair := range v.Pairs() {
		if scalars == nil {
			scalars = map[string]string{}
		}
		scalars[pair.Key] = strings.Join(pair.Texts(), ", ")
	}
	return scalars
}
