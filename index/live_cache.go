package index

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"github.com/skillatlas/skillatlas/index/disk"
	"github.com/skillatlas/skillatlas/index/git"
	"github.com/skillatlas/skillatlas/index/reading"
)

// maxIdleTime is how long an unused search index, parsed repository or git clone stays in the cache folder.
const maxIdleTime = 30 * 24 * time.Hour

// searchIndexDir returns the cache folder of the search index for this set of sources, or "" if there is no cache.
func searchIndexDir(options Options) string {
	if options.CacheDir == "" {
		return ""
	}
	var keys []string
	for _, argument := range options.toReadingOptions().Arguments() {
		key, _ := filepath.Abs(argument)
		if remote, isRemote, _ := git.ParseRemote(argument); isRemote {
			key = remote.String()
		}
		keys = append(keys, key)
	}
	slices.Sort(keys)
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %t %d", keys, options.User, options.Audience))
	return filepath.Join(options.CacheDir, "search", hex.EncodeToString(sum[:8]))
}

// repoCacheFile returns the cache file for a repository that is read with these options, or "" without a cache.
func repoCacheFile(options Options, origin reading.Origin) string {
	if options.CacheDir == "" {
		return ""
	}
	sum := sha256.Sum256(fmt.Appendf(nil, "%+v %t", origin, options.User))
	return filepath.Join(options.CacheDir, "readings", hex.EncodeToString(sum[:8]), "reading")
}

// embeddingCacheDir returns the cache folder for the embeddings of one model, or "" if there is no cache. All sets of
// sources share the folder.
func embeddingCacheDir(options Options, digest string) string {
	if options.CacheDir == "" {
		return ""
	}
	sum := sha256.Sum256([]byte(digest))
	return filepath.Join(options.CacheDir, "vectors", hex.EncodeToString(sum[:8]))
}

// pruneCache marks the cache files of this run as recently used, and deletes the cache files that have long been
// unused. Downloaded models stay, since they cannot be recomputed.
func pruneCache(options Options, origins []reading.Origin) {
	disk.SweepTemp()
	if options.CacheDir == "" {
		return
	}
	_ = os.Chtimes(searchIndexDir(options), time.Time{}, time.Now())
	for _, origin := range origins {
		_ = os.Chtimes(filepath.Dir(repoCacheFile(options, origin)), time.Time{}, time.Now())
	}
	for _, part := range []string{"search", "readings", "vectors", git.CacheFolder} {
		entries, _ := os.ReadDir(filepath.Join(options.CacheDir, part))
		for _, entry := range entries {
			if info, err := entry.Info(); err != nil || time.Since(info.ModTime()) < maxIdleTime {
				continue
			}
			dir := filepath.Join(options.CacheDir, part, entry.Name())
			lock := flock.New(filepath.Join(dir, "lock"))
			if unused, _ := lock.TryLock(); unused {
				_ = lock.Unlock()
				_ = os.RemoveAll(dir)
			}
		}
	}
}
