package cache

import (
	"maps"
	"sync"
)

// Memo caches the results of pure functions from one scan of a repository to the next. It is safe for concurrent use,
// and a nil Memo caches nothing.
type Memo struct {
	mu      sync.Mutex
	entries map[any]*memoEntry
}

type memoEntry struct {
	value any
	// used is true if the value was asked for since the last Sweep.
	used bool
}

// Memoize returns the cached value for a key, and computes the value if there is none. The key must hold everything
// that the value depends on, and have a type that is private to the caller. The value is shared between scans, so
// callers must not modify it.
func Memoize[K comparable, V any](t *Memo, key K, compute func() V) V {
	if t == nil {
		return compute()
	}
	if value, known := t.lookUpCached(key); known {
		return value.(V)
	}
	value := compute()
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.entries == nil {
		t.entries = map[any]*memoEntry{}
	}
	t.entries[key] = &memoEntry{value, true}
	return value
}

func (t *Memo) lookUpCached(key any) (value any, known bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	entry := t.entries[key]
	if entry == nil {
		return nil, false
	}
	entry.used = true
	return entry.value, true
}

// Sweep forgets the values that were not used since the last Sweep. It must not run at the same time as Memoize.
func (t *Memo) Sweep() {
	if t != nil {
		maps.DeleteFunc(t.entries, func(_ any, entry *memoEntry) bool {
			unused := !entry.used
			entry.used = false
			return unused
		})
	}
}
