package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// heapPolicy lets a heap grow by up to mostGrowth percent between garbage collections, and by less as it nears its budget of bytes.
type heapPolicy struct {
	budget     uint64
	mostGrowth int
}

var (
	// serveHeap never grows fast, since a percentage takes effect late, and the heap of a start may have doubled by then.
	serveHeap = heapPolicy{budget: 220 << 20, mostGrowth: 70}
	siteHeap  = heapPolicy{budget: 350 << 20, mostGrowth: 100}
)

// leastHeapGrowth is below Go's default of 100, because most of a large heap is the inventory, which is never freed.
const leastHeapGrowth = 25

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
	return min(max(int(100*p.budget/max(live, 1<<20))-100, leastHeapGrowth), p.mostGrowth)
}
