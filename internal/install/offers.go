package install

import (
	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/git"
	"github.com/skillatlas/skillatlas/index/resolve"
)

// Upstream returns where a repository is published, if that is known.
func Upstream(s *index.Snapshot, repo string) git.Upstream {
	if r := s.Repo(repo); r != nil {
		return r.Checkout.Upstream
	}
	return git.Upstream{}
}

// offersCacheKey is the key under which a snapshot caches the marketplace entries that offer each plugin.
type offersCacheKey struct{}

// Offers lists the marketplace entries from which a plugin can be installed. Marketplaces in the user's home folder are left out.
func Offers(s *index.Snapshot, contextID string) []resolve.Offer {
	return index.Derived(s, offersCacheKey{}, func() map[string][]resolve.Offer {
		var all []resolve.Supplier
		for _, repo := range s.Repos {
			if r := s.Repo(repo.Name); !r.Personal {
				all = append(all, resolve.Supplier{Catalog: r.Catalog, Dir: r.Dir, Place: r.Checkout.Place})
			}
		}
		return resolve.Offers(all)
	})[contextID]
}
