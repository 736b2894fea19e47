package reading

import (
	"github.com/skillatlas/skillatlas/index/cache"
	"github.com/skillatlas/skillatlas/index/patch"
	"github.com/skillatlas/skillatlas/index/resolve"
	"github.com/skillatlas/skillatlas/index/source"
)

// Patched reads the repository by itself, as it would be after a patch that was made from the files that Open gives. Readings that
// share a memo parse only the files that differ.
func (r *Repo) Patched(p *patch.Patch, memo *cache.Memo) (_ *Repo, err error) {
	next := &Repo{Repo: r.Repo, Origin: r.Origin, Checkout: r.Checkout, dates: r.dates}
	if next.Origin.patch, err = r.Origin.patch.Then(p); err != nil {
		return nil, err
	}
	next.Content, _, err = next.Origin.readContent(nil, resolve.Supply{}, source.Earlier{Memo: memo})
	return next, err
}
