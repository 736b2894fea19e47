package cache

import "sync"

// Memo holds the values that the latest reading used. It is safe for
// concurrent use, and a nil Table remembers nothing.
type Memo struct {
	mu                sync.Mutex
	current, previous map[any]any
}

// Memoize returns the value for a key, and computes it if the table has none. The
// key holds all that the value depends on, in a type of the caller's own.
// Readings share the value, so nobody may change it.
func Memoize[K comparable, V any](t *Memo, key K, compute func() V) V {
	if t == nil {
		return compute()
	}
	if value, known := t.find(key); known {
		return value.(V)
	}
	value := compute()
	t.mu.Lock()
	defer t.mu.Unlock()
	t.current[key] = value
	return value
}

func (t *Memo) find(key any) (value any, known bool) {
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

// Sweep ends a reading, and forgets what it did not use. No Get may be under way.
func (t *Memo) Sweep() {
	if t != nil {
		t.current, t.previous = nil, t.current
	}
}
