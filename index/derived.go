package index

import "sync"

// Derived caches a value that depends only on the snapshot: compute runs once, on first use. As with context.WithValue, the key should
// have a type that is private to the caller.
func Derived[V any](s *Snapshot, key any, compute func() V) V {
	once, _ := s.derived.LoadOrStore(key, sync.OnceValue(compute))
	return once.(func() V)()
}
