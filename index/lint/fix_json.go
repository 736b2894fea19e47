package lint

import (
	"cmp"
	"encoding/json"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/parse"
)

// jsonText is the text of a JSON file. Its methods return the text with one change, laid out like what surrounds the change.
type jsonText string

func quoteJSON(text string) string {
	var quoted strings.Builder
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // a string always encodes
	return strings.TrimSpace(quoted.String())
}

func (t jsonText) of(node *parse.Node) string { return string(t[node.From:node.To]) }

func (t jsonText) splice(from, to int, text string) jsonText {
	return t[:from] + jsonText(text) + t[to:]
}

func (t jsonText) replace(node *parse.Node, text string) jsonText {
	return t.splice(node.From, node.To, text)
}

func (t jsonText) indentAt(offset int) string {
	return indentOf(string(t[strings.LastIndexByte(string(t[:offset]), '\n')+1:]))
}

var firstIndent = regexp.MustCompile(`\n([ \t]+)`)

// enclose lays out the members of an object or a list for the place of a node. The members' later lines start from the margin.
func (t jsonText) enclose(at *parse.Node, onLines bool, brackets string, members ...string) string {
	inside := cmp.Or(jsonText(firstIndent.FindString(t.value(at))), t) // the node's own step of indentation, if it has one
	return strings.ReplaceAll(inside.block(onLines, brackets, members...), "\n", "\n"+t.indentAt(at.From))
}

func (t jsonText) block(onLines bool, brackets string, members ...string) string {
	unit := firstIndent.FindString(string(t))
	if !onLines || unit == "" {
		return brackets[:1] + strings.Join(members, ", ") + brackets[1:]
	}
	return brackets[:1] + strings.ReplaceAll("\n"+strings.Join(members, ",\n"), "\n", unit) + "\n" + brackets[1:]
}

func (t jsonText) spansLines(node *parse.Node) bool { return strings.Contains(t.of(node), "\n") }

// member returns a node with its key, if it has one, and with its later lines starting from the margin.
func (t jsonText) member(node *parse.Node) string {
	return strings.ReplaceAll(string(t[node.Start():node.To]), "\n"+t.indentAt(node.Start()), "\n")
}

// value is member without the key.
func (t jsonText) value(node *parse.Node) string {
	return strings.ReplaceAll(t.of(node), "\n"+t.indentAt(node.From), "\n")
}

// separator returns what stands between a member and one that is inserted beside it.
func (t jsonText) separator(member *parse.Node) string {
	if indent := t.indentAt(member.Start()); strings.HasSuffix(string(t[:member.Start()]), "\n"+indent) {
		return ",\n" + indent
	}
	return ", "
}

func (t jsonText) insertBefore(member *parse.Node, text string) jsonText {
	return t.splice(member.Start(), member.Start(), text+t.separator(member))
}

func (t jsonText) renameKey(member *parse.Node, name string) jsonText {
	return t.splice(member.Start(), member.From, strings.Replace(string(t[member.Start():member.From]), member.Key, name, 1))
}

var stringOrTrailingComma = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|,\s*[\]}]`)

// rewriteJSON changes a JSON file. It drops trailing commas first. Comments are the author's to delete.
func (x *fixer) rewriteJSON(name string, change func(t jsonText, root *parse.Node) jsonText) error {
	return x.rewrite(name, func(text string) (string, error) {
		text = stringOrTrailingComma.ReplaceAllStringFunc(text, func(found string) string { return strings.TrimPrefix(found, ",") })
		root, err := parse.PlainJSON(text)
		if err != nil {
			return "", ErrNoFix
		}
		return string(change(jsonText(text), root)), nil
	})
}

// findJSON returns the first value at or below a node that is wanted, and the object or list that holds it.
func findJSON(node *parse.Node, wanted func(*parse.Node) bool) (found, parent *parse.Node) {
	children := node.Pairs()
	if node.Is(parse.List) {
		children = node.Items()
	}
	if at := slices.IndexFunc(children, wanted); at >= 0 {
		return children[at], node
	}
	for _, child := range children {
		if found, parent = findJSON(child, wanted); found != nil {
			break
		}
	}
	return found, parent
}

// rewriteMember changes the member with a key on the finding's line.
func (x *fixer) rewriteMember(key string, change func(t jsonText, member, parent *parse.Node) jsonText) error {
	return x.rewriteJSON(x.Path, func(t jsonText, root *parse.Node) jsonText {
		member, parent := findJSON(root, func(node *parse.Node) bool { return node.Key == key && node.Line == x.Line })
		if member == nil {
			return t
		}
		return change(t, member, parent)
	})
}

func (x *fixer) renameJSONKey(key, name string) error {
	return x.rewriteMember(key, func(t jsonText, member, parent *parse.Node) jsonText {
		if parent.Get(name) != nil {
			return t
		}
		return t.renameKey(member, name)
	})
}

func addServerType(x *fixer) error {
	return x.rewriteMember(x.Subject, func(t jsonText, server, _ *parse.Node) jsonText {
		url := server.Get("url")
		if url == nil || server.Get("type") != nil || server.Get("transport") != nil || !strings.HasPrefix(url.Text(), "http") {
			return t
		}
		if address, _, _ := strings.Cut(url.Text(), "?"); path.Base(address) == "sse" {
			return t.insertBefore(url, `"type": "sse"`)
		}
		return t.insertBefore(url, `"type": "http"`)
	})
}
