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
	"github.com/skillatlas/skillatlas/index/parallel"
	"github.com/skillatlas/skillatlas/index/parse"
	"github.com/skillatlas/skillatlas/index/redact"
	"github.com/skillatlas/skillatlas/index/source"
	"github.com/skillatlas/skillatlas/index/yamlfile"
)

const (
	// File is the name of the verdicts file at the top of a repository, which is read without any flag.
	File = source.VerdictsFile
	// RouteCommand is the shell command that routes the trigger tests of a repository.
	RouteCommand = "skillatlas judge --ask tests --verdicts " + File
	// Version is the newest format that this program reads. Version 1 holds only pairs, and a file keeps it while it does.
	Version = 2

	maxFileBytes = source.MaxVerdictsSize
	maxEntries   = 200_000
	// maxPieceBytes is the most that is parsed at once, since the parser takes many times a text's size in memory.
	maxPieceBytes = source.MaxFileSize
	// A is how many entries are parsed at a time. That many entries stay far below the limit parse.MaxNodes.
	pieceEntries = 100
	maxFaults    = 100
	maxTextChars = 2000
)

// Parse reads the text of a verdicts file. An invalid entry is reported with its line number and skipped, and the other
// entries still apply.
func Parse(text string, faults *fault.List) []Entry {
	c := parseVerdictFile(text)
	*faults = append(*faults, c.faults[:min(len(c.faults), maxFaults)]...)
	return c.entries
}

// parsedVerdicts holds the entries and the faults that were parsed from a verdicts file, or from a part of the file.
type parsedVerdicts struct {
	entries []Entry
	faults  fault.List
	// layout is nil if the file could not be read piece by piece. Otherwise, if there are no faults, it has one block for each entry.
	layout *verdictFileLayout
}

func (c *parsedVerdicts) reportMistake(line int, format string, args ...any) {
	if len(c.faults) < maxFaults {
		c.faults.Add(fault.InvalidConfig, File, line, format, args...)
	}
}

func parseVerdictFile(text string) (c parsedVerdicts) {
	if at := strings.Index(text, "\n<<<<<<< "); at >= 0 {
		c.reportMistake(strings.Count(text[:at], "\n")+2, "A merge conflict is left here, so no verdict applies. Keep the entries of both sides.")
		return c
	}
	c, inPieces := parseEntriesInChunks(text)
	if inPieces == nil {
		return c
	}
	// Fall back to parsing the whole file at once. A person may have used YAML that cannot be parsed entry by entry, such
	// as brackets or aliases.
	root, err := parseTopLevelKeys(text)
	if err != nil {
		if !err.Syntax && inPieces != errNotInPieces {
			err = inPieces
		}
		c.reportMistake(err.Line, "%s", sanitizeJudgeText(err.Sentence("no verdict applies")))
		return c
	}
	for _, section := range root.Pairs() {
		if section.Key == "verdicts" {
			c.addEntries(section.Items(), 0)
		}
	}
	return c
}

var errNotInPieces = &yamlfile.Error{Line: 1, Cause: `each entry of a large file must start a line with "- ", and use no alias`}

// parseTopLevelKeys parses the text of a verdicts file, and validates everything except the individual entries.
func parseTopLevelKeys(text string) (*parse.Node, *yamlfile.Error) {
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
	case root.Get("version") == nil, slices.ContainsFunc(root.Pairs(), isUnknownKey), !isListOrEmpty(root.Get("verdicts")):
		return nil, &yamlfile.Error{Line: root.Line, Cause: other}
	}
	return root, nil
}

