package source

import "github.com/skillatlas/skillatlas/index/cache"

// Earlier is what a reading may take over from the one before.
type Earlier struct {
	Trace *Trace
	// Touched holds the folders to list again, as Trace.ListingChanged notes them. If it is nil, all are.
	Touched map[string]bool
	Memo    *cache.Memo
}

type remembered[V any] struct {
	value V
	// failed is set if the file could not be read, which may pass while its stamp stays.
	failed bool
}

type versionKey[K comparable, V any] struct {
	name  string
	stamp stamp
	key   K
}

// Remember returns what read makes of a real file, and calls it only if the file
// has changed since the last reading. read must depend on nothing but that file and
// the key. Readings share the value, so nobody may change it.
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
