package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// heapBudget is the size up to which the server's heap grows quickly, so that a start needs few garbage collections.
	heapBudget = 220 << 20
	// These are the bounds of the server's GOGC. The least is below Go's default of 100, because most of a large heap is the
	// inventory, which is never freed.
	leastHeapGrowth, mostHeapGrowth = 30, 300
)

// limitHeapGrowth sets GOGC for the size of the heap, now and after every garbage collection.
func limitHeapGrowth() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(heapGrowth(live[0].Value.Uint64()))
	runtime.AddCleanup(new(*int), func(struct{}) { limitHeapGrowth() }, struct{}{})
}

// heapGrowth returns the percentage by which a heap of this many live bytes may grow before the next garbage collection.
func heapGrowth(live uint64) int {
	return min(max(int(100*heapBudget/max(live, 1<<20))-100, leastHeapGrowth), mostHeapGrowth)
}
