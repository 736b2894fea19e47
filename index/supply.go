package index

import (
	"context"

	"github.com/skillatlas/skillatlas/index/internal/ask/supply"
	"github.com/skillatlas/skillatlas/index/model"
)

// Upstream tells where others can fetch a repository.
func (s *Snapshot) Upstream(repo string) model.Upstream { return supply.Upstream(s.core(), repo) }

// Offers lists the entries, in the marketplaces of every source, that install the plugin with a context's id.
func (s *Snapshot) Offers(contextID string) []model.Offer { return supply.Offers(s.core(), contextID) }

// Pack reads an item's own file and, for a skill, its folder, byte for byte, and without what is private or
// may hold a secret. It fails with ErrInvalid for a personal item, and past a number of files or of bytes.
func (s *Snapshot) Pack(id string, maxFiles, maxBytes int) (model.Package, error) {
	return supply.Pack(s.core(), id, maxFiles, maxBytes)
}

// Untracked counts the files that a snapshot for the public leaves out only because git does not track them.
func (s *Snapshot) Untracked(ctx context.Context) (total int, err error) {
	for _, repo := range s.Repos {
		count, err := s.core().Repo(repo.Name).Untracked(ctx)
		if err != nil {
			return 0, err
		}
		total += count
	}
	return total, nil
}
