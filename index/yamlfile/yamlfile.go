// Package yamlfile opens YAML: any one document, and the files of skillatlas, which state their version.
package yamlfile

import (
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/skillatlas/skillatlas/index/typo"
)

// Error is why none of a text can be used. It quotes no value but the version, since one may be a secret.
type Error struct {
	Line  int
	Cause string
	// Syntax is set when the text is not YAML at all, and NoKeys when it is, but holds no map.
	Syntax, NoKeys bool
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Cause) }

// Sentence returns the error as the message of a finding. consequence completes the clause "so ...".
func (e *Error) Sentence(consequence string) string {
	if e.Syntax {
		return fmt.Sprintf("The file is not valid YAML (%s), so %s.", e.Cause, consequence)
	}
	return fmt.Sprintf("The file cannot be used (%s), so %s.", e.Cause, consequence)
}

// Explain turns an error about a YAML text, such as one from the YAML library, into one that names the likely typo.
func Explain(complaint error, text string) *Error {
	line, cause := typo.InYAML(strings.Replace(complaint.Error(), "unmarshal errors:\n  ", "", 1), text)
	return &Error{Line: line, Cause: cause}
}

// Text decodes a file that may start with a byte order mark.
func Text(data []byte) string {
	data, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return string(data)
}

// Document parses a text that holds one document. An empty one gives a null.
func Document(text string) (*yaml.Node, *Error) {
	var first, second yaml.Node
	decoder := yaml.NewDecoder(strings.NewReader(text))
	if err := decoder.Decode(&first); err != nil && !errors.Is(err, io.EOF) {
		failure := Explain(err, text)
		failure.Syntax = true
		return nil, failure
	}
	if decoder.Decode(&second) == nil && second.Content[0].Tag != "!!null" {
		return nil, &Error{Line: second.Line, Cause: "a second document starts here", Syntax: true}
	}
	if len(first.Content) == 0 {
		return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!null", Line: 1}, nil
	}
	return first.Content[0], nil
}

// Versioned parses a file of skillatlas into a map, or a null if it is empty. It refuses another version
// before any key is looked at, since a newer format would fail on its keys, which says less.
// The caller decides whether the version may be left out.
func Versioned(text string, version int) (*yaml.Node, *Error) {
	root, err := Document(text)
	if err != nil {
		return nil, err
	}
	if root.Kind != yaml.MappingNode && root.Tag != "!!null" {
		err = Explain(fmt.Errorf(`line %d: it must hold "key: value" lines, starting with version: %d`, root.Line, version), text)
		err.NoKeys = true
		return nil, err
	}
	for i := 0; i < len(root.Content); i += 2 {
		key, value := root.Content[i], root.Content[i+1]
		if stated, _ := strconv.ParseFloat(value.Value, 64); key.Value == "version" && stated != float64(version) {
			return nil, &Error{Line: key.Line, Cause: fmt.Sprintf("this skillatlas reads version %d, not %.20q", version, value.Value)}
		}
	}
	return root, nil
}
