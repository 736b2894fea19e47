package index

import "sync"

// Derived returns a value that follows from the snapshot alone, and computes it
// once, on first use. The key is a value of a type of the caller's own.
func Derived[V any](s *Snapshot, key any, compute func() V) V {
	once, _ := s.derived.LoadOrStore(key, sync.OnceValue(compute))
	return once.(func() V)()
}
