package index

import (
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/resolve"
	"github.com/skillatlas/skillatlas/index/usage"
	"github.com/skillatlas/skillatlas/index/vocab"
)

// nameMatch is an item that was found by a name, which is either the item's main name or an alias.
type nameMatch struct {
	item          *model.Item
	alias, usable bool
}

// precedenceRank orders items that share a name. The item that Claude Code would start has the lowest rank.
func (c nameMatch) precedenceRank() (rank int) {
	if !c.usable {
		rank += 2
	}
	if c.alias {
		rank++
	}
	return rank
}

// usageNameIndex matches the names in usage records to items.
type usageNameIndex struct {
	directory *resolve.Directory
	// spellings maps a name as stored in the usage records, which may be only a hash, back to the readable name.
	spellings map[usage.Name]string
}

// isUsageRecorded reports whether Claude Code records the use of an item by name.
func isUsageRecorded(item *model.Item) bool { return item.Kind.Callable() && !item.ForOthers() }

func newRecordedNames(items []*model.Item) usageNameIndex {
	d := usageNameIndex{resolve.NewDirectory(items, nil), map[usage.Name]string{}}
	for _, c := range d.directory.All() {
		if c.Form <= resolve.Alias && c.Item.Kind.Callable() {
			d.spellings[usage.NameOf(c.Written).Folded()] = c.Written
		}
	}
	return d
}

// itemsStartedByName lists the items that Claude Code would start by a name.
func (d usageNameIndex) itemsStartedByName(kind model.Kind, name usage.Name) (all []nameMatch) {
	for _, c := range d.directory.Claims(d.spellings[name.Folded()], resolve.NamespaceOf(kind)) {
		if c.Form <= resolve.Alias {
			all = append(all, nameMatch{c.Item, c.Form == resolve.Alias, c.Status.Usable() && isUsageRecorded(c.Item)})
		}
	}
	return all
}

// findItemsForName returns the items that a recorded name is counted for, which are the best matches in each
// repository. possible holds other items that the name may have meant.
func (d usageNameIndex) findItemsForName(key usage.Key) (counted, possible []*model.Item) {
	for _, kind := range []model.Kind{model.Skill, model.Agent} {
		if key.Kind != "" && key.Kind != kind {
			continue
		}
		claims, best := d.itemsStartedByName(kind, key.Name), map[string]int{}
		for _, c := range claims {
			if rank, seen := best[c.item.Repo]; !seen || c.precedenceRank() < rank {
				best[c.item.Repo] = c.precedenceRank()
			}
		}
		builtin := vocab.IsBuiltin(kind, key.Name.Word)
		someUsable := slices.ContainsFunc(claims, func(c nameMatch) bool { return c.usable })
		for _, c := range claims {
			switch {
			case builtin && c.precedenceRank() > 0, someUsable && !c.usable:
			case c.precedenceRank() > best[c.item.Repo]:
				possible = append(possible, c.item)
			case !slices.Contains(counted, c.item):
				counted = append(counted, c.item)
			}
		}
		// Skills that are published outside any plugin get a name prefix from whoever installs them, so try the name without
		// its prefix too.
		if colon := strings.LastIndex(key.Name.Word, ":"); colon >= 0 && claims == nil {
			for _, c := range d.itemsStartedByName(kind, usage.NameOf(key.Name.Word[colon+1:])) {
				if c.item.Status == model.Library {
					possible = append(possible, c.item)
				}
			}
		}
	}
	return counted, possible
}

func isBuiltin(key usage.Key) bool {
	return key.Kind != model.Skill && vocab.IsBuiltin(model.Agent, key.Name.Word) ||
		key.Kind != model.Agent && vocab.IsBuiltin(model.Skill, key.Name.Word)
}
