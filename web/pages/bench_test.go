package pages

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/internal/testenv"
)

// BenchmarkLargeRepository times each page's questions apart from its view, at 51,000 items in 3,000 packages.
func BenchmarkLargeRepository(b *testing.B) {
	var archive strings.Builder
	for i := range 51_000 {
		fmt.Fprintf(&archive, "-- packages/p%d/.claude/commands/c%d.md --\n", i%3000, i)
		fmt.Fprintf(&archive, "---\ndescription: Does job%d and task%[1]d\nallowed-tools: tool%[1]d\n---\nRun /c%d.\n", i, i+3000)
	}
	site := siteOf(b, testenv.Repo(b, archive.String()))
	for _, page := range All() {
		addresses := page.Addresses(site.Snapshot)
		if len(addresses) == 0 {
			continue
		}
		result, err := site.Open(b.Context(), addresses[0])
		testenv.Must(b, err)
		b.Run("ask"+page.Route, func(b *testing.B) {
			for b.Loop() {
				_, err := site.Open(b.Context(), addresses[0])
				testenv.Must(b, err)
			}
		})
		b.Run("view"+page.Route, func(b *testing.B) {
			for b.Loop() {
				testenv.Must(b, result.Body.Render(b.Context(), io.Discard))
			}
		})
	}
}
