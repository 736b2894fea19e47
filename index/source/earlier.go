package source

import "github.com/skillatlas/skillatlas/index/cache"

// Earlier holds what a scan of a repository may reuse from the previous scan.
type Earlier struct {
	Trace *Trace
	// Touched holds the folders that have changed and must be listed again, as reported by Trace.ListingChanged. If the map
	// is nil, every folder is listed again.
	Touched map[string]bool
	Memo    *cache.Memo
}

type cachedFileResult[V any] struct {
	value V
	// failed is set if the file could not be read. Such a result is not reused, since the cause may go away while the file stays the
	// same.
	failed bool
}

type fileVersionKey[K comparable, V any] struct {
	name  string
	stamp fileStamp
	key   K
}

// Remember caches the result of the function read for a file, and calls read again only if the file has changed since
// the previous scan. read must depend only on that file and the key. The value is shared between scans, so callers must
// not modify it.
func Remember[K comparable, V any](t *Tree, name string, key K, read func() V) V {
	if t.earlier.Memo == nil {
		return read()
	}
	s, err := t.lstat(name)
	if err != nil || s.tooNew || !s.mode.IsRegular() {
		return read()
	}
	known := cache.Memoize(t.earlier.Memo, fileVersionKey[K, V]{name, s, key}, func() cachedFileResult[V] {
		value := read()
		t.mu.Lock()
		defer t.mu.Unlock()
		return cachedFileResult[V]{value, t.trace.failed[name]}
	})
	if known.failed {
		return read()
	}
	return known.value
}
