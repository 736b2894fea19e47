package parse

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/redact"
)

var tomlKey = regexp.MustCompile(`(?m)^[ \t]*["']?([\w-]+)["']?[ \t]*=[ \t]*("""\n|'''\n)?`)

// TOML parses a definition that keeps its instructions in a key, as Codex's agents and Gemini CLI's commands do.
func TOML(kind model.Kind, path, text string) *Definition {
	d := newDefinition(kind, path, text)
	item := &d.Item
	// The file may also hold settings, such as a server's environment.
	item.Source, item.BodyLine = MaskFile(path, text), 1
	var values map[string]any
	if line, err := decodeTOML(text, &values); err != nil {
		d.Lost = fmt.Sprintf("The file cannot be read: %v.", err)
		d.Faults.Add(fault.Unreadable, path, line, "%s", d.Lost)
		return d
	}
	// The values were parsed from the unmasked text, since masking can break TOML syntax. Each value therefore has to be masked here.
	textOf := func(key string) string {
		value, _ := values[key].(string)
		return redact.Text(redact.Text(value, redact.Prose), redact.Config)
	}
	lines := newLineTable(item.Source)
	for _, at := range tomlKey.FindAllStringSubmatchIndex(item.Source, -1) {
		key := item.Source[at[2]:at[3]]
		if _, isText := values[key].(string); !isText || slices.ContainsFunc(item.Frontmatter, func(k model.Key) bool { return k.Name == key }) {
			continue
		}
		shown := model.Key{Name: key, Line: lines.lineAt(at[2]), Known: true}
		switch key {
		case "prompt", "developer_instructions":
			item.Body, item.BodyLine = textOf(key), lines.lineAt(at[1])
		case "name", "description", "model":
			shown.Value = textOf(key)
		default:
			continue
		}
		item.Frontmatter = append(item.Frontmatter, shown)
	}
	item.Fields.Name, item.Fields.Model = textOf("name"), textOf("model")
	item.Description = cmp.Or(strings.TrimSpace(textOf("description")), firstLine(item.Body))
	return d
}

// decodeTOML decodes TOML. On failure it returns the line of the mistake, and an error that quotes nothing from the
// file, which may hold secrets.
func decodeTOML(text string, into any) (line int, err error) {
	if len(text) > MaxFrontmatter {
		return 1, fmt.Errorf("it is larger than the limit of %d KiB", MaxFrontmatter>>10)
	}
	err = toml.Unmarshal([]byte(text), into)
	if err == nil {
		return 0, nil
	}
	line = 1
	if mistake, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ = mistake.Position()
	}
	return line, errors.New("it is not valid TOML")
}

// parseTOMLToNodes parses TOML into nodes that know their positions in the file. It stops at the first syntax error.
func parseTOMLToNodes(text string) *Node {
	root := &Node{Shape: Map}
	if len(text) > MaxFrontmatter {
		return root
	}
	var parser unstable.Parser
	parser.Reset([]byte(text))
	for table := root; parser.NextExpression(); {
		if line := parser.Expression(); line.Kind == unstable.KeyValue {
			copyTOMLValueToNode(nodeForDottedKey(table, line), line.Value())
		} else {
			table = nodeForDottedKey(root, line)
		}
	}
	return root
}

// nodeForDottedKey returns the node that a dotted key names. It makes a new one for the last part, which may be repeated.
func nodeForDottedKey(table *Node, line *unstable.Node) *Node {
	for key := line.Key(); key.Next(); {
		name := string(key.Node().Data)
		if key.IsLast() || table.Get(name) == nil {
			table.children = append(table.children, &Node{Shape: Map, Key: name})
		}
		table = cmp.Or(table.Get(name), table)
	}
	return table
}

func copyTOMLValueToNode(node *Node, from *unstable.Node) {
	node.Shape = Null
	switch from.Kind {
	case unstable.String:
		node.Shape, node.text, node.start = Scalar, string(from.Data), int(from.Raw.Offset)
	case unstable.InlineTable:
		node.Shape = Map
		for pairs := from.Children(); pairs.Next(); {
			copyTOMLValueToNode(nodeForDottedKey(node, pairs.Node()), pairs.Node().Value())
		}
	case unstable.Array:
		node.Shape = List
		for items := from.Children(); items.Next(); {
			item := &Node{}
			copyTOMLValueToNode(item, items.Node())
			node.children = append(node.children, item)
		}
	}
}
