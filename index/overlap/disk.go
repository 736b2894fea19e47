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

// Results and profiles are saved in separate files, because the profiles are far larger and are not needed when nothing has changed.
const resultsFile, profilesFile = "overlaps", "profiles"

// disk reads the files that an earlier run saved. They are used only until this run saves for the first time.
type disk struct {
	dir        string
	superseded atomic.Bool
	// profiles is read on first use.
	profiles atomic.Pointer[profiles]

	saving sync.Mutex
	// savedKeys lists the profiles that are on disk, sorted.
	savedKeys []uint64
}

type input struct {
	items    []*model.Item
	contexts []*model.Context
}

type analyzed struct {
	input
	*Analysis
	fromDisk, saved bool
}

// results is the part of an Analysis that a snapshot needs at once.
type results struct {
	overlaps []model.Overlap
	families []int
}

// digest returns a hash of everything that the results depend on.
func (in input) digest() uint64 {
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
		write(textKeyOf(it), hash(it.ID, it.Repo, it.Name, it.Plugin, it.Description),
			hash(string(it.Kind), string(it.Status), strconv.FormatBool(competes(it))), hash(it.Assistants...))
		for _, reading := range it.Readings {
			write(hash(reading.Root))
		}
	}
	numbers := map[*model.Context]uint64{}
	var number func(*model.Context) uint64
	number = func(context *model.Context) uint64 {
		if context != nil && numbers[context] == 0 {
			write(number(context.Inherited), uint64(len(context.Members)))
			for i := range context.Members {
				write(hash(context.Members[i].Item.ID, strconv.FormatBool(context.Members[i].Choosable())))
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

func (d *disk) inUse() bool { return d.dir != "" && !d.superseded.Load() }

// savedResults returns nil unless an earlier run had the same input.
func (d *disk) savedResults(in input) *results {
	if !d.inUse() {
		return nil
	}
	return cache.Load[results](filepath.Join(d.dir, resultsFile), in.digest())
}

func (d *disk) savedProfiles() profiles {
	if !d.inUse() {
		return nil
	}
	saved := d.profiles.Load()
	if saved == nil {
		saved = cmp.Or(cache.Load[profiles](filepath.Join(d.dir, profilesFile)), new(profiles))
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
	used := make(profiles, len(latest.byID))
	for _, e := range latest.byID {
		used[e.profileKey()] = e.profile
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
		_ = cache.Save(filepath.Join(c.dir, resultsFile), &results{latest.Overlaps, latest.numbers}, latest.digest())
	}
	latest.saved, c.savedKeys = true, keys
}
