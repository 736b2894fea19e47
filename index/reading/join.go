package reading

import (
	"slices"

	"github.com/skillatlas/skillatlas/index/cache"
	"github.com/skillatlas/skillatlas/index/parallel"
	"github.com/skillatlas/skillatlas/index/resolve"
	"github.com/skillatlas/skillatlas/index/source"
)

// Joiner connects the repositories that enable each other's plugins. It reads such a repository a second time, with the first readings
// of its suppliers at hand, so two that use each other's plugins cause no loop. The zero value is ready for use, and each call reuses
// what is unchanged since the last.
type Joiner struct{ joins map[string]*join }

type join struct {
	// first is the repository read alone, and second is the same read together with its suppliers.
	first, second *Content
	suppliers     []resolve.Supplier
	memo          *cache.Memo
}

// Join returns the readings with their enabled plugins in their contexts. home may be nil.
func (j *Joiner) Join(repos []*Repo, home *resolve.Catalog) []*Repo {
	joins := make([]*join, len(repos))
	parallel.Each(len(repos), func(i int) { joins[i] = j.joins[repos[i].Name].next(repos[i], repos, home) })
	joined, rereads := slices.Clone(repos), map[*resolve.Catalog]*resolve.Catalog{}
	j.joins = map[string]*join{}
	for i, r := range repos {
		if joins[i] != nil {
			j.joins[r.Name], rereads[r.Catalog] = joins[i], joins[i].second.Catalog
			joined[i] = &Repo{r.Repo, r.Origin, r.Checkout, joins[i].second, r.Content, r.dates}
		}
	}
	// A supplier that was itself read again has new items.
	for i := range joined {
		if joins[i] == nil {
			continue
		}
		for _, supplier := range joins[i].suppliers {
			if newer := rereads[supplier.Catalog]; newer != nil {
				joined[i] = joined[i].relinked(supplier.Catalog, newer)
			}
		}
	}
	return joined
}

// next returns nil for a repository that needs no other, or cannot be read again. The join may be nil.
func (j *join) next(r *Repo, all []*Repo, home *resolve.Catalog) *join {
	if r.Personal || r.Pending {
		return nil
	}
	supply := resolve.Supply{Dir: r.Dir}
	for _, other := range all {
		if other != r && !other.Personal {
			supply.Suppliers = append(supply.Suppliers, resolve.Supplier{Catalog: other.Catalog, Dir: other.Dir, Place: other.Checkout.Place})
		}
	}
	if supply.Suppliers = r.Catalog.Needs(home, supply); len(supply.Suppliers) == 0 {
		return nil
	}
	if j == nil {
		j = &join{memo: new(cache.Memo)}
	} else if j.first == r.Content && slices.Equal(j.suppliers, supply.Suppliers) {
		return j
	}
	second, _, err := r.Origin.read(home, supply, source.Earlier{Memo: j.memo})
	if err != nil {
		return nil // The repository's own reading reports the error.
	}
	j.memo.Sweep()
	return &join{r.Content, second, supply.Suppliers, j.memo}
}

// Unjoined returns the reading without the plugins that a Joiner added from other repositories.
func (r *Repo) Unjoined() *Repo {
	if r.alone == nil {
		return r
	}
	return &Repo{Repo: r.Repo, Origin: r.Origin, Checkout: r.Checkout, Content: r.alone, dates: r.dates}
}
