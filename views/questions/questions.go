package questions

import (
	"cmp"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/coverage"
	"github.com/skillatlas/skillatlas/internal/guide"
	"github.com/skillatlas/skillatlas/internal/impact"
	"github.com/skillatlas/skillatlas/internal/install"
	"github.com/skillatlas/skillatlas/vocab"
)

// Each method here reads a question from the request and puts it to the
// snapshot. Each is named after what it gives.

// clustersPerPage is lower than other lists' length, since each holds two texts.
const clustersPerPage = 15

func (r *Request) Overview() (model.Overview, error) { return r.Snapshot.Overview(), nil }

func (r *Request) SearchQuery() model.Query {
	query := model.Query{Text: r.Text("q"), Filters: map[string][]string{}, Window: r.Window(), Facets: r.Flag("facets")}
	query.Sort, query.Dates = r.Text("sort"), r.Flag("dates")
	for _, key := range index.FilterKeys() {
		query.Filters[key] = r.Query[key]
	}
	return query
}

func (r *Request) Search() (model.Results, error) {
	return r.Outside.Search(r.Context, r.Snapshot, r.SearchQuery())
}

func (r *Request) Detail() (model.Detail, error) { return r.Snapshot.Detail(r.ID) }

func (r *Request) Comparison() (model.Comparison, error) { return r.Snapshot.Compare(r.Query["id"]) }

func (r *Request) Flows() (model.FlowList, error) {
	return r.Snapshot.ListFlows(index.FlowFilter{Text: r.Text("q"), Repo: r.Text("repo"), Plugin: r.Text("plugin"), Window: r.Window()})
}

func (r *Request) Flow() (model.Flow, error) {
	return r.Snapshot.Flow(r.ID, model.FlowOptions{
		Depth: r.Number("depth"), Breadth: r.Number("breadth"),
		Mentions: r.Flag("mentions"), Direction: model.Direction(r.Text("direction")),
	}, r.Query["hide"]...)
}

func (r *Request) Impact() (impact.Report, error) {
	return r.Outside.Impact(r.Snapshot, r.ID, OneOf(r, "use", impact.Uses()...), r.Window())
}

func (r *Request) RepoMap() (model.Flow, error) {
	// The home folder comes first, so the last source is the better default beside it.
	first := r.Snapshot.Repos[0]
	if first.Personal {
		first = r.Snapshot.Repos[len(r.Snapshot.Repos)-1]
	}
	return r.Snapshot.Map(cmp.Or(r.Text("repo"), first.Name), r.Query["open"])
}

func (r *Request) Overlaps() (model.ClusterList, error) {
	const all model.Level = "all"
	filter := index.OverlapFilter{
		Level: cmp.Or(OneOf(r, "level", model.Conflict, model.Near, all), model.Conflict),
		Scope: OneOf(r, "scope", model.SameContext, model.SameRepo, model.Across),
		Repo:  r.Text("repo"), Item: r.Text("item"), Dismissed: r.Flag("dismissed"), Window: r.Window(),
		Relation: OneOf(r, "relation", model.Wrapper), Cleared: r.Flag("cleared"),
	}
	if filter.Level == all || (filter.Dismissed || filter.Cleared || filter.Relation != "") && !r.Query.Has("level") {
		filter.Level = ""
	}
	filter.Limit = cmp.Or(filter.Limit, clustersPerPage)
	return r.Snapshot.ListOverlaps(filter), nil
}

func (r *Request) Pair() (model.Trial, error) {
	// The form marks itself, so that an emptied box is an empty description.
	edit := func(key string) *string {
		if r.Query.Has(key) || r.Flag("edited") {
			return new(r.Text(key))
		}
		return nil
	}
	wording := func(key string) model.Wording {
		if !r.Query.Has(key + "_when") {
			return model.Wording{Description: edit(key)}
		}
		return model.Wording{Description: edit(key), WhenToUse: edit(key + "_when")}
	}
	return r.Snapshot.TryWordings(r.Text("a"), r.Text("b"), wording("first"), wording("second"))
}

func (r *Request) Responders() (model.Responders, error) {
	return r.Outside.Respond(r.Snapshot, r.Text("q"), r.Text("context"))
}

func (r *Request) Families() (model.FamilyList, error) {
	return r.Snapshot.ListFamilies(index.FamilyFilter{
		Repo: r.Text("repo"), State: OneOf(r, "state", "drifted", "identical"), Window: r.Window(),
	}), nil
}

func (r *Request) Family() (model.FamilyDetail, error) {
	return r.Snapshot.Family(r.ID, r.Text("from"), r.Text("to"), r.Window())
}

func (r *Request) RepeatedFiles() (model.RepeatedFiles, error) {
	return r.Snapshot.RepeatedFiles(r.Window()), nil
}

func (r *Request) Findings() (model.FindingList, error) {
	return r.Snapshot.ListFindings(index.FindingFilter{
		Repo: r.Text("repo"), Rule: r.Text("rule"), Item: r.Text("item"), Severity: OneOf(r, "severity", model.Severities()...),
		Silenced: r.Flag("silenced"), Cause: r.Text("cause"), Window: r.Window(),
	}), nil
}

func (r *Request) Rules() ([]model.RuleDoc, error) { return index.Rules(), nil }

func (r *Request) Anatomy() (model.Anatomy, error) { return r.Snapshot.Anatomy(r.ID) }

func (r *Request) Install() (install.Guide, error) { return r.Outside.Install(r.Snapshot, r.ID) }

func (r *Request) AgentStart() (model.AgentStart, error) { return r.Snapshot.AgentStart(r.ID) }

func (r *Request) Loading() (model.Loading, error) {
	return r.Snapshot.Loading(index.LoadingFilter{
		Context: r.Text("context"), Kind: OneOf(r, "kind", model.Kinds()...),
		Status: OneOf(r, "status", model.Statuses()...), Window: r.Window(),
	})
}

func (r *Request) Cost() (model.Cost, error) {
	return r.Snapshot.Cost(r.Text("context"), r.Number("window"), r.Window())
}

func (r *Request) Timeline() (model.Timeline, error) { return r.Snapshot.Timeline(r.Text("context")) }

func (r *Request) Coverage() (coverage.Table, error) {
	return coverage.Of(r.Snapshot, r.Text("repo"), OneOf(r, "state", coverage.Gap, coverage.Drifted), r.Window())
}

func (r *Request) History() (model.History, error) {
	return r.Outside.History(r.Context, r.Snapshot, r.ID)
}

func (r *Request) Repos() (model.RepoList, error) { return r.Snapshot.ListRepos(r.Window()), nil }

func (r *Request) Parts() ([]model.Part, error) { return r.Snapshot.Parts(r.Text("repo")), nil }

func (r *Request) Fields() (map[model.Kind][]vocab.Field, error) {
	fields := map[model.Kind][]vocab.Field{}
	for _, kind := range model.Kinds() {
		if known := vocab.Fields(kind); known != nil {
			fields[kind] = known
		}
	}
	return fields, nil
}

func (r *Request) Route() ([]model.Dependant, error) {
	return r.Snapshot.Route(r.Text("a"), r.Text("b"))
}

func (r *Request) Guide() (guide.Guide, error) {
	walked, err := guide.Walk(r.Text("answers"), r.Text("name"), r.Text("description"))
	if err != nil {
		return walked, invalid(err.Error())
	}
	if walked.Outcome != nil {
		walked.Outcome.FindTaken(r.Snapshot.Items)
	}
	return walked, nil
}