// parseEntriesInChunks parses the entries in parallel, a group at a time. That works only for a file that is laid out as Record writes it.
func parseEntriesInChunks(text string) (parsedVerdicts, *yamlfile.Error) {
	l, found := splitEntries(text)
	if !found {
		return parsedVerdicts{}, errNotInPieces
	}
	if len(l.blocks) > maxEntries {
		return parsedVerdicts{}, &yamlfile.Error{Line: 1, Cause: fmt.Sprintf("it is past the limit of %d verdicts", maxEntries)}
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
	// The entries are replaced by empty lines, so that a mistake below the entries is reported with the right line number.
	top, err := parseTopLevelKeys(l.head + strings.Repeat("\n", linesAbove[len(groups)]-keyLine) + l.tail)
	if err != nil {
		return parsedVerdicts{}, err
	}
	if list := top.Get("verdicts"); len(top.Pairs()) != 2 || !list.Is(parse.Null) || list.Line != keyLine {
		return parsedVerdicts{}, errNotInPieces
	}
	pieces, failures := make([]parsedVerdicts, len(groups)), make([]*yamlfile.Error, len(groups))
	parallel.Each(len(groups), func(i int) { failures[i] = pieces[i].parseAndAddChunk(groups[i], linesAbove[i]) })
	if err := cmp.Or(failures...); err != nil {
		return parsedVerdicts{}, err
	}
	c := parsedVerdicts{layout: &l, entries: make([]Entry, 0, len(l.blocks))}
	for _, piece := range pieces {
		c.entries, c.faults = append(c.entries, piece.entries...), append(c.faults, piece.faults...)
	}
	return c, nil
}

func (c *parsedVerdicts) parseAndAddChunk(blocks []string, linesAbove int) *yamlfile.Error {
	text := strings.Join(blocks, "")
	if len(text) > maxPieceBytes {
		return &yamlfile.Error{Line: linesAbove + 1, Cause: "an entry from here on is far longer than a verdict can be"}
	}
	list, err := parse.YAML(text)
	if err != nil {
		return &yamlfile.Error{Line: linesAbove + err.Line, Cause: err.Cause, Syntax: !err.PastLimit}
	}
	// YAML aliases are not accepted here: an alias would break when the entries are sorted, and can multiply the size of the text.
	if len(list.Items()) != len(blocks) || list.HasAlias() {
		return errNotInPieces
	}
	c.addEntries(list.Items(), linesAbove)
	return nil
}

func (c *parsedVerdicts) addEntries(nodes []*parse.Node, linesAbove int) {
	for _, node := range nodes {
		entry, line := readEntry(node), linesAbove+node.Line
		switch err := entry.CheckVerdict(); {
		case !entry.hasKey():
			c.reportMistake(line, `This verdict needs "pair", and "a" and "b" with their "text", or "call", or "route" and "request", `+
				"as judge writes them.")
		case err != nil:
			c.reportMistake(line, "%s.", display.Capital(err.Error()))
		default:
			c.entries = append(c.entries, entry)
		}
	}
}

func isUnknownKey(node *parse.Node) bool { return node.Key != "version" && node.Key != "verdicts" }

func isListOrEmpty(node *parse.Node) bool {
	return node == nil || node.Is(parse.Null) || node.Is(parse.List)
}

// sanitizeJudgeText turns a judge's text into one line, with secrets masked and without control characters that could
// mislead a terminal or a reader.
func sanitizeJudgeText(text string) string {
	return normalizeAndTruncate(redact.Text(strings.Map(func(r rune) rune {
		if display.IsControl(r) {
			return -1
		}
		return r
	}, text), redact.Prose), maxTextChars)
}

// Load reads the verdicts file that the user names. An empty name gives no verdicts.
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
	c, err := parseOrFailOnMistake(file, text)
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

// parseOrFailOnMistake parses a file's text, and returns its first mistake as an error.
func parseOrFailOnMistake(file, text string) (parsedVerdicts, error) {
	c := parseVerdictFile(text)
	if len(c.faults) > 0 {
		return parsedVerdicts{}, fmt.Errorf("%s, line %d: %s", file, c.faults[0].Line, c.faults[0].Message)
	}
	return c, nil
}
