package site

import (
	"context"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/internal/detail"
	"github.com/skillatlas/skillatlas/internal/install"
	"github.com/skillatlas/skillatlas/web/questions"
)

// outside answers what the planned pages ask, and nothing that is true of this machine alone.
type outside struct {
	// Outside is nil: only pages that are not published ask the rest.
	questions.Outside
	guides map[string]install.Guide
}

// History is left out: it would take a run of git for each item, and publish the authors' names.
func (outside) History(context.Context, *index.Snapshot, string) (detail.History, error) {
	return detail.History{}, nil
}

func (o outside) Install(_ *index.Snapshot, id string) (install.Guide, error) {
	return o.guides[id], nil
}

func (outside) ReadFile(s *index.Snapshot, id, name string) (string, error) {
	return s.ReadFile(id, name)
}

func (outside) EditorLink(*index.Snapshot, string) string { return "" }
