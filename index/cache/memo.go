package cache

import "sync"

// Memo caches the results of pure functions from one scan of a repository to the next. It is safe for concurrent use,
// and a nil Memo caches nothing.
type Memo struct {
	mu                sync.Mutex
	current, previous map[any]any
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
	t.current[key] = value
	return value
}

func (t *Memo) lookUpCached(key any) (value any, known bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.current == nil {
		t.current = make(map[any]any, len(t.previous))
	}
	if value, known = t.current[key]; !known {
		if value, known = t.previous[key]; known {
			t.current[key] = value
		}
	}
	return value, known
}

// Sweep forgets the values that were not used since the last Sweep. It must not run at the same time as Memoize.
func (t *Memo) Sweep() {
	if t != nil {
		t.current, t.previous = nil, t.current
	}
}
