// Package yamlfile parses YAML: single documents in general, and skillatlas's own files, which state their format version.
package yamlfile

import (
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/skillatlas/skillatlas/index/typo"
)

// Error says why a whole YAML text cannot be used. The message quotes no value from the text except the version, since
// a value may be a secret.
type Error struct {
	Line  int
	Cause string
	// Syntax is true if the text is not valid YAML. NoKeys is true if the text is valid YAML but not a map.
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

// Versioned parses one of skillatlas's own YAML files into a map, or into a null node if the file is empty. An
// unsupported format version is rejected before any key is checked, since that error helps more than a complaint about
// unknown keys. The caller decides whether the version may be left out.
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
		stated, _ := strconv.ParseFloat(value.Value, 64)
		if known := stated >= 1 && stated <= float64(version) && stated == math.Trunc(stated); key.Value == "version" && !known {
			return nil, &Error{Line: key.Line, Cause: fmt.Sprintf("this skillatlas reads version %d, not %.20q", version, value.Value)}
		}
	}
	return root, nil
}
