package questions

import "github.com/skillatlas/skillatlas/internal/plan"

// WholePlan is every action that passes the filters, as a download holds them.
func (r *Request) WholePlan() plan.Plan {
	filter := plan.Filter{Owner: r.Text("owner"), Repo: r.Text("repo"), Type: OneOf(r, "type", plan.Types()...)}
	return filter.Apply(plan.Of(r.Snapshot))
}

func (r *Request) Plan() (plan.Listing, error) { return r.WholePlan().Cut(r.Window()), nil }
