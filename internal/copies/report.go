package copies

import (
	"cmp"
	"context"
	"os"
	"slices"
	"time"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/git"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
)

// Report says of each copy how it stands to its upstream.
type Report struct {
	Schema int `json:"schema"`
	question.Paging
	Families []Row `json:"families"`
	// States counts the families that have a copy in each state, and those that are "drifted" and "identical".
	States []question.Count `json:"states"`
	Repos  []question.Count `json:"repos"`
}

// Row is an upstream with its copies.
type Row struct {
	Name string     `json:"name"`
	Kind model.Kind `json:"kind"`
	// Upstream is null if it is unknown. NamedBy says how it was found: "flag", "lock" or "history".
	Upstream  *Location  `json:"upstream"`
	NamedBy   string     `json:"namedBy,omitempty"`
	Identical bool       `json:"identical"`
	Copies    []Standing `json:"copies"`
}

// Location is an item with its owners and the day of its last commit.
type Location struct {
	ID      string   `json:"id"`
	Repo    string   `json:"repo"`
	Path    string   `json:"path"`
	Owners  []string `json:"owners"`
	Changed string   `json:"changed,omitempty"`
}

// Standing is the short form of an Origin.
type Standing struct {
	Location
	State  State  `json:"state"`
	Reason string `json:"reason,omitempty"`
	// Base is the upstream's commit that the copy came from, and Behind counts the later commits to the item.
	Base     string `json:"base"`
	BaseDate string `json:"baseDate,omitempty"`
	Behind   int    `json:"behind"`
	// Estimated is true if Base is only the nearest version.
	Estimated bool `json:"estimated,omitempty"`
}

var reportStates = []string{string(Behind), string(Edited), string(Current), string(Unknown), "drifted", "identical"}

// Answer returns one page of the report.
func (q ReportQuery) Answer(_ context.Context, s *index.Snapshot) (Report, error) {
	report, err := q.Whole(s)
	report.Families, report.Paging = question.Cut(report.Families, q.Page)
	return report, err
}

// Whole returns the report with every family. Those whose copies lack the most commits come first.
func (q ReportQuery) Whole(s *index.Snapshot) (Report, error) {
	if err := cmp.Or(question.OneOf("state", q.State, reportStates...), s.CheckRepo(q.Repo), s.CheckRepo(q.Upstream)); err != nil {
		return Report{}, err
	}
	report, states, repos := Report{Schema: 1, Families: []Row{}}, question.Tally{}, question.Tally{}
	for _, lineage := range Lineages(s, q.Upstream) {
		row := newRow(s, lineage)
		has := []string{"drifted"}
		if row.Identical {
			has[0] = "identical"
		}
		for _, c := range row.Copies {
			has = question.AppendNew(has, string(c.State))
		}
		inRepo, inState := q.Repo == "" || slices.Contains(row.Repos(), q.Repo), q.State == "" || slices.Contains(has, q.State)
		for _, state := range has {
			states.AddIf(inRepo, state)
		}
		for _, repo := range row.Repos() {
			repos.AddIf(inState, repo)
		}
		if inRepo && inState {
			report.Families = append(report.Families, row)
		}
	}
	slices.SortStableFunc(report.Families, func(a, b Row) int { return cmp.Or(b.urgency()-a.urgency(), cmp.Compare(a.Name, b.Name)) })
	report.States, report.Repos = question.InOrder(states, reportStates...), repos.LargestFirst()
	report.Total, report.Limit = len(report.Families), len(report.Families)
	return report, nil
}

// Repos names the repositories that hold the upstream or a copy.
func (r Row) Repos() (names []string) {
	if r.Upstream != nil {
		names = append(names, r.Upstream.Repo)
	}
	for _, c := range r.Copies {
		names = question.AppendNew(names, c.Repo)
	}
	return names
}

func (r Row) urgency() (sum int) {
	if r.Identical {
		return -1
	}
	for _, c := range r.Copies {
		sum += c.Behind
	}
	return sum
}

func newRow(s *index.Snapshot, lineage Lineage) Row {
	locate := func(item *model.Item) Location {
		return Location{item.ID, item.Repo, item.Path, item.Owners, s.Changed(item)}
	}
	first := cmp.Or(lineage.Upstream, lineage.Copies[0].Copy)
	row := Row{Name: bareName(first), Kind: first.Kind, NamedBy: lineage.NamedBy, Identical: true}
	if lineage.Upstream != nil {
		row.Upstream = new(locate(lineage.Upstream))
	} else if len(lineage.Copies) == 1 {
		row.Identical = s.FamilyOf(first.ID).Identical
	}
	for _, o := range lineage.Copies {
		c := Standing{Location: locate(o.Copy), State: o.State, Reason: o.Reason, Base: o.Base.Hash, Behind: len(o.Lacks), Estimated: o.Estimated}
		if c.Base != "" {
			c.BaseDate = o.Base.Time.Format(time.DateOnly)
		}
		row.Copies, row.Identical = append(row.Copies, c), row.Identical && first.SameContent(o.Copy)
	}
	return row
}

// Summary says in a few words how the copy stands, such as "edited, 2 commits behind".
func (c Standing) Summary() string {
	switch lag := display.Counted(c.Behind, "commit") + " behind"; {
	case c.Behind == 0:
		return string(c.State)
	case c.State == Edited:
		return "edited, " + lag
	default:
		return lag
	}
}

// UpstreamEvidence says in a few words why the upstream is taken for that.
func (r Row) UpstreamEvidence() string {
	return map[string]string{"flag": "as you named it", "lock": "as a " + lockName + " names it", "history": "judging by history"}[r.NamedBy]
}

// RepoNamed returns the name of the repository that a user means by a name, a folder or a URL. Anything else is returned unchanged.
func RepoNamed(s *index.Snapshot, written string) string {
	if written == "" || s.Repo(written) != nil {
		return written
	}
	folder, _ := os.Stat(written)
	for _, repo := range s.Repos {
		own, _ := os.Stat(repo.Dir)
		if place := git.PlaceOf(written); os.SameFile(folder, own) || place != "" && place == s.Repo(repo.Name).Checkout.Place {
			return repo.Name
		}
	}
	return written
}
