package verdicts

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/skillatlas/skillatlas/index/disk"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/vocab"
)

const heading = "# A model's verdicts on pairs of descriptions, written by `skillatlas judge`. Delete one to have it judged again.\n"

// Record adds a judge's answers to a verdicts file. The file is locked meanwhile, so that concurrent runs lose nothing.
// The file is left unchanged if it is invalid or would exceed a size limit.
func Record(file string, answers []Answer) error {
	var added []Entry
	for _, answer := range answers {
		if !slices.Contains(model.Rulings(), answer.Verdict) {
			return fmt.Errorf("%q is no verdict", answer.Verdict)
		}
		added = append(added, entryFromAnswer(answer))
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
			c.layout = &verdictFileLayout{head: cmp.Or(extractYAMLComments(text, ""), heading) + fmt.Sprintf("version: %d\nverdicts:\n", Version)}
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

func entryFromAnswer(answer Answer) Entry {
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

// formatVerdictFile returns the new text of a verdicts file, with the entries sorted. Only the last verdict on each pair is kept,
// together with the comments of the verdicts that it replaces. l already holds the text of the existing entries, so
// only the new entries are encoded.
func formatVerdictFile(l verdictFileLayout, entries []Entry) (data []byte, count int, err error) {
	if len(l.blocks) == 0 {
		l.indent = "  "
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
		if earlier, found := latest[entry.Pair]; found {
			l.blocks[i] = extractYAMLComments(l.blocks[earlier], l.indent) + l.blocks[i]
		}
		latest[entry.Pair] = i
	}
	data = []byte(l.head)
	for _, i := range slices.SortedFunc(maps.Values(latest), func(i, j int) int {
		x, y := &entries[i], &entries[j]
		return cmp.Or(cmp.Compare(x.A.Name, y.A.Name), cmp.Compare(x.B.Name, y.B.Name), cmp.Compare(x.Pair, y.Pair))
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
