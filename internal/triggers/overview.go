package triggers

import (
	"cmp"
	"context"
	"slices"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
)

// The values of OverviewQuery.Result.
const (
	ShowPassed = "pass"
	ShowFailed = "fail"
)

// OverviewQuery asks how the tests fare. Repo and Item narrow the whole answer, and the other filters only its list of tests.
type OverviewQuery struct {
	Repo     string `param:"repo" doc:"Only this repository."`
	Item     string `param:"item" doc:"Only the tests that name the item with this id, or whose request it takes."`
	Result   string `param:"result" doc:"pass or fail."`
	Basis    Basis  `param:"basis" doc:"routed, stale or estimate."`
	Expected string `param:"expected" doc:"Only this row of the matrix: an item's id, nobody, or elsewhere for tests that only reject."`
	Got      string `param:"got" doc:"Only the requests that went to the item with this id, or to nobody."`
	Second   string `param:"runner_up" doc:"Only the routes whose second choice was the item with this id."`
	question.Page
}

// Overview tells how the tests fare.
type Overview struct {
	Tallies    []Tally     `json:"tallies"`
	Matrix     Matrix      `json:"matrix"`
	CloseCalls []CloseCall `json:"closeCalls"`
	// Untested holds the items that Claude can choose and that no test expects.
	Untested []model.Ref `json:"untested"`
	// Unread lists what looks like tests and was left out.
	Unread []model.Unread `json:"unread"`
	// Tests is one page of the tests that meet the filters: failures first, and among them the routed ones.
	Tests []Outcome `json:"tests"`
	question.Paging
}

// Tally counts the results of one basis.
type Tally struct {
	Basis  Basis `json:"basis"`
	Passed int   `json:"passed"`
	Failed int   `json:"failed"`
}

// CloseCall counts the passed tests that a model routed to one item with the same second choice.
type CloseCall struct {
	Got    model.Ref `json:"got"`
	Second model.Ref `json:"second"`
	Count  int       `json:"count"`
}

// Outcome is a test with its result.
type Outcome struct {
	Request string      `json:"request"`
	Repo    string      `json:"repo"`
	Path    string      `json:"path"`
	Line    int         `json:"line"`
	Context string      `json:"context,omitempty"`
	Expect  []model.Ref `json:"expect"`
	Reject  []model.Ref `json:"reject"`
	Nobody  bool        `json:"nobody,omitempty"`
	Got     *model.Ref  `json:"got"`
	Second  *model.Ref  `json:"second,omitempty"`
	Result  string      `json:"result"`
	Basis   Basis       `json:"basis"`
}

// bases lists the bases, the surest first.
var bases = []Basis{Routed, Stale, Estimate}

// Answer checks the query and gathers the results.
func (q OverviewQuery) Answer(_ context.Context, s *index.Snapshot) (Overview, error) {
	checkKey := func(key string) error {
		if key == NobodyKey || key == ElsewhereKey {
			return nil
		}
		return s.CheckItem(key)
	}
	err := cmp.Or(question.OneOf("result", q.Result, ShowPassed, ShowFailed), question.OneOf("basis", q.Basis, bases...),
		s.CheckRepo(q.Repo), s.CheckItem(q.Item), s.CheckItem(q.Second), checkKey(q.Expected), checkKey(q.Got))
	if err != nil {
		return Overview{}, err
	}
	results, _ := question.Partition(Results(s), func(r Result) bool {
		named := slices.Concat(r.Expected, r.Rejected, []*model.Item{r.Got})
		return question.Allows(q.Repo, r.Repo) && (q.Item == "" || slices.Contains(named, s.Item(q.Item)))
	})
	answer := Overview{
		Tallies: tallyByBasis(results), Matrix: matrixOf(results), CloseCalls: closeCallsOf(results),
		Untested: q.untested(s), Tests: []Outcome{},
	}
	answer.Unread = slices.DeleteFunc(append([]model.Unread{}, s.UnreadTests...), func(u model.Unread) bool {
		return !question.Allows(q.Repo, u.Repo)
	})
	listed, _ := question.Partition(results, q.lists)
	slices.SortStableFunc(listed, func(a, b Result) int {
		return cmp.Or(cmp.Compare(resultWord(a), resultWord(b)), slices.Index(bases, a.Basis)-slices.Index(bases, b.Basis))
	})
	listed, answer.Paging = question.Cut(listed, q.Page)
	for _, r := range listed {
		answer.Tests = append(answer.Tests, outcomeOf(r))
	}
	return answer, nil
}

