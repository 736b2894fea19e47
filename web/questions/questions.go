package questions

import (
	"cmp"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/lint"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/vocab"
	"github.com/skillatlas/skillatlas/internal/compare"
	"github.com/skillatlas/skillatlas/internal/copies"
	"github.com/skillatlas/skillatlas/internal/detail"
	"github.com/skillatlas/skillatlas/internal/drafts"
	"github.com/skillatlas/skillatlas/internal/flow"
	"github.com/skillatlas/skillatlas/internal/health"
	"github.com/skillatlas/skillatlas/internal/impact"
	"github.com/skillatlas/skillatlas/internal/install"
	"github.com/skillatlas/skillatlas/internal/overview"
	"github.com/skillatlas/skillatlas/internal/rivals"
)

// Each method here reads a question from the request and puts it to the
// snapshot. Each is named after what it gives.

// clustersPerPage is lower than other lists' length, since each holds two texts.
const clustersPerPage = 15

func (r *Request) Overview() (overview.Overview, error) { return overview.Of(r.Snapshot), nil }

func (r *Request) SearchQuery() index.SearchQuery {
	query := index.SearchQuery{Text: r.Text("q"), Filters: map[string][]string{}, Page: r.Window(), Facets: r.Flag("facets")}
	query.Sort, query.Dates = r.Text("sort"), r.Flag("dates")
	for _, key := range index.FilterKeys() {
		query.Filters[key] = r.Query[key]
	}
	return query
}

func (r *Request) Search() (index.SearchResults, error) {
	return r.Snapshot.Search(r.Context, r.SearchQuery())
}

func (r *Request) Detail() (detail.Detail, error) { return detail.Of(r.Snapshot, r.ID) }

func (r *Request) Comparison() (compare.Comparison, error) {
	return compare.Items(r.Snapshot, r.Query["id"])
}

func (r *Request) Flows() (flow.EntryList, error) {
	return flow.List(r.Snapshot, flow.Query{Text: r.Text("q"), Repo: r.Text("repo"), Plugin: r.Text("plugin"), Page: r.Window()})
}

func (r *Request) Flow() (flow.Flow, error) {
	return flow.Around(r.Snapshot, r.ID, flow.Options{
		Depth: r.Number("depth"), Breadth: r.Number("breadth"),
		Mentions: r.Flag("mentions"), Direction: flow.Direction(r.Text("direction")),
	}, r.Query["hide"]...)
}

func (r *Request) Impact() (impact.Report, error) {
	return r.Outside.Impact(r.Snapshot, r.ID, OneOf(r, "use", impact.Uses()...), r.Window())
}

func (r *Request) RepoMap() (flow.Flow, error) {
	// The home folder comes first, so the last source is the better default beside it.
	first := r.Snapshot.Repos[0]
	if first.Personal {
		first = r.Snapshot.Repos[len(r.Snapshot.Repos)-1]
	}
	return flow.Map(r.Snapshot, cmp.Or(r.Text("repo"), first.Name), r.Query["open"])
}

func (r *Request) Overlaps() (rivals.ClusterList, error) {
	const all model.Level = "all"
	filter := rivals.Query{
		Level: cmp.Or(OneOf(r, "level", model.Conflict, model.Near, all), model.Conflict),
		Scope: OneOf(r, "scope", model.SameContext, model.SameRepo, model.Across),
		Repo:  r.Text("repo"), Item: r.Text("item"), Dismissed: r.Flag("dismissed"), Page: r.Window(),
		Relation: OneOf(r, "relation", model.Wrapper), Cleared: r.Flag("cleared"),
	}
	if filter.Level == all || (filter.Dismissed || filter.Cleared || filter.Relation != "") && !r.Query.Has("level") {
		filter.Level = ""
	}
	filter.Limit = cmp.Or(filter.Limit, clustersPerPage)
	return rivals.List(r.Snapshot, filter), nil
}

