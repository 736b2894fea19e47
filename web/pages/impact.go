package pages

import (
	"github.com/skillatlas/skillatlas/internal/edit"
	"github.com/skillatlas/skillatlas/internal/impact"
	"github.com/skillatlas/skillatlas/views"
)

// buildImpactPage lists the lines that name an item or, given a new name, the patch that renames it.
func buildImpactPage(v *pageRequest) (Result, error) {
	if v.frame.Query.Get("to") == "" {
		return newItemPageBuilder(answerFromParameters(impact.Query.Answer), views.Impact)(v)
	}
	subject, err := v.loadItemHeader()
	if err != nil {
		return Result{}, err
	}
	rename, err := answerFromParameters(edit.RenameQuery.Answer)(v)
	if err != nil { // A refused name stays in the form, to be corrected.
		return okResult(views.Rename(v.frame, subject, rename, err.Error())), v.ctx.Err()
	}
	return okResult(views.Rename(v.frame, subject, rename, "")), nil
}
