package overlap

import (
	"cmp"
	"encoding/binary"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"

	"github.com/cespare/xxhash/v2"

	"github.com/skillatlas/skillatlas/index/cache"
	"github.com/skillatlas/skillatlas/index/model"
)

// The results of the analysis and the word counts of the items (profiles) are saved in separate files, because the word
// counts are far larger and are not needed when nothing has changed.
const resultsFile, profilesFile = "overlaps", "profiles"

// diskCache reads the cache files that an earlier run saved. The files are used only until this run saves for the first time.
type diskCache struct {
	dir        string
	superseded atomic.Bool
	// profiles holds the saved word counts of the items. They are loaded from disk on first use.
	profiles atomic.Pointer[profilesByTextHash]

	saving sync.Mutex
	// savedKeys lists, sorted, the hashes of the texts whose word counts are saved on disk.
	savedKeys []uint64
}

type analysisInput struct {
	items    []*model.Item
	contexts []*model.Context
}

type completedAnalysis struct {
	analysisInput
	*Analysis
	fromDisk, saved bool
}

// analysisResults is the part of an Analysis that is needed as soon as a snapshot is built: the overlapping pairs and the groups of copies.
type analysisResults struct {
	overlaps []model.Overlap
	families []int
}

// contentHash returns a hash of everything that the results depend on.
func (in analysisInput) contentHash() uint64 {
	sum := xxhash.New()
	var buffer []byte
	write := func(numbers ...uint64) {
		buffer = buffer[:0]
		for _, n := range numbers {
			buffer = binary.LittleEndian.AppendUint64(buffer, n)
		}
		_, _ = sum.Write(buffer)
	}
	write(uint64(len(in.items)))
	for _, it := range in.items {
		write(hashDescriptionAndBody(it), hashStrings(it.ID, it.Repo, it.Name, it.Plugin, it.Description),
			hashStrings(string(it.Kind), string(it.Status), strconv.FormatBool(canCompeteForRequests(it))), hashStrings(it.Assistants...))
		for _, reading := range it.Readings {
			write(hashStrings(reading.Root))
		}
	}
	numbers := map[*model.Context]uint64{}
	var number func(*model.Context) uint64
	number = func(context *model.Context) uint64 {
		if context != nil && numbers[context] == 0 {
			write(number(context.Inherited), uint64(len(context.Members)))
			for i := range context.Members {
				write(hashStrings(context.Members[i].Item.ID, strconv.FormatBool(context.Members[i].Choosable())))
			}
			numbers[context] = uint64(len(numbers)) + 1
		}
		return numbers[context]
	}
	for _, context := range in.contexts {
		number(context)
	}
	return sum.Sum64()
}

func (d *diskCache) isInUse() bool { return d.dir != "" && !d.superseded.Load() }

// loadResults returns the results that an earlier run saved for the same input, or nil.
func (d *diskCache) loadResults(in analysisInput) *analysisResults {
	if !d.isInUse() {
		return nil
	}
	return cache.Load[analysisResults](filepath.Join(d.dir, resultsFile), in.contentHash())
}

func (d *diskCache) loadProfiles() profilesByTextHash {
	if !d.isInUse() {
		return nil
	}
	saved := d.profiles.Load()
	if saved == nil {
		saved = cmp.Or(cache.Load[profilesByTextHash](filepath.Join(d.dir, profilesFile)), new(profilesByTextHash))
		d.profiles.Store(saved)
	}
	return *saved
}

// Save writes the latest analysis to disk, unless it is there already. If the results were loaded from disk, it first completes the rest
// of the analysis, so that no later question has to wait for that. Errors are ignored, since they only slow the next start.
func (c *Cache) Save() {
	c.saving.Lock()
	defer c.saving.Unlock()
	latest := c.latest.Load()
	if c.dir == "" || latest == nil || latest.saved {
		return
	}
	latest.prepare()
	used := make(profilesByTextHash, len(latest.byID))
	for _, e := range latest.byID {
		used[e.profileCacheKey()] = e.textProfile
	}
	keys := slices.Sorted(maps.Keys(used))
	if loaded := c.profiles.Swap(nil); loaded != nil {
		c.savedKeys = slices.Sorted(maps.Keys(*loaded))
	}
	c.superseded.Store(true)
	if !slices.Equal(keys, c.savedKeys) {
		_ = cache.Save(filepath.Join(c.dir, profilesFile), &used)
	}
	if !latest.fromDisk {
		_ = cache.Save(filepath.Join(c.dir, resultsFile), &analysisResults{latest.Overlaps, latest.numbers}, latest.contentHash())
	}
	latest.saved, c.savedKeys = true, keys
}
