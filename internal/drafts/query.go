package drafts

import (
	"context"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/question"
)

// GuideQuery asks the guide which kind of extension to write.
type GuideQuery struct {
	Answers     string `param:"answers" doc:"A y or an n for each question so far."`
	Name        string `param:"name" doc:"The name for the starter file."`
	Description string `param:"description" doc:"The description for the starter file."`
}

// Answer checks the answers, and returns either the next question or the starter files.
func (q GuideQuery) Answer(_ context.Context, s *index.Snapshot) (Guide, error) {
	guide, err := Walk(q.Answers, q.Name, q.Description)
	if err != nil {
		return guide, question.Invalid("%v", err)
	}
	if guide.Outcome != nil {
		guide.Outcome.FindTaken(s.Items)
	}
	return guide, nil
}
