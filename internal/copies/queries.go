package copies

import (
	"context"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/question"
)

// Query asks for the families, which are the sets of copies. A filter that is not set matches everything.
type Query struct {
	Repo  string `param:"repo" doc:"Only this repository."`
	State string `param:"state" doc:"drifted or identical."`
	question.Page
}

// FamilyQuery asks for the members of one family, and for the differences between two of them.
type FamilyQuery struct {
	ID   string `path:"id"`
	From string `param:"from" doc:"A member's id."`
	To   string `param:"to" doc:"Another member's id."`
	question.Page
}

// Answer checks the query and compares the two members.
func (q FamilyQuery) Answer(_ context.Context, s *index.Snapshot) (FamilyDetail, error) {
	return Family(s, q.ID, q.From, q.To, q.Page)
}

// RepeatedFilesQuery asks for the supporting files that several skills hold.
type RepeatedFilesQuery struct{ question.Page }

// Answer lists the supporting files that appear with the same content in several skills.
func (q RepeatedFilesQuery) Answer(_ context.Context, s *index.Snapshot) (RepeatedFiles, error) {
	return ListRepeatedFiles(s, q.Page), nil
}

// ReportQuery asks how each copy stands to its upstream. A filter that is not set matches everything.
type ReportQuery struct {
	Repo     string `param:"repo" doc:"Only the families with a member in this repository."`
	State    string `param:"state" doc:"behind, edited, current or unknown, of some copy; or drifted or identical."`
	Upstream string `param:"upstream" doc:"The repository to take for the upstream."`
	question.Page
}

// ChangesQuery asks for a copy's own edits, and for what it lacks.
type ChangesQuery struct {
	ID       string `path:"id"`
	Upstream string `param:"upstream" doc:"The repository to take for the upstream."`
}
