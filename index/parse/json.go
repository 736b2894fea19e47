package parse

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tailscale/hujson"

	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/redact"
	"github.com/skillatlas/skillatlas/index/typo"
)

// JSONFile is a settings file, a manifest or a list of MCP servers.
type JSONFile struct {
	Path string
	// Source is the masked text. It is empty when the file cannot be parsed,
	// since its secrets cannot then be told from the rest.
	Source string
	// Root is the parsed JSON. It is set even when Err is set, if the only mistakes are comments or trailing commas, so
	// that the extensions which fail to load can still be listed.
	Root *Node
	// Err is why Claude Code, which reads strict JSON, rejects the file.
	Err *SyntaxError
}

// JSON parses a file of settings, and reports the secrets in it.
func JSON(path, text string, faults *fault.List) *JSONFile {
	return readJSON(path, text, maskingContext{settings: true}, faults)
}

// PlainJSON parses any JSON value. Its secrets are not masked, so the caller must mask what it takes.
func PlainJSON(text string) (*Node, *SyntaxError) {
	if err := json.Unmarshal([]byte(text), new(json.RawMessage)); err != nil {
		return nil, explainJSONError(err, text)
	}
	return parseJSONToNodes(text)
}

var stringOrComment = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|//[ \t]*(.*)|/\*((?s:.*?))\*/`)

// markCommentsAsSecrets marks each comment whole as a secret, since a comment often holds a setting that was switched off.
func markCommentsAsSecrets(text string) (secrets []redact.Secret) {
	for _, at := range stringOrComment.FindAllStringSubmatchIndex(text, -1) {
		if start, end := max(at[2], at[4]), max(at[3], at[5]); start < end {
			secrets = append(secrets, redact.Secret{Start: start, End: end})
		}
	}
	return secrets
}

func readJSON(path, text string, at maskingContext, faults *fault.List) *JSONFile {
	file := &JSONFile{Path: path}
	if strings.TrimSpace(text) == "" {
		file.Root = &Node{Shape: Map, Line: 1}
		return file
	}
	// encoding/json checks the text first, because it rejects nesting that is deep enough to overflow the stack of the hujson parser.
	if err := json.Unmarshal([]byte(text), new(json.RawMessage)); err != nil {
		file.Err = explainJSONError(err, text)
		if file.Err.PastLimit || strings.Count(text, "[")+strings.Count(text, "{") > MaxNodes {
			return file
		}
	}
	root, failure := parseJSONToNodes(text)
	if failure != nil {
		if file.Err == nil {
			file.Err = failure
		}
		return file
	}
	if file.Err != nil {
		file.Err.Cause = "comments and trailing commas are not allowed"
	}
	secrets := findSecretsInNode(root, text, "", at)
	if file.Err != nil && (at.settings || len(secrets) > 0) {
		secrets = append(secrets, markCommentsAsSecrets(text)...)
	}
	reportSecrets(path, text, secrets, faults)
	file.Source, file.Root = redact.Apply(text, secrets), root
	if len(secrets) > 0 {
		file.Root, failure = parseJSONToNodes(file.Source)
		if failure != nil {
			return &JSONFile{Path: path, Err: &SyntaxError{Line: 1, Cause: "skillatlas could not mask its secrets"}}
		}
		keepTypes(root, file.Root)
	}
	dropDuplicateKeys(path, file.Root, faults)
	if file.Err != nil && !at.settings { // a comment may hold a secret too
		file.Source = redact.Text(file.Source, redact.Config)
	} else if file.Err == nil && !root.Is(Map) {
		file.Err = &SyntaxError{Line: 1, Cause: "it must be an object, in braces"}
	}
	return file
}

// keepTypes lets a masked number still count as a number, though its mask stands in quotes.
func keepTypes(written, masked *Node) {
	masked.Quoted = written.Quoted
	for i := range min(len(written.children), len(masked.children)) {
		keepTypes(written.children[i], masked.children[i])
	}
}

