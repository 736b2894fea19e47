package pages

import (
	"context"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/internal/rivals"
	"github.com/skillatlas/skillatlas/internal/triggers"
	"github.com/skillatlas/skillatlas/views"
)

// triggersQuery joins the two questions of the Triggers page.
type triggersQuery struct {
	triggers.RespondQuery
	triggers.OverviewQuery
}

func (q triggersQuery) answer(ctx context.Context, s *index.Snapshot) (page views.TriggersData, err error) {
	if page.Responders, err = q.RespondQuery.Answer(ctx, s); err != nil {
		return page, err
	}
	page.Item, page.VerdictFaults = s.Ref(q.Item), rivals.VerdictFaults(s, q.Repo)
	page.Overview, err = q.OverviewQuery.Answer(ctx, s)
	return page, err
}
