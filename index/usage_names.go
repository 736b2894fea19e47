package index

import (
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/resolve"
	"github.com/skillatlas/skillatlas/index/usage"
	"github.com/skillatlas/skillatlas/index/vocab"
)

// nameMatch is an item that has some name, either as its own or as an alias.
type nameMatch struct {
	item          *model.Item
	alias, usable bool
}

// rank is lower for the item that Claude Code would prefer.
func (c nameMatch) rank() (rank int) {
	if !c.usable {
		rank += 2
	}
	if c.alias {
		rank++
	}
	return rank
}

// recordedNames matches the names in usage records to items.
type recordedNames struct {
	directory *resolve.Directory
	// spellings leads from a name as the records keep it, which may be only a digest, back to the name.
	spellings map[usage.Name]string
}

// recordable reports whether Claude Code records the use of an item by name.
func recordable(item *model.Item) bool { return item.Kind.Callable() && !item.ForOthers() }

func newRecordedNames(items []*model.Item) recordedNames {
	d := recordedNames{resolve.NewDirectory(items, nil), map[usage.Name]string{}}
	for _, c := range d.directory.All() {
		if c.Form <= resolve.Alias && c.Item.Kind.Callable() {
			d.spellings[usage.NameOf(c.Written).Folded()] = c.Written
		}
	}
	return d
}

// claims lists the items that Claude Code would start by a name.
func (d recordedNames) claims(kind model.Kind, name usage.Name) (all []nameMatch) {
	for _, c := range d.directory.Claims(d.spellings[name.Folded()], resolve.NamespaceOf(kind)) {
		if c.Form <= resolve.Alias {
			all = append(all, nameMatch{c.Item, c.Form == resolve.Alias, c.Status.Usable() && recordable(c.Item)})
		}
	}
	return all
}

// lookup returns the items that a recorded name is counted for, which are the best matches in each repository. possible holds other
// items that the name may have meant.
func (d recordedNames) lookup(key usage.Key) (counted, possible []*model.Item) {
	for _, kind := range []model.Kind{model.Skill, model.Agent} {
		if key.Kind != "" && key.Kind != kind {
			continue
		}
		claims, best := d.claims(kind, key.Name), map[string]int{}
		for _, c := range claims {
			if rank, seen := best[c.item.Repo]; !seen || c.rank() < rank {
				best[c.item.Repo] = c.rank()
			}
		}
		builtin := vocab.IsBuiltin(kind, key.Name.Word)
		someUsable := slices.ContainsFunc(claims, func(c nameMatch) bool { return c.usable })
		for _, c := range claims {
			switch {
			case builtin && c.rank() > 0, someUsable && !c.usable:
			case c.rank() > best[c.item.Repo]:
				possible = append(possible, c.item)
			case !slices.Contains(counted, c.item):
				counted = append(counted, c.item)
			}
		}
		// A bare collection gets its prefix from whoever installs it.
		if colon := strings.LastIndex(key.Name.Word, ":"); colon >= 0 && claims == nil {
			for _, c := range d.claims(kind, usage.NameOf(key.Name.Word[colon+1:])) {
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
