package check

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/typo"
	"github.com/skillatlas/skillatlas/index/yamlfile"
)

// BaselineVersion is the newest format that this program reads.
const BaselineVersion = 1

const header = "# Findings that skillatlas check accepts. Write it anew with --write-baseline.\n"

// BaselineEntry is one accepted finding in a baseline file. The entry stores no line number, so that it still matches after lines move.
type BaselineEntry struct {
	Rule string `yaml:"rule"`
	// Repo is set only where several repositories were checked, since a single
	// one is named after whichever folder it was checked out into.
	Repo    string `yaml:"repo,omitempty"`
	Path    string `yaml:"path"`
	Subject string `yaml:"subject,omitempty"`
	Message string `yaml:"message"`
	// Text is a hash of the finding's line. It tells apart findings with the same subject, and it lets an entry without a
	// subject still match after the message is reworded.
	Text string `yaml:"text,omitempty"`
}

// NewBaselineEntry describes a finding, given the text of its line.
func NewBaselineEntry(finding model.Finding, line string, withRepo bool) BaselineEntry {
	entry := BaselineEntry{Rule: finding.Rule, Path: finding.Path, Subject: finding.Subject, Message: finding.Message}
	if withRepo {
		entry.Repo = finding.Repo
	}
	line = strings.TrimSpace(line)
	if line != "" {
		sum := sha256.Sum256([]byte(line))
		entry.Text = hex.EncodeToString(sum[:4])
	}
	return entry
}

// WriteBaseline writes entries in the newest format.
func WriteBaseline(w io.Writer, entries []BaselineEntry) error {
	if _, err := io.WriteString(w, header); err != nil {
		return err
	}
	encoder := yaml.NewEncoder(w)
	encoder.SetIndent(2)
	return errors.Join(encoder.Encode(struct {
		Version  int             `yaml:"version"`
		Findings []BaselineEntry `yaml:"findings"`
	}{BaselineVersion, entries}), encoder.Close())
}

// ParseBaseline reads a baseline. Its error names the line of the mistake.
func ParseBaseline(data []byte) ([]BaselineEntry, error) {
	text := yamlfile.Text(data)
	root, failure := yamlfile.Versioned(text, BaselineVersion)
	if failure != nil {
		return nil, failure
	}
	var file struct {
		Version  yaml.Node   `yaml:"version"`
		Findings []yaml.Node `yaml:"findings"`
	}
	if err := decodeWithKnownKeys(root, &file, text, "version", "findings"); err != nil {
		return nil, err
	}
	if file.Version.IsZero() {
		return nil, fmt.Errorf("line 1: it needs \"version: %d\"", BaselineVersion)
	}
	entries := make([]BaselineEntry, len(file.Findings))
	for i, node := range file.Findings {
		if err := decodeWithKnownKeys(&node, &entries[i], text, "rule", "repo", "path", "subject", "message", "text"); err != nil {
			return nil, err
		}
		if entries[i].Rule == "" || entries[i].Path == "" {
			return nil, fmt.Errorf("line %d: an entry needs a rule and a path", node.Line)
		}
		if slices.ContainsFunc([]string{entries[i].Rule, entries[i].Path}, typo.OpensCurly) {
			return nil, fmt.Errorf("line %d: %s", node.Line, typo.CurlyQuotes)
		}
	}
	return entries, nil
}

var goTypes = regexp.MustCompile(`cannot unmarshal (.*) into .*`)

// decodeWithKnownKeys decodes a YAML mapping into a struct, and fails if the mapping has a key that is not in keys.
func decodeWithKnownKeys(node *yaml.Node, into any, text string, keys ...string) error {
	if err := node.Decode(into); err != nil {
		return yamlfile.Explain(errors.New(goTypes.ReplaceAllString(err.Error(), "did not expect $1")), text)
	}
	for k := 0; k < len(node.Content); k += 2 {
		if key := node.Content[k]; !slices.Contains(keys, key.Value) {
			return yamlfile.Explain(fmt.Errorf("line %d: field %s is not known", key.Line, key.Value), text)
		}
	}
	return nil
}
