package reading

import (
	"maps"
	"slices"

	"github.com/skillatlas/skillatlas/index/cache"
	"github.com/skillatlas/skillatlas/index/calls"
	"github.com/skillatlas/skillatlas/index/parallel"
	"github.com/skillatlas/skillatlas/index/resolve"
	"github.com/skillatlas/skillatlas/index/source"
	"github.com/skillatlas/skillatlas/index/verdicts"
)

// Joiner connects repositories that enable each other's plugins. Such a repository is read a second time, using the
// first-pass results of the repositories that supply its plugins, so that mutual use causes no loop. The zero value is
// ready for use, and each call reuses whatever is unchanged since the previous call.
//
// It also applies the verdicts on calls that the user names, since findings follow from them and so need a second reading too.
type Joiner struct {
	// Verdicts holds the entries of the --verdicts file.
	Verdicts []verdicts.Entry
	joins    map[string]*joinedReading
}

type joinedReading struct {
	// first is the repository's content when read alone. second is the content when read together with the repositories
	// that supply its plugins.
	first, second *Content
	suppliers     []resolve.Supplier
	settled       verdicts.Calls
	memo          *cache.Memo
}

// Join returns the repositories with the plugins that they enable from other repositories added. home may be nil.
func (j *Joiner) Join(repos []*Repo, home *resolve.Catalog) []*Repo {
	joins := make([]*joinedReading, len(repos))
	settled := verdicts.OnCalls(j.Verdicts)
	parallel.Each(len(repos), func(i int) { joins[i] = j.reread(repos[i], repos, home, settled) })
	joined, rereads := slices.Clone(repos), map[*resolve.Catalog]*resolve.Catalog{}
	j.joins = map[string]*joinedReading{}
	for i, r := range repos {
		if joins[i] != nil {
			j.joins[r.Name] = joins[i]
		}
		if joins[i] != nil && joins[i].second != r.Content {
			rereads[r.Catalog] = joins[i].second.Catalog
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

// Supply picks the repositories that supply the plugins which this one enables. home may be nil.
func (r *Repo) Supply(all []*Repo, home *resolve.Catalog) resolve.Supply {
	supply := resolve.Supply{Dir: r.Dir}
	if !r.Personal {
		for _, other := range all {
			if other != r && !other.Personal {
				supply.Suppliers = append(supply.Suppliers, resolve.Supplier{Catalog: other.Catalog, Dir: other.Dir, Place: other.Checkout.Place})
			}
		}
		supply.Suppliers = r.Catalog.Needs(home, supply)
	}
	return supply
}

// reread reads a repository again, together with the repositories that supply its plugins and with the named verdicts. It returns nil
// if there are neither, or the repository cannot be read again.
func (j *Joiner) reread(r *Repo, all []*Repo, home *resolve.Catalog, settled verdicts.Calls) *joinedReading {
	if r.Pending {
		return nil
	}
	supply := r.Supply(all, home)
	next := &joinedReading{r.Content, r.Content, supply.Suppliers, settled, new(cache.Memo)}
	switch last := j.joins[r.Name]; {
	case len(supply.Suppliers)+len(settled) == 0:
		return nil
	case last == nil:
	case last.first == r.Content && slices.Equal(last.suppliers, supply.Suppliers) && maps.Equal(last.settled, settled):
		return last
	default:
		next.memo = last.memo
	}
	if len(supply.Suppliers) == 0 && !r.mayBeChangedBy(settled) {
		return next
	}
	origin := r.Origin
	origin.named = new(j.Verdicts)
	second, _, err := origin.readContent(home, supply, source.Earlier{Memo: next.memo})
	if err != nil {
		return nil // The repository's own reading reports the error.
	}
	if r.Personal { // The other repositories point at the items of the first reading.
		second.Catalog = r.Catalog
	}
	next.memo.Sweep()
	next.second = second
	return next
}

// mayBeChangedBy reports whether some verdicts settle one of the edges, or may overrule the repository's own verdicts.
func (c *Content) mayBeChangedBy(settled verdicts.Calls) bool {
	return slices.ContainsFunc(c.Verdicts, func(own verdicts.Entry) bool { return own.Call != "" && settled[own.Call].Call != "" }) ||
		!slices.Equal(c.Edges, calls.Settle(c.Edges, settled, c.Catalog.Items, c.Catalog.Contexts, nil))
}

// Unjoined returns the parsed repository without the plugins that a Joiner added from other repositories.
func (r *Repo) Unjoined() *Repo {
	if r.alone == nil {
		return r
	}
	return &Repo{Repo: r.Repo, Origin: r.Origin, Checkout: r.Checkout, Content: r.alone, dates: r.dates}
}
