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
