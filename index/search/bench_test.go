package search

import (
	"strings"
	"testing"
)

const benchItems = 5000

func BenchmarkColdSync(b *testing.B) {
	items := generated(benchItems)
	b.ReportAllocs()
	for b.Loop() {
		closeIndex(b, synced(b, b.TempDir(), items))
	}
}

func BenchmarkWarmSync(b *testing.B) {
	dir, items := b.TempDir(), generated(benchItems)
	closeIndex(b, synced(b, dir, items))
	for b.Loop() {
		closeIndex(b, synced(b, dir, items))
	}
}

func BenchmarkSyncUnchanged(b *testing.B) {
	items := generated(benchItems)
	x := synced(b, b.TempDir(), items)
	for b.Loop() {
		syncCount(b, x, items)
	}
}

func BenchmarkSyncOneEdit(b *testing.B) {
	items := generated(benchItems)
	x := synced(b, b.TempDir(), items)
	for b.Loop() {
		items[0].Body += " more"
		syncCount(b, x, items)
	}
}

func BenchmarkSearch(b *testing.B) {
	items := generated(benchItems)
	x, lookup, words := synced(b, "", items), lookupIn(items), strings.Fields(items[0].Description)
	for _, c := range []struct{ name, input string }{
		{"word", words[0]},
		{"sentence", strings.Join(words[:12], " ")},
		{"typo", words[0] + "x"},
		{"phrase", `"` + words[0] + " " + words[1] + `"`},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				if _, err := x.Search(b.Context(), parsed(b, c.input), lookup); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkScan(b *testing.B) {
	items := generated(benchItems)
	q := parsed(b, items[0].Description[:30])
	for b.Loop() {
		Scan(items, q)
	}
}
