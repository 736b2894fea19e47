package verdicts

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"unicode"

	"github.com/rogpeppe/go-internal/lockedfile"

	"github.com/skillatlas/skillatlas/index/internal/fault"
	"github.com/skillatlas/skillatlas/index/internal/parse"
	"github.com/skillatlas/skillatlas/index/internal/redact"
	"github.com/skillatlas/skillatlas/index/internal/source"
	"github.com/skillatlas/skillatlas/index/model"
)

const (
	// File is read unasked, at the top of a repository.
	File = ".skillatlas.verdicts.yaml"
	// Version is the newest format that this program reads.
	Version = 1

	maxFileBytes = 32 << 20
	maxTextChars = 2000
)

// Entry is one stored verdict.
type Entry struct {
	Pair string `yaml:"pair"`
	A    Side   `yaml:"a,flow"`
	B    Side   `yaml:"b,flow"`

	Verdict model.Ruling `yaml:"verdict"`
	Reason  string       `yaml:"reason"`
	Request string       `yaml:"request,omitempty"`
	By      string       `yaml:"by"`
	// FixFor is "a" or "b".
	FixFor string `yaml:"fix_for,omitempty"`
	Fix    string `yaml:"fix,omitempty"`
}

// Side names an item for the reader of a diff, and finds it by its Fingerprint.
type Side struct {
	Name string `yaml:"name"`
	Text string `yaml:"text"`
}

// Parse reads a file's text. A mistake is reported with its line, and costs only the entry that holds it.
func Parse(text string, faults *fault.List) (entries []Entry) {
	complain := func(line int, format string, args ...any) {
		faults.Add(fault.InvalidConfig, File, line, format, args...)
	}
	if at := strings.Index(text, "\n<<<<<<< "); at >= 0 {
		complain(strings.Count(text[:at], "\n")+2, "A merge conflict is left here, so no verdict applies. Keep the entries of both sides.")
		return nil
	}
	root, err := parse.YAML(text)
	switch {
	case err != nil:
		complain(err.Line, "The file is not valid YAML (%s), so no verdict applies.", err.Cause)
		return nil
	case root.Is(parse.Null):
		return nil
	case root.Get("version") == nil, slices.ContainsFunc(root.Pairs(), unknownKey), !listOrNothing(root.Get("verdicts")):
		complain(root.Line, "This is not a file of verdicts, which holds \"version: %d\" and a list named \"verdicts\".", Version)
		return nil
	case root.Get("version").Text() != fmt.Sprint(Version):
		complain(root.Get("version").Line, "This skillatlas reads version %d of the file, not %q, so no verdict applies.",
			Version, clean(root.Get("version").Text()))
		return nil
	}
	for _, section := range root.Pairs() {
		if section.Key != "verdicts" || !section.Is(parse.List) {
			continue
		}
		for _, node := range section.Items() {
			switch entry := readEntry(node); {
			case entry.Pair == "" || entry.A.Text == "" || entry.B.Text == "":
				complain(node.Line, "This verdict needs \"pair\", and \"a\" and \"b\" with their \"text\", as judge writes them.")
			case !slices.Contains(model.Rulings(), entry.Verdict):
				complain(node.Line, "The verdict %q is none of conflict, wrapper, near and distinct.", entry.Verdict)
			default:
				entries = append(entries, entry)
			}
		}
	}
	return entries
}

func unknownKey(node *parse.Node) bool { return node.Key != "version" && node.Key != "verdicts" }

func listOrNothing(node *parse.Node) bool {
	return node == nil || node.Is(parse.Null) || node.Is(parse.List)
}

func readEntry(node *parse.Node) Entry {
	text := func(key string) string { return clean(node.Get(key).Text()) }
	side := func(key string) Side {
		return Side{clean(node.Get(key).Get("name").Text()), node.Get(key).Get("text").Text()}
	}
	return Entry{
		Pair: node.Get("pair").Text(), A: side("a"), B: side("b"), Verdict: model.Ruling(strings.ToLower(text("verdict"))),
		Reason: text("reason"), Request: text("request"), By: text("by"), FixFor: text("fix_for"), Fix: text("fix"),
	}
}

// clean makes a judge's words one masked line, with nothing that steers a terminal or a reader.
func clean(text string) string {
	return tidy(redact.Text(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && !unicode.IsSpace(r) || unicode.Is(unicode.Bidi_Control, r) {
			return -1
		}
		return r
	}, text), redact.Prose), maxTextChars)
}

// Load reads a file that the user names. With no name there are no verdicts.
func Load(file string) ([]Entry, error) {
	if file == "" {
		return nil, nil
	}
	opened, err := lockedfile.OpenFile(file, os.O_RDONLY, 0)
	if err != nil {
		return nil, fmt.Errorf("the verdicts cannot be read: %w", err)
	}
	data, err := io.ReadAll(io.LimitReader(opened, maxFileBytes+1))
	if err := errors.Join(err, opened.Close()); err != nil {
		return nil, fmt.Errorf("the verdicts cannot be read: %w", err)
	}
	return parseWhole(file, data)
}

// parseWhole fails on the first mistake.
func parseWhole(file string, data []byte) ([]Entry, error) {
	if len(data) > maxFileBytes {
		return nil, fmt.Errorf("%s is larger than the limit of %d MiB", file, maxFileBytes>>20)
	}
	var faults fault.List
	text, _ := source.Text(data)
	entries := Parse(text, &faults)
	if len(faults) > 0 {
		return nil, fmt.Errorf("%s, line %d: %s", file, faults[0].Line, faults[0].Message)
	}
	return entries, nil
}
