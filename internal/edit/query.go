package edit

import (
	"context"
	"slices"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/lint"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/patch"
	"github.com/skillatlas/skillatlas/index/question"
)

// Query asks for the proved fixes of one repository.
type Query struct {
	Repo    string `param:"repo" doc:"The repository. It may be left out if there is only one."`
	Rule    string `param:"rule" doc:"Only the findings of this rule."`
	Finding string `param:"finding" doc:"Only the finding with this key."`
}

// Answer holds the fixes of a repository. Once Patch is written, the same query has nothing left to change.
type Answer struct {
	Repo string `json:"repo"`
	// Cautions must be shown before the patch.
	Cautions []Remark `json:"cautions"`
	// Fixes holds the findings that Patch ends, and Unfixed those whose rule has a fix that cannot be offered.
	Fixes   []Fix     `json:"fixes"`
	Unfixed []Unfixed `json:"unfixed"`
	// Diff is for git apply. It leaves out the fixes that are withheld.
	Diff string `json:"diff"`
	// Patch makes all the fixes. Its Shown is the form for people.
	Patch *patch.Patch `json:"-"`
}

// Fix is a finding whose fix is proved.
type Fix struct {
	Finding model.Finding `json:"finding"`
	// Withheld is true if only "skillatlas fix --write" makes the fix, since its lines may hold a secret.
	Withheld bool `json:"withheld,omitempty"`
	// Patch is the fix alone. It is nil for one that builds on other fixes.
	Patch *patch.Patch `json:"-"`
}

// Unfixed is a finding, and why it gets no fix.
type Unfixed struct {
	Finding model.Finding `json:"finding"`
	Reason  string        `json:"reason"`
}

// Answer checks the query, and makes and proves the fixes.
func (q Query) Answer(ctx context.Context, s *index.Snapshot) (Answer, error) {
	if err := q.check(s); err != nil {
		return Answer{}, err
	}
	answer, err := q.fixAll(ctx, s, everyFix)
	if err != nil {
		return Answer{}, err
	}
	if answer.Diff, err = answer.Patch.Diff(); err == nil {
		return answer, nil
	}
	// What is printed is proved by itself, since it may be applied without the rest.
	printed, err := q.fixAll(ctx, s, printable)
	if err != nil {
		return Answer{}, err
	}
	if answer.Diff, err = printed.Patch.Diff(); err != nil {
		printed.Fixes = nil
	}
	for i, fix := range answer.Fixes {
		answer.Fixes[i].Withheld = !slices.ContainsFunc(printed.Fixes, func(other Fix) bool { return other.Finding.Key == fix.Finding.Key })
	}
	return answer, nil
}

func (q *Query) check(s *index.Snapshot) error {
	if shared := slices.DeleteFunc(slices.Clone(s.Repos), func(r model.Repo) bool { return r.Personal }); q.Repo == "" {
		if len(shared) != 1 {
			return question.Invalid("name a repository: a patch is for one, and there are %d", len(shared))
		}
		q.Repo = shared[0].Name
	}
	switch err := checkReadable(s, q.Repo); {
	case err != nil:
		return err
	case q.Rule != "" && !lint.HasFix(q.Rule):
		return question.Invalid("there is no rule %q with a fix", model.Shorten(q.Rule, 100))
	case q.Finding != "" && !slices.ContainsFunc(s.Findings, q.selects):
		return question.NotFound("%s has no finding %q", q.Repo, model.Shorten(q.Finding, 100))
	}
	return nil
}

// selects takes a silenced finding, or one whose rule has no fix, only if it is named.
func (q Query) selects(f model.Finding) bool {
	if f.Repo != q.Repo || q.Rule != "" && f.Rule != q.Rule {
		return false
	}
	return q.Finding == f.Key || q.Finding == "" && f.Silenced == "" && lint.HasFix(f.Rule)
}
