package verdicts

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/skillatlas/skillatlas/index/disk"
	"github.com/skillatlas/skillatlas/index/vocab"
)

const heading = "# Verdicts, written by `skillatlas judge`. Delete one to have it judged again.\n"

var firstVersion = regexp.MustCompile(`(?m)^(version:[ \t]*)["']?1["']?`)

// Record adds entries to a verdicts file. The file is locked meanwhile, so that concurrent runs lose nothing.
// The file is left unchanged if it is invalid or would exceed a size limit.
func Record(file string, added []Entry) error {
	for _, entry := range added {
		if err := entry.CheckVerdict(); err != nil {
			return err
		}
	}
	return disk.Update(file, func(old io.Reader) ([]byte, error) {
		text, err := readText(file, old)
		if err != nil {
			return nil, err
		}
		c, err := parseOrFailOnMistake(file, text)
		if err != nil {
			return nil, err
		}
		if c.layout == nil {
			c.layout = &verdictFileLayout{head: cmp.Or(extractYAMLComments(text, ""), heading) + "version: 1\nverdicts:\n"}
		}
		data, count, err := formatVerdictFile(*c.layout, append(c.entries, added...))
		if len(data) > maxFileBytes || count > maxEntries {
			return nil, fmt.Errorf("%s would pass the limit of %d MiB or %d verdicts, so it was left as it is; delete some, or name another file",
				file, maxFileBytes>>20, maxEntries)
		}
		if err == nil {
			_, err = parseOrFailOnMistake(file+" as it would have been written", string(data))
		}
		return data, err
	})
}

// Entry is the answer as it is stored.
func (answer Answer) Entry() Entry {
	a, b := answer.A, answer.B
	if cmp.Or(cmp.Compare(vocab.BareName(a.Name), vocab.BareName(b.Name)),
		cmp.Compare(hashIgnoringNamePrefix(a), hashIgnoringNamePrefix(b))) > 0 {
		a, b = b, a
	}
	entry := Entry{
		Pair: answer.Pair, A: Side{sanitizeJudgeText(a.Name), hashIgnoringNamePrefix(a)},
		B:       Side{sanitizeJudgeText(b.Name), hashIgnoringNamePrefix(b)},
		Verdict: answer.Verdict, Reason: sanitizeJudgeText(answer.Reason), Request: sanitizeJudgeText(answer.Request),
		By: sanitizeJudgeText(answer.By), Fix: sanitizeJudgeText(answer.Fix),
	}
	switch {
	case entry.Fix == "":
	case answer.FixFor == a.ID:
		entry.FixFor = "a"
	default:
		entry.FixFor = "b"
	}
	return entry
}

// formatVerdictFile returns the new text of a verdicts file, with the entries sorted. Only the last verdict on each question is kept,
// together with the comments of the verdicts that it replaces. l already holds the text of the existing entries, so
// only the new entries are encoded.
func formatVerdictFile(l verdictFileLayout, entries []Entry) (data []byte, count int, err error) {
	if len(l.blocks) == 0 {
		l.indent = "  "
	}
	if slices.ContainsFunc(entries, func(entry Entry) bool { return entry.version() > 1 }) {
		raised := fmt.Sprint("${1}", Version)
		l.head, l.tail = firstVersion.ReplaceAllString(l.head, raised), firstVersion.ReplaceAllString(l.tail, raised)
	}
	latest := map[string]int{}
	for i, entry := range entries {
		if i == len(l.blocks) {
			block, err := encodeEntryAsYAML(entry, l.indent)
			if err != nil {
				return nil, 0, err
			}
			l.blocks = append(l.blocks, block)
		}
		for _, key := range []string{entry.Key(), entry.Replaces} {
			if earlier, found := latest[key]; found && key != "" {
				l.blocks[i] = extractYAMLComments(l.blocks[earlier], l.indent) + l.blocks[i]
				delete(latest, key)
			}
		}
		latest[entry.Key()] = i
	}
	data = []byte(l.head)
	for _, i := range slices.SortedFunc(maps.Values(latest), func(i, j int) int {
		x1, x2 := entries[i].Names()
		y1, y2 := entries[j].Names()
		return cmp.Or(cmp.Compare(x1, y1), cmp.Compare(x2, y2), cmp.Compare(entries[i].Key(), entries[j].Key()))
	}) {
		data = append(data, l.blocks[i]...)
	}
	return append(data, l.tail...), len(latest), nil
}

func encodeEntryAsYAML(entry Entry, indent string) (block string, err error) {
	data, err := yaml.Marshal([]Entry{entry})
	for line := range strings.Lines(string(data)) {
		block += indent + line
	}
	return block, err
}
