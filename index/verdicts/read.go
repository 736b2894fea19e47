package verdicts

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/parallel"
	"github.com/skillatlas/skillatlas/index/parse"
	"github.com/skillatlas/skillatlas/index/redact"
	"github.com/skillatlas/skillatlas/index/source"
	"github.com/skillatlas/skillatlas/index/yamlfile"
)

const (
	// File is the name of the verdicts file at the top of a repository, which is read without any flag.
	File = source.VerdictsFile
	// Version is the newest format that this program reads.
	Version = 1

	maxFileBytes = source.MaxVerdictsSize
	maxEntries   = 200_000
	// maxPieceBytes is the most that is parsed at once, since the parser takes many times a text's size in memory.
	maxPieceBytes = source.MaxFileSize
	// A piece of so many entries stays far below parse.MaxNodes.
	pieceEntries = 100
	maxFaults    = 100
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

// Side is one item of an entry. Name is for people who read the file, and Text is the Fingerprint by which the item is found.
type Side struct {
	Name string `yaml:"name"`
	Text string `yaml:"text"`
}

// Parse reads a file's text. A mistake is reported with its line, and costs only the entry that holds it.
func Parse(text string, faults *fault.List) []Entry {
	c := read(text)
	*faults = append(*faults, c.faults[:min(len(c.faults), maxFaults)]...)
	return c.entries
}

// content is what a file, or a piece of it, holds.
type content struct {
	entries []Entry
	faults  fault.List
	// layout is nil if the file could not be read piece by piece. Otherwise, if there are no faults, it has one block for each entry.
	layout *layout
}

func (c *content) complain(line int, format string, args ...any) {
	if len(c.faults) < maxFaults {
		c.faults.Add(fault.InvalidConfig, File, line, format, args...)
	}
}

func read(text string) (c content) {
	if at := strings.Index(text, "\n<<<<<<< "); at >= 0 {
		c.complain(strings.Count(text[:at], "\n")+2, "A merge conflict is left here, so no verdict applies. Keep the entries of both sides.")
		return c
	}
	c, inPieces := readPieces(text)
	if inPieces == nil {
		return c
	}
	// A person may have used YAML that only makes sense whole, such as brackets or aliases.
	root, err := readTop(text)
	if err != nil {
		if !err.Syntax && inPieces != errNotInPieces {
			err = inPieces
		}
		c.complain(err.Line, "%s", clean(err.Sentence("no verdict applies")))
		return c
	}
	for _, section := range root.Pairs() {
		if section.Key == "verdicts" {
			c.add(section.Items(), 0)
		}
	}
	return c
}

var errNotInPieces = &yamlfile.Error{Line: 1, Cause: `each entry of a large file must start a line with "- ", and use no alias`}

// readTop parses a text, and checks all but its entries.
func readTop(text string) (*parse.Node, *yamlfile.Error) {
	if len(text) > maxPieceBytes {
		return nil, errNotInPieces
	}
	root, err := parse.Versioned(text, Version)
	other := fmt.Sprintf(`it is not a file of verdicts, which holds "version: %d" and a list named "verdicts"`, Version)
	switch {
	case err != nil && err.NoKeys:
		return nil, &yamlfile.Error{Line: err.Line, Cause: other}
	case err != nil, root.Is(parse.Null):
		return root, err
	case root.Get("version") == nil, slices.ContainsFunc(root.Pairs(), unknownKey), !listOrNothing(root.Get("verdicts")):
		return nil, &yamlfile.Error{Line: root.Line, Cause: other}
	}
	return root, nil
}

// readPieces parses the entries in parallel, a group at a time. That works only for a file that is laid out as Record writes it.
func readPieces(text string) (content, *yamlfile.Error) {
	l, found := splitEntries(text)
	if !found {
		return content{}, errNotInPieces
	}
	if len(l.blocks) > maxEntries {
		return content{}, &yamlfile.Error{Line: 1, Cause: fmt.Sprintf("it is past the limit of %d verdicts", maxEntries)}
	}
	keyLine := strings.Count(l.head, "\n")
	groups := slices.Collect(slices.Chunk(l.blocks, pieceEntries))
	linesAbove := []int{keyLine}
	for i, blocks := range groups {
		linesAbove = append(linesAbove, linesAbove[i])
		for _, block := range blocks {
			linesAbove[i+1] += strings.Count(block, "\n")
		}
	}
	// Empty lines stand in for the entries, so that a mistake below them keeps its line.
	top, err := readTop(l.head + strings.Repeat("\n", linesAbove[len(groups)]-keyLine) + l.tail)
	if err != nil {
		return content{}, err
	}
	if list := top.Get("verdicts"); len(top.Pairs()) != 2 || !list.Is(parse.Null) || list.Line != keyLine {
		return content{}, errNotInPieces
	}
	pieces, failures := make([]content, len(groups)), make([]*yamlfile.Error, len(groups))
	parallel.Each(len(groups), func(i int) { failures[i] = pieces[i].addPiece(groups[i], linesAbove[i]) })
	if err := cmp.Or(failures...); err != nil {
		return content{}, err
	}
	c := content{layout: &l, entries: make([]Entry, 0, len(l.blocks))}
	for _, piece := range pieces {
		c.entries, c.faults = append(c.entries, piece.entries...), append(c.faults, piece.faults...)
	}
	return c, nil
}

func (c *content) addPiece(blocks []string, linesAbove int) *yamlfile.Error {
	text := strings.Join(blocks, "")
	if len(text) > maxPieceBytes {
		return &yamlfile.Error{Line: linesAbove + 1, Cause: "an entry from here on is far longer than a verdict can be"}
	}
	list, err := parse.YAML(text)
	if err != nil {
		return &yamlfile.Error{Line: linesAbove + err.Line, Cause: err.Cause, Syntax: !err.PastLimit}
	}
	// An alias would break when the entries are sorted, and can multiply the text.
	if len(list.Items()) != len(blocks) || list.HasAlias() {
		return errNotInPieces
	}
	c.add(list.Items(), linesAbove)
	return nil
}

func (c *content) add(nodes []*parse.Node, linesAbove int) {
	for _, node := range nodes {
		switch entry, line := readEntry(node), linesAbove+node.Line; {
		case entry.Pair == "" || entry.A.Text == "" || entry.B.Text == "":
			c.complain(line, "This verdict needs \"pair\", and \"a\" and \"b\" with their \"text\", as judge writes them.")
		case !slices.Contains(model.Rulings(), entry.Verdict):
			c.complain(line, "The verdict %q is none of conflict, wrapper, near and distinct.", entry.Verdict)
		default:
			c.entries = append(c.entries, entry)
		}
	}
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
		if display.IsControl(r) {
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
	opened, err := os.Open(file)
	if err != nil {
		return nil, fmt.Errorf("the verdicts cannot be read: %w", err)
	}
	text, err := readText(file, opened)
	if err := cmp.Or(err, opened.Close()); err != nil {
		return nil, err
	}
	c, err := readStrict(file, text)
	return c.entries, err
}

// readText reads and decodes a file of verdicts, and fails if it is larger than the limit.
func readText(file string, from io.Reader) (string, error) {
	data, err := io.ReadAll(io.LimitReader(from, maxFileBytes+1))
	if err != nil {
		return "", fmt.Errorf("the verdicts cannot be read: %w", err)
	}
	if len(data) > maxFileBytes {
		return "", fmt.Errorf("%s is larger than the limit of %d MiB", file, maxFileBytes>>20)
	}
	text, _ := source.Text(data)
	return text, nil
}

// readStrict parses a file's text, and returns its first mistake as an error.
func readStrict(file, text string) (content, error) {
	c := read(text)
	if len(c.faults) > 0 {
		return content{}, fmt.Errorf("%s, line %d: %s", file, c.faults[0].Line, c.faults[0].Message)
	}
	return c, nil
}
