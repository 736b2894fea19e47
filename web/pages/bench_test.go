package pages

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/skillatlas/skillatlas/internal/testenv"
)

// BenchmarkLargeRepository times each page at 51,000 items in 3,000 packages. It also reports the page's size, and the time of the first
// request, which works out what is then kept with the snapshot.
func BenchmarkLargeRepository(b *testing.B) {
	var archive strings.Builder
	for i := range 51_000 {
		fmt.Fprintf(&archive, "-- packages/p%d/.claude/commands/c%d.md --\n", i%3000, i)
		fmt.Fprintf(&archive, "---\ndescription: Does job%d and task%[1]d\nallowed-tools: tool%[1]d\n---\nRun /c%d.\n", i, i+3000)
	}
	site := siteOf(b, testenv.Repo(b, archive.String()))
	addresses := []string{"/?size=tokens&colour=health", "/?q=kind:command"}
	for _, page := range All() {
		if all := page.Addresses(site.Snapshot); len(all) > 0 {
			addresses = append(addresses, all[0])
		}
	}
	for _, address := range addresses {
		b.Run(strings.ReplaceAll(address, "/", "_"), func(b *testing.B) {
			var out bytes.Buffer
			render := func() {
				result, err := site.Open(b.Context(), address)
				testenv.Must(b, err)
				out.Reset()
				testenv.Must(b, result.Body.Render(b.Context(), &out))
			}
			start := time.Now()
			render()
			first := time.Since(start)
			for b.Loop() {
				render()
			}
			b.ReportMetric(float64(first.Milliseconds()), "first-ms")
			b.ReportMetric(float64(out.Len())/1000, "KB")
		})
	}
}
