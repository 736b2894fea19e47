package review

import (
	"regexp"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"
)

// word matches a word with the space after it. In Chinese and Japanese, each character counts as a word.
var word = regexp.MustCompile(`(?:[\p{Han}\p{Hiragana}\p{Katakana}]|[^\s\p{Han}\p{Hiragana}\p{Katakana}]+)\s*`)

func splitWords(text string) []string {
	return word.FindAllString(strings.Join(strings.Fields(text), " ")+" ", -1)
}

// wordDiff compares two texts word by word.
func wordDiff(before, after string) (diff []DiffSpan) {
	a, b := splitWords(before), splitWords(after)
	add := func(words []string, span DiffSpan) {
		span.Text = strings.Join(words, "")
		if span.Text != "" {
			diff = append(diff, span)
		}
	}
	kept, edits := 0, lcs.DiffLines(a, b)
	for i := 0; i < len(edits); i++ {
		edit := edits[i]
		// Edits that are only one word apart are joined. That word matches by chance, and keeping it would break up a rewritten sentence.
		for ; i+1 < len(edits) && edits[i+1].Start-edit.End < 2; i++ {
			edit.End, edit.ReplEnd = edits[i+1].End, edits[i+1].ReplEnd
		}
		add(a[kept:edit.Start], DiffSpan{})
		add(a[edit.Start:edit.End], DiffSpan{Removed: true})
		add(b[edit.ReplStart:edit.ReplEnd], DiffSpan{Added: true})
		kept = edit.End
	}
	add(a[kept:], DiffSpan{})
	if diff != nil {
		last := &diff[len(diff)-1]
		last.Text = strings.TrimSuffix(last.Text, " ")
	}
	return diff
}

// lineCounts tells how many lines a text gains and loses, wherever they stand.
func lineCounts(before, after string) (gained, lost int) {
	counts := map[string]int{}
	for line := range strings.Lines(before) {
		counts[strings.TrimSpace(line)]++
	}
	for line := range strings.Lines(after) {
		counts[strings.TrimSpace(line)]--
	}
	delete(counts, "")
	for _, count := range counts {
		gained, lost = gained+max(-count, 0), lost+max(count, 0)
	}
	return gained, lost
}
