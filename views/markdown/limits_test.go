package markdown

import (
	"io"
	"strings"
	"testing"
)

func TestWhatLiesPastALimitStaysText(t *testing.T) {
	table := func(rows int) string {
		return strings.Repeat("|a", 100) + "\n" + strings.Repeat("|-", 100) + "\n" + strings.Repeat("a\n", rows) + "\n"
	}
	for _, c := range []struct {
		text, selector string
		count          int
	}{
		{strings.Repeat("> ", 1000), "blockquote", maxDepth},
		{strings.Repeat("- ", 1000), "ul, li", maxDepth},
		{strings.Repeat("1. ", 1000), "ol, li", maxDepth},
		{strings.Repeat("*a* ", 1000), "em", maxMarks / 2},
		{strings.Repeat("*a*\n", 1000), "em", maxMarks / 2},
		{strings.Repeat("[a](guide.md) ", 1000), "a", maxMarks / 2},
		{strings.Repeat("- *a*\n", 1000), "em", 1000},
		{strings.Repeat("[a]: guide.md\n", maxDefinitions+1) + "\n[a] ", "a", 0},
		{table(maxCells / 100), "table", 0},
		{table(maxCells/200) + table(maxCells/200) + table(1), "table", 2},
	} {
		page := render(t, c.text+"end")
		if got := page.Find(c.selector).Length(); got != c.count || !strings.Contains(page.Text(), "end") {
			t.Errorf("%.20q…: %d of %s, want %d", c.text, got, c.selector, c.count)
		}
	}
}

// Each of these is quadratic without the limits.
func BenchmarkPathologicalText(b *testing.B) {
	for _, unit := range []string{">", "- ", "[a](", "*a_ ", "~a* ", "[a]: b\n"} {
		text := strings.Repeat(unit, MaxSize/len(unit)-1) + "x"
		b.Run(unit, func(b *testing.B) {
			for b.Loop() {
				if err := Render(text, nil).Render(b.Context(), io.Discard); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
