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

// The results are apart from the profiles, which are far larger and not needed
// for a start with nothing changed.
const resultsFile, profilesFile = "overlaps", "profiles"

// disk is what an earlier run left. It is consulted until this run first saves.
type disk struct {
	dir     string
	retired atomic.Bool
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

// digest covers all that results follow from.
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

func (d *disk) inUse() bool { return d.dir != "" && !d.retired.Load() }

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

// Save writes the latest analysis to disk, unless it is there already. It first
// does the work that results from disk have put off, so that no question or edit
// waits for it. A failure only costs the next start some time.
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
	c.retired.Store(true)
	if !slices.Equal(keys, c.savedKeys) {
		_ = cache.Save(filepath.Join(c.dir, profilesFile), &used)
	}
	if !latest.fromDisk {
		_ = cache.Save(filepath.Join(c.dir, resultsFile), &results{latest.Overlaps, latest.numbers}, latest.digest())
	}
	latest.saved, c.savedKeys = true, keys
}
