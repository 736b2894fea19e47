package pages

import (
	"errors"

	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/views"
)

// changesPage keeps its form beside a refusal, so that a revision can be put right.
func changesPage(v *visit) (Result, error) {
	page, status := views.Reviewing{Repo: v.ChangesQuery().RepoIn(v.Snapshot)}, statusOK
	var err error
	if page.Answer, err = v.Changes(); errors.Is(err, question.ErrInvalid) {
		if page.Refusal = err.Error(); v.Query.Has("base") || v.Query.Has("head") {
			status = statusBadRequest
		}
	} else if err != nil {
		return Result{}, err
	}
	page.Recent, err = v.RecentRevisions()
	return Result{Status: status, Body: views.Changes(v.frame, page)}, err
}