func (r *Request) Pair() (rivals.Trial, error) {
	// The form marks itself, so that an emptied box is an empty description.
	edit := func(key string) *string {
		if r.Query.Has(key) || r.Flag("edited") {
			return new(r.Text(key))
		}
		return nil
	}
	wording := func(key string) rivals.Wording {
		if !r.Query.Has(key + "_when") {
			return rivals.Wording{Description: edit(key)}
		}
		return rivals.Wording{Description: edit(key), WhenToUse: edit(key + "_when")}
	}
	return rivals.TryPair(r.Snapshot, r.Text("a"), r.Text("b"), wording("first"), wording("second"))
}

func (r *Request) Responders() (rivals.Responders, error) {
	return rivals.Respond(r.Snapshot, r.Text("q"), r.Text("context"))
}

func (r *Request) Families() (copies.FamilyList, error) {
	return copies.List(r.Snapshot, copies.Query{
		Repo: r.Text("repo"), State: OneOf(r, "state", "drifted", "identical"), Page: r.Window(),
	}), nil
}

func (r *Request) Family() (copies.FamilyDetail, error) {
	return copies.Family(r.Snapshot, r.ID, r.Text("from"), r.Text("to"), r.Window())
}

func (r *Request) RepeatedFiles() (copies.RepeatedFiles, error) {
	return copies.ListRepeatedFiles(r.Snapshot, r.Window()), nil
}

func (r *Request) Findings() (health.FindingList, error) {
	return health.Findings(r.Snapshot, health.FindingsQuery{
		Repo: r.Text("repo"), Rule: r.Text("rule"), Item: r.Text("item"), Severity: OneOf(r, "severity", model.Severities()...),
		Silenced: r.Flag("silenced"), Cause: r.Text("cause"), Page: r.Window(),
	}), nil
}

func (r *Request) Rules() ([]lint.RuleDoc, error) { return lint.Rules(), nil }

func (r *Request) Anatomy() (detail.Anatomy, error) { return detail.AnatomyOf(r.Snapshot, r.ID) }

func (r *Request) Install() (install.Guide, error) { return r.Outside.Install(r.Snapshot, r.ID) }

func (r *Request) AgentStart() (health.AgentStart, error) {
	return health.AgentStartOf(r.Snapshot, r.ID)
}

func (r *Request) Loading() (health.Loading, error) {
	return health.LoadingOf(r.Snapshot, health.LoadingQuery{
		Context: r.Text("context"), Kind: OneOf(r, "kind", model.Kinds()...),
		Status: OneOf(r, "status", model.Statuses()...), Page: r.Window(),
	})
}

func (r *Request) Cost() (health.Cost, error) {
	return health.CostOf(r.Snapshot, r.Text("context"), r.Number("window"), r.Window())
}

func (r *Request) Timeline() (health.Timeline, error) {
	return health.TimelineOf(r.Snapshot, r.Text("context"))
}

func (r *Request) Coverage() (health.Coverage, error) {
	return health.CoverageOf(r.Snapshot, r.Text("repo"), OneOf(r, "state", health.Gap, health.Drifted), r.Window())
}

func (r *Request) History() (detail.History, error) {
	return r.Outside.History(r.Context, r.Snapshot, r.ID)
}

func (r *Request) Repos() (index.RepoList, error) { return r.Snapshot.ListRepos(r.Window()), nil }

func (r *Request) Parts() ([]index.Part, error) { return r.Snapshot.Parts(r.Text("repo")), nil }

func (r *Request) Fields() (map[model.Kind][]vocab.Field, error) {
	fields := map[model.Kind][]vocab.Field{}
	for _, kind := range model.Kinds() {
		if known := vocab.Fields(kind); known != nil {
			fields[kind] = known
		}
	}
	return fields, nil
}

func (r *Request) Route() ([]flow.Dependant, error) {
	return flow.Route(r.Snapshot, r.Text("a"), r.Text("b"))
}

func (r *Request) Guide() (drafts.Guide, error) {
	walked, err := drafts.Walk(r.Text("answers"), r.Text("name"), r.Text("description"))
	if err != nil {
		return walked, invalid(err.Error())
	}
	if walked.Outcome != nil {
		walked.Outcome.FindTaken(r.Snapshot.Items)
	}
	return walked, nil
}
