package pages

import (
	"errors"

	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/internal/review"
	"github.com/skillatlas/skillatlas/views"
)

// buildChangesPage shows an error about a revision beside the form, so that the reader can correct it there.
func buildChangesPage(v *pageRequest) (Result, error) {
	query, err := parseQueryParameters[review.Query](v)
	if err != nil {
		return Result{}, err
	}
	page, status := views.ChangesData{Repo: query.RepoIn(v.Snapshot)}, statusOK
	page.Answer, err = AnswerInTurn(v.ctx, v.Site, query, review.Query.Answer)
	if errors.Is(err, question.ErrInvalid) {
		page.Refusal = err.Error()
		// A repository without git history is not the reader's mistake, so the status is still 200 if the request named no revision.
		if query.Base != "" || query.Head != "" || query.Only != "" {
			status = statusBadRequest
		}
	} else if err != nil {
		return Result{}, err
	}
	page.Recent, err = review.RevisionsQuery{Repo: query.Repo}.Answer(v.ctx, v.Snapshot)
	return Result{Status: status, Body: views.Changes(v.frame, page)}, err
}
