package parse

import (
	"strings"

	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/typo"
	"github.com/skillatlas/skillatlas/index/vocab"
)

// frontmatterValue is the value of one frontmatter key, with methods that convert the value to the type of the item's field.
type frontmatterValue struct {
	*Node
	field vocab.Field
	// written is the value exactly as it is written in the file.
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
		v := frontmatterValue{Node: pair, field: field, written: strings.TrimSpace(pair.text), path: item.Path, faults: faults}
		if pair.Shape == List || pair.Shape == Map {
			_, written, _ := strings.Cut(lines.textBetweenLines(pair.Line, next), ":")
			v.written = dedent(written)
		}
		key := model.Key{Name: pair.Key, Value: v.written, Line: pair.Line, Known: known}
		if first, repeated := seen[pair.Key]; repeated {
			faults.AddAbout(fault.DuplicateKey, pair.Key, item.Path, pair.Line,
				"`%s` is also set on line %d. Keep one of them.", pair.Key, item.Frontmatter[first].Line)
			item.Frontmatter[first] = key
		} else {
			seen[pair.Key] = len(item.Frontmatter)
			item.Frontmatter = append(item.Frontmatter, key)
		}
		if known && pair.Shape != Null {
			v.storeInItem(item)
			if curly := findCurlyQuotedValue(pair); curly != nil {
				faults.AddAbout(fault.CurlyQuotes, pair.Key, item.Path, curly.Line, "In %s, %s.", pair.Key, typo.CurlyQuotes)
			}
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

func (v frontmatterValue) storeInItem(item *model.Item) {
	f := &item.Fields
	switch v.Key {
	case "description":
		item.Description = v.asDescription()
	case "when_to_use":
		f.WhenToUse = v.asDescription()
	case "context":
		f.Fork = v.written != "inline" && v.asAllowedValue() == "fork"
	case "disable-model-invocation":
		f.DisableModelInvocation = v.asBool(false)
	case "user-invocable":
		f.HiddenFromMenu = !v.asBool(true)
	case "background":
		f.Background = new(v.asBool(item.Kind != model.Agent))
	case "omitClaudeMd":
		f.OmitClaudeMD = v.asBool(false)
	case "keep-coding-instructions":
		f.KeepCodingInstructions = v.asBool(false)
	case "force-for-plugin":
		f.ForceForPlugin = v.asBool(false)
	case "allowed-tools":
		f.AllowedTools = v.asStringList(true)
	case "disallowed-tools", "disallowedTools":
		f.DisallowedTools = v.asStringList(true)
	case "tools":
		f.Tools = v.asToolList()
	case "arguments":
		f.Arguments = v.asStringList(true)
	case "skills":
		f.Skills = v.asStringList(false)
	case "paths":
		f.Paths = v.asStringList(false)
	case "mcpServers":
		f.MCPServers = v.asServerNames()
	case "maxTurns":
		f.MaxTurns = v.asInt()
	case "autoCompactWindow":
		f.AutoCompactWindow = v.asInt()
	case "experimental":
		f.CacheTTL = v.Get("cacheTtl").Text()
	case "color":
		// An unknown colour does no harm, so it is ignored and not reported.
		if v.field.Values.Has(v.written) {
			f.Color = v.written
		}
	case "metadata":
		f.Metadata = v.asStringMap()
	default:
		if target := stringFieldForKey(f, v.Key); target != nil {
			*target = v.asAllowedValue()
		}
	}
}

func stringFieldForKey(f *model.Fields, key string) *string {
	switch key {
	case "name":
		return &f.Name
	case "model":
		return &f.Model
	case "argument-hint":
		return &f.ArgumentHint
	case "agent":
		return &f.Agent
	case "license":
		return &f.License
	case "compatibility":
		return &f.Compatibility
	case "initialPrompt":
		return &f.InitialPrompt
	case "effort":
		return &f.Effort
	case "shell":
		return &f.Shell
	case "permissionMode":
		return &f.PermissionMode
	case "memory":
		return &f.Memory
	case "isolation":
		return &f.Isolation
	}
	return nil
}
