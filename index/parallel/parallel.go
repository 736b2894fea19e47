// Package parallel spreads independent work over the processors.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Each calls work for 0 to n-1 and waits. A panic in work is raised again in
// the caller, where it can be recovered.
func Each(n int, work func(i int)) {
	var (
		next     atomic.Int64
		workers  sync.WaitGroup
		once     sync.Once
		panicked any
	)
	for range min(n, runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					once.Do(func() { panicked = cause })
				}
			}()
			for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
				work(i)
			}
		})
	}
	workers.Wait()
	if panicked != nil {
		panic(panicked)
	}
}

// Do runs several different tasks in parallel, and waits for them all.
func Do(tasks ...func()) { Each(len(tasks), func(i int) { tasks[i]() }) }
