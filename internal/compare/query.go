package compare

import (
	"context"

	"github.com/skillatlas/skillatlas/index"
)

// Query asks for a table that compares commands, agents and skills, with a column for each of up to four items.
type Query struct {
	IDs []string `param:"id" doc:"The items' ids."`
}

// Answer checks the query and returns the table.
func (q Query) Answer(_ context.Context, s *index.Snapshot) (Comparison, error) {
	return Items(s, q.IDs)
}
