package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// heapPolicy lets a heap double between garbage collections while it is small, and grow by less as it nears its budget of bytes.
type heapPolicy struct{ budget uint64 }

var (
	serveHeap = heapPolicy{budget: 205 << 20}
	siteHeap  = heapPolicy{budget: 400 << 20}
)

// These percentages are below Go's default of 100, because most of a large heap is the inventory, which is never freed.
const (
	leastHeapGrowth = 20
	// overBudgetGrowth is for a heap that cannot keep its budget anyway.
	overBudgetGrowth = 60
)

// apply sets GOGC for the size of the heap, now and after every garbage collection, unless the user has set it.
func (p heapPolicy) apply() {
	if os.Getenv("GOGC") != "" {
		return
	}
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(p.growth(live[0].Value.Uint64()))
	runtime.AddCleanup(new(*int), heapPolicy.apply, p)
}

// growth returns the percentage by which a heap of this many live bytes may grow before the next garbage collection.
func (p heapPolicy) growth(live uint64) int {
	if live > p.budget {
		return overBudgetGrowth
	}
	// A percentage takes effect one collection late, and the heap of a start has grown by about a third by then.
	expected := max(live+live/3, 1<<20)
	return min(max(int(100*p.budget/expected)-100, leastHeapGrowth), 100)
}
