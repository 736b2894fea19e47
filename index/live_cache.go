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

// maxIdleTime is how long an unused search index, saved reading or clone stays in the cache.
const maxIdleTime = 30 * 24 * time.Hour

// indexDir gives each set of sources an index of its own, or "" without a cache.
func indexDir(options Options) string {
	if options.CacheDir == "" {
		return ""
	}
	var keys []string
	for _, argument := range options.reading().Arguments() {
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

// readingFile returns the cache file for a repository that is read with these options, or "" without a cache.
func readingFile(options Options, origin reading.Origin) string {
	if options.CacheDir == "" {
		return ""
	}
	sum := sha256.Sum256(fmt.Appendf(nil, "%+v %t", origin, options.User))
	return filepath.Join(options.CacheDir, "readings", hex.EncodeToString(sum[:8]), "reading")
}

// vectorDir gives each model a folder, which all sets of sources share, or "" without a cache.
func vectorDir(options Options, digest string) string {
	if options.CacheDir == "" {
		return ""
	}
	sum := sha256.Sum256([]byte(digest))
	return filepath.Join(options.CacheDir, "vectors", hex.EncodeToString(sum[:8]))
}

// pruneCache marks this index and these readings as used, and removes all that has long been idle.
// Pulled models stay, since they cannot be made again.
func pruneCache(options Options, origins []reading.Origin) {
	disk.SweepTemp()
	if options.CacheDir == "" {
		return
	}
	_ = os.Chtimes(indexDir(options), time.Time{}, time.Now())
	for _, origin := range origins {
		_ = os.Chtimes(filepath.Dir(readingFile(options, origin)), time.Time{}, time.Now())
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
