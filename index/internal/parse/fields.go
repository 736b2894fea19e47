package parse

import (
	"strconv"
	"strings"

	"github.com/skillatlas/skillatlas/index/internal/fault"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/vocab"
)

// value is one frontmatter entry on its way to a typed field.
type value struct {
	*Node
	field vocab.Field
	// written is the value as it stands in the file.
	written string
	path    string
	faults  *fault.List
}

func readFields(item *model.Item, head *Node, lines lineTable, faults *fault.List) {
	pairs := head.Pairs()
	seen := make(map[string]int, len(pairs))
	for i, pair := range pairs {
		next := len(lines.starts)
		if i+1 < len(pairs) {
			next = pairs[i+1].Line
		}
		field, known := vocab.FieldOf(item.Kind, pair.Key)
		v := value{Node: pair, field: field, written: strings.TrimSpace(pair.text), path: item.Path, faults: faults}
		if pair.Shape == List || pair.Shape == Map {
			_, written, _ := strings.Cut(lines.between(pair.Line, next), ":")
			v.written = dedent(written)
		}
		key := model.Key{Name: pair.Key, Value: v.written, Line: pair.Line, Known: known}
		if first, repeated := seen[pair.Key]; repeated {
			faults.Add(fault.DuplicateKey, item.Path, pair.Line, "%s is also set on line %d. Keep one of them.", pair.Key, item.Frontmatter[first].Line)
			item.Frontmatter[first] = key
		} else {
			seen[pair.Key] = len(item.Frontmatter)
			item.Frontmatter = append(item.Frontmatter, key)
		}
		if known && pair.Shape != Null {
			v.assign(item)
		}
	}
}

func dedent(block string) string {
	block = strings.TrimRight(strings.TrimLeft(block, " \t"), " \t\n")
	rest, onItsOwnLines := strings.CutPrefix(block, "\n")
	if !onItsOwnLines {
		return block
	}
	indent := rest[:len(rest)-len(strings.TrimLeft(rest, " "))]
	return strings.ReplaceAll(block, "\n"+indent, "\n")[1:]
}

func (v value) assign(item *model.Item) {
	f := &item.Fields
	texts := map[string]*string{
		"name": &f.Name, "model": &f.Model, "argument-hint": &f.ArgumentHint, "agent": &f.Agent,
		"license": &f.License, "compatibility": &f.Compatibility, "initialPrompt": &f.InitialPrompt,
		"effort": &f.Effort, "shell": &f.Shell, "permissionMode": &f.PermissionMode, "memory": &f.Memory,
		"isolation": &f.Isolation, "color": &f.Color,
	}
	switch v.Key {
	case "description":
		item.Description = v.trigger()
	case "when_to_use":
		f.WhenToUse = v.trigger()
	case "context":
		f.Fork = v.written != "inline" && v.choice() == "fork"
	case "disable-model-invocation":
		f.DisableModelInvocation = v.flag(false)
	case "user-invocable":
		f.HiddenFromMenu = !v.flag(true)
	case "background":
		f.Background = new(v.flag(item.Kind != model.Agent))
	case "omitClaudeMd":
		f.OmitClaudeMD = v.flag(false)
	case "keep-coding-instructions":
		f.KeepCodingInstructions = v.flag(false)
	case "force-for-plugin":
		f.ForceForPlugin = v.flag(false)
	case "allowed-tools":
		f.AllowedTools = v.list(true)
	case "disallowed-tools", "disallowedTools":
		f.DisallowedTools = v.list(true)
	case "tools":
		f.Tools = v.tools()
	case "arguments":
		f.Arguments = v.list(true)
	case "skills":
		f.Skills = v.list(false)
	case "paths":
		f.Paths = v.list(false)
	case "mcpServers":
		f.MCPServers = v.serverNames()
	case "maxTurns":
		f.MaxTurns = v.number()
	case "autoCompactWindow":
		f.AutoCompactWindow = v.number()
	case "experimental":
		f.CacheTTL = v.Get("cacheTtl").Text()
	case "metadata":
		f.Metadata = v.scalars()
	default:
		if target := texts[v.Key]; target != nil {
			*target = v.choice()
		}
	}
}

func (v value) reject(wanted string) {
	shown, _, _ := strings.Cut(v.written, "\n")
	v.faults.Add(fault.InvalidValue, v.path, v.Line, "%s is %q, but takes %s. The default applies.", v.Key, shown, wanted)
}

// trigger reads a description. "# " opens a comment that was meant; "#word" is
// a channel, tag or issue number that YAML takes for one.
func (v value) trigger() string {
	if len(v.comment) > 1 && v.comment[1] != ' ' {
		v.faults.Add(fault.CutByHash, v.path, v.Line, "YAML reads %q as a comment, so the %s ends before it. Put the value in quotes.", v.comment, v.Key)
	}
	if v.Shape == List && !strings.HasPrefix(v.written, "[") {
		return strings.Join(v.Texts(), " ")
	}
	return v.written
}

// choice reads text, which must be one of the field's values if it has any.
func (v value) choice() string {
	if v.field.Values == nil || v.field.Values.Has(v.written) {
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
	var texts []string
	open := false
	for _, text := range v.Texts() {
		if open {
			texts[len(texts)-1] += ", " + text
		} else {
			texts = append(texts, text)
		}
		last := texts[len(texts)-1]
		open = strings.Count(last, "(") > strings.Count(last, ")")
	}
	return texts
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