func (q OverviewQuery) lists(r Result) bool {
	return question.Allows(q.Result, resultWord(r)) && question.Allows(q.Basis, r.Basis) && question.Allows(q.Expected, rowOf(r).Key) &&
		question.Allows(q.Got, partyOf(r.Got).Key) && question.Allows(q.Second, partyOf(r.Second).Key)
}

func (q OverviewQuery) untested(s *index.Snapshot) []model.Ref {
	tested, untested := map[*model.Item]bool{}, []model.Ref{}
	for _, r := range Results(s) {
		for _, item := range r.Expected {
			tested[item] = true
		}
	}
	for _, item := range s.Items {
		if item.Choosable() && item.Aside == "" && !tested[item] && question.Allows(q.Repo, item.Repo) && question.Allows(q.Item, item.ID) {
			untested = append(untested, item.Ref())
		}
	}
	return untested
}

// TalliesOf counts the results of the tests that expect or reject an item.
func TalliesOf(s *index.Snapshot, item *model.Item) []Tally {
	type key struct{}
	results := Results(s)
	positions := index.Derived(s, key{}, func() map[*model.Item][]int {
		byItem := map[*model.Item][]int{}
		for at, r := range results {
			for _, named := range slices.Concat(r.Expected, r.Rejected) {
				byItem[named] = slices.Compact(append(byItem[named], at))
			}
		}
		return byItem
	})
	var own []Result
	for _, at := range positions[item] {
		own = append(own, results[at])
	}
	return tallyByBasis(own)
}

func tallyByBasis(results []Result) []Tally {
	tallies := []Tally{}
	for _, basis := range bases {
		tally := Tally{Basis: basis}
		for _, r := range results {
			if r.Basis == basis && r.Passed {
				tally.Passed++
			} else if r.Basis == basis {
				tally.Failed++
			}
		}
		if tally.Passed+tally.Failed > 0 {
			tallies = append(tallies, tally)
		}
	}
	return tallies
}

// closeCallsOf looks at current routes alone, because an estimate nearly always has a runner-up.
func closeCallsOf(results []Result) []CloseCall {
	calls, places := []CloseCall{}, map[[2]*model.Item]int{}
	for _, r := range results {
		if !r.Passed || r.Basis != Routed || r.Got == nil || r.Second == nil {
			continue
		}
		pair := [2]*model.Item{r.Got, r.Second}
		if _, seen := places[pair]; !seen {
			places[pair], calls = len(calls), append(calls, CloseCall{Got: r.Got.Ref(), Second: r.Second.Ref()})
		}
		calls[places[pair]].Count++
	}
	slices.SortStableFunc(calls, func(a, b CloseCall) int { return b.Count - a.Count })
	return calls
}

func resultWord(r Result) string { return display.Either(r.Passed, ShowPassed, ShowFailed) }

func outcomeOf(r Result) Outcome {
	refs := func(items []*model.Item) []model.Ref {
		all := make([]model.Ref, len(items))
		for i, item := range items {
			all[i] = item.Ref()
		}
		return all
	}
	return Outcome{
		Request: r.Request, Repo: r.Repo, Path: r.Path, Line: r.Line, Expect: refs(r.Expected), Reject: refs(r.Rejected),
		Nobody: r.Nobody, Got: partyOf(r.Got).Item, Second: partyOf(r.Second).Item, Result: resultWord(r), Basis: r.Basis,
		Context: r.Context,
	}
}
