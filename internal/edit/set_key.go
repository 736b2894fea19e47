package edit

import (
	"fmt"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/skillatlas/skillatlas/index/parse"
	"github.com/skillatlas/skillatlas/index/patch"
)

// setKey gives a key of a Markdown file's frontmatter a value, or removes the key if the value is nil. A new key goes last.
func setKey(e *patch.Editor, file, key string, value any) error {
	text, err := e.Text(file)
	if err != nil {
		return err
	}
	head, body := parse.Head(text), parse.Body(text)
	if !strings.EqualFold(file[max(len(file)-3, 0):], ".md") || head == nil || body == text && strings.HasPrefix(text, "---") {
		return fmt.Errorf("the frontmatter of %s cannot be read", file)
	}
	if body == text {
		entry, err := encodeEntry("", key, value)
		e.Replace(file, 0, 0, "---\n"+entry+"---\n")
		return err
	}
	lines := strings.SplitAfter(strings.TrimSuffix(text[:len(text)-len(body)], "\n"), "\n")
	from, to := len(lines)-1, len(lines)-1
	if node := head.Get(key); node != nil {
		from = node.Line - 1
		for _, pair := range head.Pairs() {
			if pair.Line > node.Line {
				to = min(to, pair.Line-1)
			}
		}
		// Comments and empty lines after the value belong to what follows.
		for to > from+1 && (strings.TrimSpace(lines[to-1]) == "" || strings.HasPrefix(lines[to-1], "#")) {
			to--
		}
	}
	start, old := len(strings.Join(lines[:from], "")), strings.Join(lines[from:to], "")
	entry, err := encodeEntry(old, key, value)
	e.Replace(file, start, start+len(old), entry)
	return err
}

// encodeEntry writes a key and its value. It keeps the comment of the old entry and, for a text, its style of quoting.
func encodeEntry(old, key string, value any) (string, error) {
	if value == nil {
		return "", nil
	}
	var node yaml.Node
	if err := node.Encode(value); err != nil {
		return "", err
	}
	var was map[string]yaml.Node
	if yaml.Unmarshal([]byte(old), &was) == nil {
		node.LineComment = was[key].LineComment
		if style := was[key].Style; style != 0 && node.Tag == "!!str" && was[key].Kind == yaml.ScalarNode {
			node.Style = style
		}
	}
	var entry strings.Builder
	encoder := yaml.NewEncoder(&entry)
	encoder.SetIndent(2)
	err := encoder.Encode(map[string]*yaml.Node{key: &node})
	return entry.String(), err
}
