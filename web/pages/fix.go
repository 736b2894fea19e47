package pages

import (
	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/internal/edit"
	"github.com/skillatlas/skillatlas/views"
	"github.com/skillatlas/skillatlas/views/link"
)

func buildFixPage(v *pageRequest) (Result, error) {
	query, err := parseQueryParameters[edit.OfferQuery](v)
	if err != nil {
		return Result{}, err
	}
	offer, err := AnswerInTurn(v.ctx, v.Site, query, edit.OfferQuery.Answer)
	return okResult(views.Fix(v.frame, offer)), err
}

func fixAddresses(s *index.Snapshot) (addresses []string) {
	for _, repo := range s.Repos {
		if !repo.Personal && !repo.Pending && repo.Error == "" {
			addresses = append(addresses, link.To(link.FixPage, "repo", repo.Name))
		}
	}
	return addresses
}
