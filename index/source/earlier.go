package source

import "github.com/skillatlas/skillatlas/index/cache"

// Earlier holds what a reading may reuse from the previous one.
type Earlier struct {
	Trace *Trace
	// Touched holds the folders to list again, as Trace.ListingChanged notes them. If it is nil, all are.
	Touched map[string]bool
	Memo    *cache.Memo
}

type remembered[V any] struct {
	value V
	// failed is set if the file could not be read. Such a result is not reused, since the cause may go away while the file stays the
	// same.
	failed bool
}

type versionKey[K comparable, V any] struct {
	name  string
	stamp stamp
	key   K
}

// Remember caches the result of read for a file, and calls read again only if the file has changed since the last reading. read must
// depend only on that file and the key. Readings share the value, so nobody may change it.
func Remember[K comparable, V any](t *Tree, name string, key K, read func() V) V {
	if t.earlier.Memo == nil {
		return read()
	}
	s, err := t.lstat(name)
	if err != nil || s.tooNew || !s.mode.IsRegular() {
		return read()
	}
	known := cache.Memoize(t.earlier.Memo, versionKey[K, V]{name, s, key}, func() remembered[V] {
		value := read()
		t.mu.Lock()
		defer t.mu.Unlock()
		return remembered[V]{value, t.trace.failed[name]}
	})
	if known.failed {
		return read()
	}
	return known.value
}
