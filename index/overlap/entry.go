package overlap

import (
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/parallel"
	"github.com/skillatlas/skillatlas/index/vocab"
)

// weightedItem is an item with the term weights that it has in its repository. It never changes once the repository is analyzed.
type weightedItem struct {
	item *model.Item
	*textProfile
	tfidfVectors
	// triggers holds the phrases that the description quotes, without those that are boilerplate in the repository.
	triggers  termVector
	choosable bool
	// textKey is a hash of the description and the body.
	textKey uint64
	// baseline is the mean cosine similarity between this item and the items that are most similar to it.
	baseline float64
	repo     *repoAnalysis
}

// tfidfVectors holds the vectors that are computed from a profile and the document frequencies of its repository.
type tfidfVectors struct {
	// topic is the unit-length TF-IDF vector of the item's description and body.
	topic termVector
	// topTerms holds the terms of the item with the highest TF-IDF weights, which are used to look up similar items.
	topTerms termVector
	// subject holds the words of the item's name that the description repeats, each with its share of the description's total weight.
	subject termVector
}

// profilesByTextHash holds the word counts of item texts, keyed by a hash of each text.
type profilesByTextHash map[uint64]*textProfile

func (e *weightedItem) profileCacheKey() uint64 {
	return hashStrings(nameWithoutPluginPrefix(e.item), string(e.item.Kind)) ^ e.textKey
}

// readEntries prepares each item for comparison. It counts the words only of texts that are found neither among the
// earlier entries nor in the saved profiles.
func (params *Parameters) readEntries(items []*model.Item, earlier []*weightedItem, saved profilesByTextHash) []*weightedItem {
	known := make(profilesByTextHash, len(items))
	for _, e := range earlier {
		known[e.profileCacheKey()] = e.textProfile
	}
	entries := make([]*weightedItem, len(items))
	var unread []*weightedItem
	for i, it := range items {
		e := &weightedItem{item: it, choosable: canCompeteForRequests(it)}
		// Comparing strings that share their memory takes no time, so this check avoids hashing the body of an unchanged item.
		if i < len(earlier) && earlier[i].item.Body == it.Body && earlier[i].item.Trigger() == it.Trigger() {
			e.textKey = earlier[i].textKey
		} else {
			e.textKey = hashDescriptionAndBody(it)
		}
		key := e.profileCacheKey()
		if known[key] == nil {
			known[key] = saved[key]
			if known[key] == nil {
				known[key], unread = new(textProfile), append(unread, e)
			}
		}
		e.textProfile, entries[i] = known[key], e
	}
	parallel.Each(len(unread), func(i int) { *unread[i].textProfile = *params.buildTextProfile(unread[i].item) })
	return entries
}

// canCompeteForRequests reports whether an item can compete with other items for a user's request: the model may choose the item,
// and the item is not a test fixture or a template.
func canCompeteForRequests(it *model.Item) bool { return it.Choosable() && it.Aside == "" }

func hashDescriptionAndBody(it *model.Item) uint64 { return hashStrings(it.Trigger(), it.Body) }

func hashStrings(parts ...string) uint64 {
	var sum uint64
	for _, part := range parts {
		sum = sum*1099511628211 + xxhash.Sum64String(part)
	}
	return sum
}

// nameWithoutPluginPrefix is the name without the plugin's prefix, which says who ships the
// item and not what it does.
func nameWithoutPluginPrefix(it *model.Item) string {
	return strings.TrimPrefix(it.Name, it.Plugin+":")
}

// lowerCaseBareName is the name without any prefix, in lower case.
func lowerCaseBareName(it *model.Item) string {
	return strings.ToLower(vocab.BareName(it.Name))
}
