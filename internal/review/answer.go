package review

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
)

// Remarks is the filter for what a reviewer should look at.
const Remarks = "remarks"

// Filters lists the values of Query.Only.
func Filters() []string {
	return []string{Remarks, string(Added), string(Removed), string(Renamed), string(Changed)}
}

// Answer is one page of a review, with the remarks first. A change has an item id only if the served snapshot holds that item.
type Answer struct {
	Report
	Headline string `json:"headline"`
	// Severity is the worst of the whole review. Counts has the number of subjects for each filter that matches any.
	Severity model.Severity   `json:"severity,omitempty"`
	Counts   []question.Count `json:"counts"`
	// Paging counts subjects: items and files, each with all its changes.
	question.Paging
}

// Answer checks the query and returns one page of a review. It is costly, and stops early if ctx ends.
func (q Query) Answer(ctx context.Context, s *index.Snapshot) (Answer, error) {
	if err := q.check(s); err != nil {
		return Answer{}, err
	}
	revisions, err := ReadRevisions(ctx, s, q.RepoIn(s), strings.TrimSpace(q.Base), strings.TrimSpace(q.Head))
	if err != nil {
		return Answer{}, cmp.Or(context.Cause(ctx), err)
	}
	report, err := Of(ctx, revisions)
	if err != nil {
		return Answer{}, err
	}
	return pageOf(report, s, q), nil
}

func pageOf(report Report, served *index.Snapshot, q Query) Answer {
	answer := Answer{Report: report, Headline: report.Headline(), Counts: []question.Count{}}
	subjects := slices.Concat(report.Subjects())
	if len(subjects) > 0 {
		answer.Severity = subjects[0].Severity
	}
	for _, filter := range Filters() {
		if count := len(filterSubjects(subjects, filter)); count > 0 {
			answer.Counts = append(answer.Counts, question.Count{Value: filter, Count: count})
		}
	}
	subjects, answer.Paging = question.Cut(filterSubjects(subjects, q.Only), q.Page)
	answer.Changes = []Change{}
	for _, subject := range subjects {
		for _, change := range subject.Changes {
			// An id is derived from the path, and the served snapshot may have another item there.
			if item := served.Item(change.Item); item == nil || item.Name != change.Name {
				change.Item = ""
			}
			answer.Changes = append(answer.Changes, change)
		}
	}
	return answer
}

func filterSubjects(subjects []Subject, filter string) []Subject {
	return slices.DeleteFunc(slices.Clone(subjects), func(s Subject) bool {
		if filter == Remarks {
			return s.Severity == ""
		}
		return filter != "" && !slices.ContainsFunc(s.Changes, func(c Change) bool { return string(c.Type) == filter })
	})
}
