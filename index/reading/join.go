package reading

import (
	"slices"

	"github.com/skillatlas/skillatlas/index/cache"
	"github.com/skillatlas/skillatlas/index/parallel"
	"github.com/skillatlas/skillatlas/index/resolve"
	"github.com/skillatlas/skillatlas/index/source"
)

// Joiner connects repositories that enable each other's plugins. Such a repository is read a second time, using the
// first-pass results of the repositories that supply its plugins, so that mutual use causes no loop. The zero value is
// ready for use, and each call reuses whatever is unchanged since the previous call.
type Joiner struct{ joins map[string]*joinedReading }

type joinedReading struct {
	// first is the repository's content when read alone. second is the content when read together with the repositories
	// that supply its plugins.
	first, second *Content
	suppliers     []resolve.Supplier
	memo          *cache.Memo
}

// Join returns the repositories with the plugins that they enable from other repositories added. home may be nil.
func (j *Joiner) Join(repos []*Repo, home *resolve.Catalog) []*Repo {
	joins := make([]*joinedReading, len(repos))
	parallel.Each(len(repos), func(i int) { joins[i] = j.joins[repos[i].Name].rereadWithSuppliers(repos[i], repos, home) })
	joined, rereads := slices.Clone(repos), map[*resolve.Catalog]*resolve.Catalog{}
	j.joins = map[string]*joinedReading{}
	for i, r := range repos {
		if joins[i] != nil {
			j.joins[r.Name], rereads[r.Catalog] = joins[i], joins[i].second.Catalog
			joined[i] = &Repo{r.Repo, r.Origin, r.Checkout, joins[i].second, r.Content, r.dates}
		}
	}
	// A repository that supplies plugins may itself have been read a second time, so references to its items must be updated.
	for i := range joined {
		if joins[i] == nil {
			continue
		}
		for _, supplier := range joins[i].suppliers {
			if newer := rereads[supplier.Catalog]; newer != nil {
				joined[i] = joined[i].withNewerHomeItems(supplier.Catalog, newer)
			}
		}
	}
	return joined
}

// rereadWithSuppliers reads a repository again, together with the repositories that supply its plugins. It returns nil if the
// repository needs no such plugins, or cannot be read again. The receiver may be nil.
func (j *joinedReading) rereadWithSuppliers(r *Repo, all []*Repo, home *resolve.Catalog) *joinedReading {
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
		j = &joinedReading{memo: new(cache.Memo)}
	} else if j.first == r.Content && slices.Equal(j.suppliers, supply.Suppliers) {
		return j
	}
	second, _, err := r.Origin.readContent(home, supply, source.Earlier{Memo: j.memo})
	if err != nil {
		return nil // The repository's own reading reports the error.
	}
	j.memo.Sweep()
	return &joinedReading{r.Content, second, supply.Suppliers, j.memo}
}

// Unjoined returns the parsed repository without the plugins that a Joiner added from other repositories.
func (r *Repo) Unjoined() *Repo {
	if r.alone == nil {
		return r
	}
	return &Repo{Repo: r.Repo, Origin: r.Origin, Checkout: r.Checkout, Content: r.alone, dates: r.dates}
}
