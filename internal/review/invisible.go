package review

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/redact"
)

// reportInvisibleText warns of new lines with invisible characters, which the model reads and a reviewer cannot see.
func (r *reportBuilder) reportInvisibleText(p pair) {
	var was []string
	if p.before != nil {
		was = append(was, p.before.Source)
		for _, file := range p.before.Files {
			was = append(was, file.Text)
		}
	}
	for _, file := range append([]model.File{{Path: p.after.Path, Text: p.after.Source}}, p.after.Files...) {
		if r.reported[Hides+file.Path] {
			continue
		}
		r.reported[Hides+file.Path] = true
		if slices.Contains(was, file.Text) {
			continue
		}
		var found []rune
		first, number := 0, 0
		for line := range strings.Lines(file.Text) {
			number++
			if hidden := InvisibleIn(line); hidden != nil && !anyHolds(was, line) {
				found = append(found, hidden...)
				if first == 0 {
					first = number
				}
			}
		}
		if found != nil {
			change := changeTo(Grant, p.after, first, "It gains %s, such as %U%s.",
				display.Counted(len(found), "invisible character"), found[0], DecodedTags(found))
			change.Path, change.Rule = file.Path, Hides
			r.remark(model.Warning, change)
		}
	}
}

func anyHolds(texts []string, line string) bool {
	for _, text := range texts {
		if strings.Contains(text, line) {
			return true
		}
	}
	return false
}

const (
	firstTag, lastTag = 0xE0020, 0xE007E
	blackFlag         = 0x1F3F4
	// flagTags is the greatest number of tag characters in the emoji of a regional flag, such as Scotland's.
	flagTags = 7
)

// InvisibleIn lists a line's invisible characters, except those that emoji and some writing systems need.
func InvisibleIn(line string) (hidden []rune) {
	var previous, visible rune
	run := 0
	for _, c := range line {
		if c >= ' ' && c < unicode.MaxASCII {
			run, visible, previous = 0, c, c
			continue
		}
		isInvisible := c > unicode.MaxASCII &&
			unicode.In(c, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) ||
			unicode.IsControl(c) && !unicode.IsSpace(c)
		run++
		if !isInvisible {
			run, visible = 0, c
		}
		shapes := unicode.In(c, unicode.Join_Control, unicode.Variation_Selector) && run <= 2 && c != previous &&
			(visible > unicode.MaxASCII || c == '\uFE0F')
		isTypographic := (c == '\u200E' || c == '\u200F' || c == '\u00AD') && run == 1
		if isInvisible && !shapes && !isTypographic && (visible != blackFlag || run > flagTags) {
			hidden = append(hidden, c)
		}
		previous = c
	}
	return hidden
}

// DecodedTags returns a sentence that quotes the ASCII text hidden in Unicode tag characters, or "" if there is none.
func DecodedTags(hidden []rune) string {
	var text strings.Builder
	for _, c := range hidden {
		if c >= firstTag && c <= lastTag {
			text.WriteRune(c - firstTag + ' ')
		}
	}
	if text.Len() == 0 {
		return ""
	}
	return fmt.Sprintf(". They spell: %s", quoted(redact.Text(text.String(), redact.Command)))
}
