package overlap

import (
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/parallel"
	"github.com/skillatlas/skillatlas/index/vocab"
)

// entry is an item with the term weights that it has in its repository. It never changes once the repository is analyzed.
type entry struct {
	item *model.Item
	*profile
	weights
	choosable bool
	// textKey is a hash of the description and the body.
	textKey uint64
	// baseline is the mean cosine between the item's topic and those of its nearest neighbours.
	baseline float64
	repo     *repo
}

// weights holds the vectors that are computed from a profile and the document frequencies of its repository.
type weights struct {
	// topic is the TF-IDF vector of the listing and the body, at a length of 1.
	topic vector
	// topTerms holds the heaviest terms of the topic, which are used to look up neighbours.
	topTerms vector
	// subject holds the words of the name that the listing repeats, each with
	// its share of the listing's weight.
	subject vector
}

// profiles holds profiles by their profileKey, which is a hash of the text that they were computed from.
type profiles map[uint64]*profile

func (e *entry) profileKey() uint64 { return hash(ownName(e.item), string(e.item.Kind)) ^ e.textKey }

// readEntries makes an entry for each item. It computes a profile only for texts that are neither among the earlier entries nor saved.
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
			known[key] = saved[key]
			if known[key] == nil {
				known[key], unread = new(profile), append(unread, e)
			}
		}
		e.profile, entries[i] = known[key], e
	}
	parallel.Each(len(unread), func(i int) { *unread[i].profile = *params.readProfile(unread[i].item) })
	return entries
}

// competes reports whether an item can have rivals: the model may choose it, and it is not a fixture or a template.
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
