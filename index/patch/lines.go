package patch

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff/lcs"

	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/parse"
	"github.com/skillatlas/skillatlas/index/redact"
)

// line is one line of a file's comparison with its later self.
type line struct {
	// sign is ' ' for a line that stays, '-' for one that goes and '+' for a new one.
	sign byte
	// raw is the line's bytes with its end. masked is its decoded text without the end.
	raw, masked string
	secret      bool
}

func (l line) isChanged() bool { return l.sign != ' ' }

// isPrintable reports whether the line's bytes are one line to git, and are safe in a terminal.
func (l line) isPrintable() bool {
	text := strings.TrimSuffix(strings.TrimPrefix(l.raw, "\uFEFF"), "\r\n")
	return utf8.ValidString(text) && !strings.ContainsAny(text, "\r\v\f\u0085") && !strings.ContainsFunc(text, display.IsControl)
}

// linesOf splits a file, and masks it in each way that a reading would, under its old name and its new one.
func (c change) linesOf(data []byte, sign byte) (lines []line) {
	d := decode(data)
	var maskings [][]string
	for _, name := range slices.Compact([]string{c.name(), cmp.Or(c.to, c.from)}) {
		if strings.HasPrefix(strings.ToLower(path.Ext(name)), ".md") {
			maskings = append(maskings, strings.Split(parse.Markdown(model.Agent, name, d.text).Item.Source, "\n"))
		}
		maskings = append(maskings, strings.Split(parse.MaskFile(name, d.text), "\n"))
	}
	start, end := 0, 0
	for text := range strings.Lines(d.text) {
		end += len(text)
		l := line{sign: sign, raw: string(data[start:d.offsets[end]]), masked: strings.TrimSuffix(text, "\n")}
		written := l.masked
		for _, masking := range maskings {
			switch at := len(lines); {
			case at < len(masking) && masking[at] == written:
			case at < len(masking) && (!l.secret || masking[at] == l.masked):
				l.masked, l.secret = masking[at], true
			default:
				l.masked, l.secret = redact.Mask, true
			}
		}
		lines, start = append(lines, l), d.offsets[end]
	}
	if start < len(data) { // The file holds only a byte order mark.
		lines = append(lines, line{sign: sign, raw: string(data)})
	}
	return lines
}

// compare returns all lines of both sides, in the order of a diff.
func (c change) compare() (lines []line) {
	before, after := c.linesOf(c.before, '-'), []line(nil)
	if c.to != "" {
		after = c.linesOf(c.after(), '+')
	}
	raw := func(lines []line) (texts []string) {
		for _, l := range lines {
			texts = append(texts, l.raw)
		}
		return texts
	}
	last := lcs.Diff{Start: len(before), End: len(before), ReplStart: len(after), ReplEnd: len(after)}
	i, j := 0, 0
	for _, d := range append(lcs.DiffLines(raw(before), raw(after)), last) {
		for ; i < d.Start; i, j = i+1, j+1 {
			kept := before[i]
			if !kept.secret {
				kept = after[j]
			}
			kept.sign = ' '
			lines = append(lines, kept)
		}
		lines = append(append(lines, before[d.Start:d.End]...), after[d.ReplStart:d.ReplEnd]...)
		i, j = d.End, d.ReplEnd
	}
	return lines
}

const contextLines = 3

// hunks returns the ranges of lines to print: the changed ones, with the context around them that may be shown. ok is false if git
// would refuse them, since it takes a hunk with no context at its end for the end of the file.
func hunks(lines []line, mayShow func(line) bool) (ranges [][2]int, ok bool) {
	ok = true
	for at, l := range lines {
		if !l.isChanged() {
			continue
		}
		from, to := at, at+1
		for from > max(0, at-contextLines) && mayShow(lines[from-1]) {
			from--
		}
		for to < min(len(lines), at+1+contextLines) && mayShow(lines[to]) {
			to++
		}
		ok = ok && mayShow(l) && (to > at+1 || to == len(lines))
		if last := len(ranges) - 1; last >= 0 && from <= ranges[last][1] {
			ranges[last][1] = to
		} else {
			ranges = append(ranges, [2]int{from, to})
		}
	}
	return ranges, ok
}
