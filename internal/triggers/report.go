package triggers

import (
	"fmt"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/verdicts"
)

// Report is the outcome of running all tests.
type Report struct {
	Schema int            `json:"schema"`
	Tests  []ReportedTest `json:"tests"`
	Unread []model.Unread `json:"unread"`
	Failed bool           `json:"failed"`
	// Notes say what the run covered, and what it cannot show.
	Notes []string `json:"notes"`
	// Summary gives the verdict and the counts in one line.
	Summary string `json:"summary"`
}

// ReportedTest is a Result with names in place of items.
type ReportedTest struct {
	Request string   `json:"request"`
	Repo    string   `json:"repo"`
	Path    string   `json:"path"`
	Line    int      `json:"line"`
	Expect  []string `json:"expect"`
	Reject  []string `json:"reject"`
	Nobody  bool     `json:"nobody,omitempty"`
	Context string   `json:"context"`
	Got     *string  `json:"got"`
	Second  string   `json:"second,omitempty"`
	// Result is "pass" or "fail".
	Result string `json:"result"`
	Basis  Basis  `json:"basis"`
	// FailsRun is true if this test makes the run fail.
	FailsRun bool `json:"-"`
}

// Wanted says who should answer, such as "notes", "nobody" or "not notes".
func (t ReportedTest) Wanted() string {
	switch {
	case t.Nobody:
		return "nobody"
	case len(t.Expect) > 0:
		return strings.Join(t.Expect, " or ")
	}
	return "not " + strings.Join(t.Reject, " or ")
}

// NewReport runs the tests. Only a routed failure fails the run. If strict is set, so does each test without a current route, and
// having no tests.
func NewReport(s *index.Snapshot, strict bool) Report {
	report := Report{Schema: 1, Tests: []ReportedTest{}, Unread: append([]model.Unread{}, s.UnreadTests...)}
	all, failed := map[Basis]int{}, map[Basis]int{}
	for _, r := range Results(s) {
		test := ReportedTest{
			Request: r.Request, Repo: r.Repo, Path: r.Path, Line: r.Line, Nobody: r.Nobody, Context: r.Context,
			Expect: r.Listing.namesOf(r.Expected), Reject: r.Listing.namesOf(r.Rejected), Second: r.Listing.NameOf(r.Second),
			Result: display.Either(r.Passed, "pass", "fail"), Basis: r.Basis,
			FailsRun: r.Basis == Routed && !r.Passed || r.Basis != Routed && strict,
		}
		if r.Got != nil {
			test.Got = new(r.Listing.NameOf(r.Got))
		}
		if all[r.Basis]++; !r.Passed {
			failed[r.Basis]++
		}
		report.Tests, report.Failed = append(report.Tests, test), report.Failed || test.FailsRun
	}
	broken := slices.ContainsFunc(s.Findings, func(f model.Finding) bool {
		return (f.Rule == fault.InvalidTest || f.Rule == fault.UnknownInTest) && f.Silenced == ""
	})
	report.Failed = report.Failed || strict && (broken || len(report.Tests) == 0)
	report.Notes, report.Summary = describeCoverage(s, all), report.summarise(all, failed, broken)
	return report
}

func (l *Listing) namesOf(items []*model.Item) []string {
	names := []string{}
	for _, item := range items {
		names = append(names, l.NameOf(item))
	}
	return slices.Compact(names)
}

func (r Report) summarise(all, failed map[Basis]int, broken bool) string {
	var parts []string
	add := func(count int, format string, args ...any) {
		if count > 0 {
			parts = append(parts, fmt.Sprintf(format, args...))
		}
	}
	add(all[Routed], "%d passed, %d failed", all[Routed]-failed[Routed], failed[Routed])
	add(all[Stale], "%d stale", all[Stale])
	add(all[Estimate], "%d not routed (%d would pass, by estimate)", all[Estimate], all[Estimate]-failed[Estimate])
	add(len(r.Unread), "%s left out", display.Counted(len(r.Unread), "place"))
	if len(r.Tests) == 0 {
		parts = slices.Insert(parts, 0, "no tests to run")
	}
	verdict := "Passed"
	if r.Failed {
		verdict = "Failed"
	} else if len(r.Tests) == 0 || all[Routed] < len(r.Tests) || broken {
		verdict = "Not proven"
	}
	return verdict + ": " + strings.Join(parts, ", ") + "."
}

func describeCoverage(s *index.Snapshot, all map[Basis]int) []string {
	if len(s.Tests) == 0 {
		return []string{"Write tests in .skillatlas.triggers.yaml. Those of skill-creator, claude plugin eval and waza are read too."}
	}
	files, tested, listings := map[[2]string]bool{}, map[string]bool{}, map[*Listing]bool{}
	for _, r := range Results(s) {
		files[[2]string{r.Repo, r.Path}], listings[r.Listing] = true, true
		for _, id := range r.ExpectIDs {
			tested[id] = true
		}
	}
	untested, overBudget, incomplete := 0, false, false
	for _, item := range s.Items {
		if item.Choosable() && item.Aside == "" && !tested[item.ID] {
			untested++
		}
	}
	for listing := range listings {
		overBudget, incomplete = overBudget || listing.OverBudget, incomplete || len(listing.Context.Absent) > 0
	}
	notes := []string{fmt.Sprintf("This covers %s in %s. They expect %s, and leave %s untested.", display.Counted(len(s.Tests), "test"),
		display.Counted(len(files), "file"), display.Counted(len(tested), "item"), display.Number(untested))}
	add := func(applies bool, note string) {
		if applies {
			notes = append(notes, note)
		}
	}
	add(all[Routed] > 0, "A route measures descriptions, not a whole conversation.")
	add(overBudget, "A listing is over its budget, so Claude may see less of it.")
	add(incomplete, "Some enabled plugins are not among the sources, so their rivals are missing.")
	add(all[Estimate] > 0, "An estimate is right only six or seven times in ten.")
	add(all[Estimate]+all[Stale] > 0, "To have your assistant route the requests, run: "+verdicts.RouteCommand)
	return notes
}
