package triggers

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
)

// Listing is what Claude sees of the skills, commands and agents of one context.
type Listing struct {
	Context *model.Context
	// Entries are sorted by name and kind.
	Entries []Entry
	// Digest changes with any entry's name, kind or description, and with nothing else.
	Digest string
	// OverBudget is true if the skills and commands take more room than Claude Code gives them, so that Claude may see less.
	OverBudget bool
}

// Entry is one item of a listing. Its description is cut as Claude Code cuts it, and is empty if only the name is listed.
type Entry struct {
	Name        string      `json:"name"`
	Kind        model.Kind  `json:"kind"`
	Description string      `json:"description"`
	Item        *model.Item `json:"-"`
}

// ListingOf returns the listing of a context. It is computed once for a snapshot.
func ListingOf(s *index.Snapshot, context *model.Context) *Listing {
	type key struct{ *model.Context }
	return index.Derived(s, key{context}, func() *Listing {
		listing, tokens := &Listing{Context: context}, 0
		for member := range context.All() {
			if shown, _, listed := context.Entry(member); listed && member.Barred == "" {
				listing.Entries = append(listing.Entries, Entry{member.Name, member.Item.Kind, shown, member.Item})
				if member.Item.Kind != model.Agent {
					tokens += model.EntryTokens(member.Name, shown)
				}
			}
		}
		slices.SortStableFunc(listing.Entries, func(a, b Entry) int {
			return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Description, b.Description))
		})
		listing.Digest, listing.OverBudget = DigestOf(listing.Entries), tokens > context.Budget(model.DefaultContextWindow)
		return listing
	})
}

// DigestOf returns the digest of a listing with these entries. Stored routes hold it, so a change here makes them all stale.
func DigestOf(entries []Entry) string {
	var text []byte
	for _, entry := range entries {
		text = fmt.Appendf(text, "%s\x00%s\x00%s\x00", entry.Name, entry.Kind, entry.Description)
	}
	sum := sha256.Sum256(text)
	return hex.EncodeToString(sum[:8])
}

// Named returns the first item that is listed under a name, or nil.
func (l *Listing) Named(name string) *model.Item {
	if at, found := slices.BinarySearchFunc(l.Entries, name, func(e Entry, name string) int { return cmp.Compare(e.Name, name) }); found {
		return l.Entries[at].Item
	}
	return nil
}

// NameOf returns the name under which an item is listed, its usual name if it is not listed, or "" for nil.
func (l *Listing) NameOf(item *model.Item) string {
	if item == nil {
		return ""
	}
	if at := slices.IndexFunc(l.Entries, func(e Entry) bool { return e.Item == item }); at >= 0 {
		return l.Entries[at].Name
	}
	return item.Name
}
