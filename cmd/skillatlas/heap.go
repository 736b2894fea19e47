package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// These are the budgets of the heap, in bytes. That of serve is heapPerItem for each item, if that is more.
const (
	serveHeap   = 200 << 20
	siteHeap    = 400 << 20
	heapPerItem = 34 << 10
)

// leastHeapGrowth is far below Go's default of 100 percent, because most of a large heap is the inventory, which is never freed.
const leastHeapGrowth = 20

// limitHeap lets the heap double between garbage collections while it is small, and grow by less as it nears its budget. It runs again
// after every collection, and does nothing if the user has set GOGC. A soft memory limit would collect without pause near it.
func limitHeap(budget func() int) {
	if os.Getenv("GOGC") != "" {
		return
	}
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	// A percentage takes effect one collection late, and the heap of a start has grown by about a third by then.
	expected := max(int(live[0].Value.Uint64())/3*4, 1<<20)
	debug.SetGCPercent(min(max(100*budget()/expected-100, leastHeapGrowth), 100))
	runtime.AddCleanup(new(*int), limitHeap, budget)
}
