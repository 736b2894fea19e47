package web

import (
	"cmp"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/vocab"
)

// Each method here reads a question from the request and puts it to the
// snapshot. A page and its API route share one, so they cannot disagree.

// clustersPerPage is lower than other lists' length, since each holds two texts.
const clustersPerPage = 15

func (r *request) overview() (model.Overview, error) { return r.snapshot.Overview(), nil }

func (r *request) searchQuery() model.Query {
	query := model.Query{Text: r.text("q"), Filters: map[string][]string{}, Window: r.window(), Facets: r.flag("facets")}
	for _, key := range index.FilterKeys() {
		query.Filters[key] = r.query[key]
	}
	return query
}

func (r *request) search() (model.Results, error) {
	return r.live.Search(r.c.UserContext(), r.snapshot, r.searchQuery())
}

func (r *request) detail() (model.Detail, error) { return r.snapshot.Detail(r.id()) }

func (r *request) comparison() (model.Comparison, error) { return r.snapshot.Compare(r.query["id"]) }

func (r *request) flows() (model.FlowList, error) {
	return r.snapshot.ListFlows(index.FlowFilter{Text: r.text("q"), Repo: r.text("repo"), Plugin: r.text("plugin"), Window: r.window()})
}

func (r *request) flow() (model.Flow, error) {
	return r.snapshot.Flow(r.id(), model.FlowOptions{
		Depth: r.number("depth"), Breadth: r.number("breadth"), Mentions: r.flag("mentions"), Direction: model.Direction(r.text("direction")),
	}, r.query["hide"]...)
}

func (r *request) impact() (model.Impact, error) { return r.snapshot.Impact(r.id(), r.window()) }

func (r *request) repoMap() (model.Flow, error) {
	// The home folder comes first, so the last source is the better default beside it.
	first := r.snapshot.Repos[0]
	if first.Personal {
		first = r.snapshot.Repos[len(r.snapshot.Repos)-1]
	}
	return r.snapshot.Map(cmp.Or(r.text("repo"), first.Name), r.query["open"])
}

func (r *request) overlaps() (model.ClusterList, error) {
	const all model.Level = "all"
	filter := index.OverlapFilter{
		Level: cmp.Or(oneOf(r, "level", model.Conflict, model.Near, all), model.Conflict),
		Scope: oneOf(r, "scope", model.SameContext, model.SameRepo, model.Across),
		Repo:  r.text("repo"), Item: r.text("item"), Dismissed: r.flag("dismissed"), Window: r.window(),
	}
	if filter.Level == all || filter.Dismissed && !r.query.Has("level") {
		filter.Level = ""
	}
	filter.Limit = cmp.Or(filter.Limit, clustersPerPage)
	return r.snapshot.ListOverlaps(filter), nil
}

func (r *request) pair() (model.Trial, error) {
	// The form marks itself, so that an emptied box is an empty description.
	edit := func(key string) *string {
		if r.query.Has(key) || r.flag("edited") {
			return new(r.text(key))
		}
		return nil
	}
	return r.snapshot.TryPair(r.text("a"), r.text("b"), edit("first"), edit("second"))
}

func (r *request) responders() (model.Responders, error) {
	return r.snapshot.Respond(r.text("q"), r.text("context"))
}

func (r *request) families() (model.FamilyList, error) {
	return r.snapshot.ListFamilies(index.FamilyFilter{Repo: r.text("repo"), State: oneOf(r, "state", "drifted", "identical"), Window: r.window()}), nil
}

func (r *request) family() (model.FamilyDetail, error) {
	return r.snapshot.Family(r.id(), r.text("from"), r.text("to"), r.window())
}

func (r *request) repeatedFiles() (model.RepeatedFiles, error) {
	return r.snapshot.RepeatedFiles(r.window()), nil
}

func (r *request) findings() (model.FindingList, error) {
	return r.snapshot.ListFindings(index.FindingFilter{
		Repo: r.text("repo"), Rule: r.text("rule"), Item: r.text("item"), Severity: oneOf(r, "severity", model.Severities()...),
		Silenced: r.flag("silenced"), Window: r.window(),
	}), nil
}

func (r *request) rules() ([]model.RuleDoc, error) { return index.Rules(), nil }

func (r *request) anatomy() (model.Anatomy, error) { return r.snapshot.Anatomy(r.id()) }

func (r *request) agentStart() (model.AgentStart, error) { return r.snapshot.AgentStart(r.id()) }

func (r *request) loading() (model.Loading, error) {
	return r.snapshot.Loading(index.LoadingFilter{
		Context: r.text("context"), Kind: oneOf(r, "kind", model.Kinds()...), Status: oneOf(r, "status", model.Statuses()...), Window: r.window(),
	})
}

func (r *request) cost() (model.Cost, error) {
	return r.snapshot.Cost(r.text("context"), r.number("window"), r.window())
}

func (r *request) timeline() (model.Timeline, error) { return r.snapshot.Timeline(r.text("context")) }

func (r *request) history() (model.History, error) {
	return r.snapshot.History(r.c.UserContext(), r.id())
}

func (r *request) repos() (model.RepoList, error) { return r.snapshot.ListRepos(r.window()), nil }

func (r *request) parts() ([]model.Part, error) { return r.snapshot.Parts(r.text("repo")), nil }

func (r *request) fields() (map[model.Kind][]vocab.Field, error) {
	fields := map[model.Kind][]vocab.Field{}
	for _, kind := range model.Kinds() {
		if known := vocab.Fields(kind); known != nil {
			fields[kind] = known
		}
	}
	return fields, nil
}

func (r *request) route() ([]model.Dependant, error) {
	return r.snapshot.Route(r.text("a"), r.text("b"))
}
