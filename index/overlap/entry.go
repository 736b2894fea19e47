package overlap

import (
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/parallel"
	"github.com/skillatlas/skillatlas/index/vocab"
)

// entry is an item as its repository weighs it. It never changes once the
// repository is built.
type entry struct {
	item *model.Item
	*profile
	weights
	choosable bool
	// textKey is equal where description and body are.
	textKey uint64
	// usual is the topic's mean cosine to its nearest neighbours.
	usual float64
	repo  *repo
}

// weights follow from a profile and its repository's document frequencies.
type weights struct {
	// topic is the TF-IDF vector of the listing and the body, at a length of 1.
	topic vector
	// probes are the heaviest terms of the topic, by which neighbours are sought.
	probes vector
	// subject holds the words of the name that the listing repeats, each with
	// its share of the listing's weight.
	subject vector
}

// profiles holds each profile by a hash of all that it follows from.
type profiles map[uint64]*profile

func (e *entry) profileKey() uint64 { return hash(ownName(e.item), string(e.item.Kind)) ^ e.textKey }

// readEntries reads each distinct text once, unless an earlier entry had it or it is saved.
func (params *Parameters) readEntries(items []*model.Item, earlier []*entry, saved profiles) []*entry {
	known := make(profiles, len(items))
	for _, e := range earlier {
		known[e.profileKey()] = e.profile
	}
	entries := make([]*entry, len(items))
	var unread []*entry
	for i, it := range items {
		e := &entry{item: it, choosable: competes(it)}
		// Strings that share their bytes compare at once, which saves hashing every body.
		if i < len(earlier) && earlier[i].item.Body == it.Body && earlier[i].item.Trigger() == it.Trigger() {
			e.textKey = earlier[i].textKey
		} else {
			e.textKey = textKeyOf(it)
		}
		key := e.profileKey()
		if known[key] == nil {
			if known[key] = saved[key]; known[key] == nil {
				known[key], unread = new(profile), append(unread, e)
			}
		}
		e.profile, entries[i] = known[key], e
	}
	parallel.Each(len(unread), func(i int) { *unread[i].profile = *params.readProfile(unread[i].item) })
	return entries
}

// competes leaves out fixtures and templates, which are nobody's rivals.
func competes(it *model.Item) bool { return it.Choosable() && it.Aside == "" }

func textKeyOf(it *model.Item) uint64 { return hash(it.Trigger(), it.Body) }

func hash(parts ...string) uint64 {
	var sum uint64
	for _, part := range parts {
		sum = sum*1099511628211 + xxhash.Sum64String(part)
	}
	return sum
}

// ownName is the name without the plugin's prefix, which says who ships the
// item and not what it does.
func ownName(it *model.Item) string { return strings.TrimPrefix(it.Name, it.Plugin+":") }

// baseName is the name without any prefix, in lower case.
func baseName(it *model.Item) string {
	return strings.ToLower(vocab.BareName(it.Name))
}