// dropDuplicateKeys keeps the last value of a repeated key, as JSON parsers do.
func dropDuplicateKeys(path string, node *Node, faults *fault.List) {
	if len(node.Pairs()) > 1 {
		last := make(map[string]*Node, len(node.children))
		for _, pair := range node.children {
			last[pair.Key] = pair
		}
		node.children = slices.DeleteFunc(node.children, func(pair *Node) bool {
			// A repeated key with a string value is usually a comment, written under a key such as "//".
			if kept := last[pair.Key]; kept != pair && pair.Shape != Scalar && pair.Key != redact.Mask {
				faults.AddAbout(fault.OverwrittenKey, pair.Key, path, pair.Line,
					"%q is set again on line %d, so all that stands here is lost. Merge the two.", pair.Key, kept.Line)
			}
			return last[pair.Key] != pair
		})
	}
	for _, child := range node.children {
		dropDuplicateKeys(path, child, faults)
	}
}

func explainJSONError(err error, text string) *SyntaxError {
	failure := &SyntaxError{Line: 1, Cause: err.Error()}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		at := max(int(syntax.Offset)-1, 0)
		failure.Line = newLineTable(text).lineAt(at)
		if strings.HasPrefix(failure.Cause, "invalid character") {
			failure.Cause = cmp.Or(describeUnexpectedCharacter(text[:at], text[at:]), failure.Cause)
		}
	}
	if strings.Contains(failure.Cause, "exceeded max depth") {
		return nestingTooDeepError(failure.Line)
	}
	return failure
}

// describeUnexpectedCharacter describes the character at which the JSON parser stopped, such as a pasted curly quote. The parser's
// own message shows only one byte of that character.
func describeUnexpectedCharacter(before, rest string) string {
	switch r, _ := utf8.DecodeRuneInString(rest); {
	case strings.ContainsRune(typo.Curly, r), r == '\n' && strings.ContainsAny(before[strings.LastIndexByte(before, '"')+1:], typo.Curly):
		return `a curly quote stands where JSON needs a straight one, "`
	case r == '\'':
		return `a single quote stands where JSON needs a double one, "`
	case r == '`':
		return "it is inside a code fence"
	case r < utf8.RuneSelf:
		return ""
	case unicode.IsSpace(r) || unicode.Is(unicode.Cf, r):
		return fmt.Sprintf("a non-breaking or invisible space, %U, stands where JSON takes only a plain one", r)
	default:
		return fmt.Sprintf("the character %q cannot stand outside quotes", r)
	}
}

func parseJSONToNodes(text string) (*Node, *SyntaxError) {
	value, err := hujson.Parse([]byte(text))
	if err != nil {
		return nil, &SyntaxError{Line: 1, Cause: "it is not JSON"}
	}
	return convertJSON(&value, newLineTable(text), 0)
}

func convertJSON(from *hujson.Value, lines lineTable, depth int) (*Node, *SyntaxError) {
	node := &Node{Line: lines.lineAt(from.StartOffset), From: from.StartOffset, To: from.EndOffset}
	if depth > MaxNesting {
		return nil, nestingTooDeepError(node.Line)
	}
	switch value := from.Value.(type) {
	case *hujson.Object:
		node.Shape = Map
		for i := range value.Members {
			member := &value.Members[i]
			child, err := convertJSON(&member.Value, lines, depth+1)
			if err != nil {
				return nil, err
			}
			name, _ := member.Name.Value.(hujson.Literal)
			child.Key, child.Line = name.String(), lines.lineAt(member.Name.StartOffset)
			child.key = &Node{Quoted: true, text: child.Key, start: member.Name.StartOffset + 1, end: member.Name.EndOffset - 1}
			node.children = append(node.children, child)
		}
	case *hujson.Array:
		node.Shape = List
		for i := range value.Elements {
			child, err := convertJSON(&value.Elements[i], lines, depth+1)
			if err != nil {
				return nil, err
			}
			node.children = append(node.children, child)
		}
	case hujson.Literal:
		if value.Kind() != 'n' {
			node.Shape, node.text, node.Quoted = Scalar, value.String(), value.Kind() == '"'
			node.start, node.end = from.StartOffset, from.EndOffset
		}
		if node.Quoted {
			node.start, node.end = node.start+1, node.end-1
		}
	}
	return node, nil
}
