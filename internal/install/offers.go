package install

import (
	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/git"
	"github.com/skillatlas/skillatlas/index/resolve"
)

// Upstream tells where others can fetch a repository.
func Upstream(s *index.Snapshot, repo string) git.Upstream {
	if r := s.Repo(repo); r != nil {
		return r.Checkout.Upstream
	}
	return git.Upstream{}
}

type offersKey struct{}

// Offers lists the entries that install a plugin. The home folder's marketplaces are not among them.
func Offers(s *index.Snapshot, contextID string) []resolve.Offer {
	return index.Derived(s, offersKey{}, func() map[string][]resolve.Offer {
		var all []resolve.Supplier
		for _, repo := range s.Repos {
			if r := s.Repo(repo.Name); !r.Personal {
				all = append(all, resolve.Supplier{Catalog: r.Catalog, Dir: r.Dir, Place: r.Checkout.Place})
			}
		}
		return resolve.Offers(all)
	})[contextID]
}
