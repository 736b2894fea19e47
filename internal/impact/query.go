package impact

import (
	"context"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/question"
)

// Query asks what would break if an item were renamed or deleted. Page applies both to the callers and to the lines.
type Query struct {
	ID  string `path:"id"`
	Use Use    `param:"use" doc:"Only these lines: call, may-call, declared, named, namesake, word or own."`
	question.Page
}

// Answer checks the query and searches for the lines that name the item.
func (q Query) Answer(_ context.Context, s *index.Snapshot) (Report, error) {
	if err := question.OneOf("use", q.Use, Uses()...); err != nil {
		return Report{}, err
	}
	return Of(s, q.ID, q.Use, q.Page)
}

// WithEveryLine is Answer for a terminal, which has no further pages: only the callers are cut.
func (q Query) WithEveryLine(s *index.Snapshot) (Report, error) {
	if err := question.OneOf("use", q.Use, Uses()...); err != nil {
		return Report{}, err
	}
	return report(s, q, func(hits []*hit) ([]*hit, question.Paging) {
		return hits, question.Paging{Page: question.Page{Limit: len(hits)}, Total: len(hits)}
	})
}
