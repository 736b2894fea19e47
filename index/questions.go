package index

// Each question here is answered by the package of its subject. The list is
// closed: a new question goes in a package under internal, above this one.

import (
	"context"

	"github.com/skillatlas/skillatlas/index/internal/ask"
	"github.com/skillatlas/skillatlas/index/internal/ask/browse"
	"github.com/skillatlas/skillatlas/index/internal/ask/compare"
	"github.com/skillatlas/skillatlas/index/internal/ask/copies"
	"github.com/skillatlas/skillatlas/index/internal/ask/detail"
	"github.com/skillatlas/skillatlas/index/internal/ask/findings"
	"github.com/skillatlas/skillatlas/index/internal/ask/flows"
	"github.com/skillatlas/skillatlas/index/internal/ask/loads"
	"github.com/skillatlas/skillatlas/index/internal/ask/overview"
	"github.com/skillatlas/skillatlas/index/internal/ask/rivals"
	"github.com/skillatlas/skillatlas/index/internal/lint"
	"github.com/skillatlas/skillatlas/index/model"
)

// FilterKeys lists the keys that a Query's Filters may have.
func FilterKeys() []string { return browse.FilterKeys() }

// Rules documents every rule that can raise a finding.
func Rules() []model.RuleDoc { return lint.Rules() }

// Search answers a query from names and descriptions alone, with no index.
// Live.Search reads bodies too.
func (s *Snapshot) Search(query model.Query) (model.Results, error) {
	results, err := browse.Search(context.Background(), s.core(), ask.Finder{}, query)
	results.Meaning = model.MeaningOff
	return results, err
}

// Find returns the one item that an id, a name or a path stands for. Where a
// name has several, the one that loads most surely wins; a tie is an error
// that lists them. repo may be empty.
func (s *Snapshot) Find(key, repo string) (*model.Item, error) {
	return browse.Find(s.core(), key, repo)
}

// Parts lists the projects, plugins and collections of a repository, each with
// its own items counted. With no repository named, it lists the repositories.
func (s *Snapshot) Parts(repo string) []model.Part { return browse.Parts(s.core(), repo) }

// ListRepos returns the repositories, those in trouble first.
func (s *Snapshot) ListRepos(window model.Window) model.RepoList {
	return browse.Repos(s.core(), window)
}

// Overview sums up the snapshot.
func (s *Snapshot) Overview() model.Overview { return overview.Of(s.core()) }

// Detail gathers all that concerns one item.
func (s *Snapshot) Detail(id string) (model.Detail, error) { return detail.Of(s.core(), id) }

// Anatomy shows how a skill is built.
func (s *Snapshot) Anatomy(id string) (model.Anatomy, error) { return detail.Anatomy(s.core(), id) }

// ReadFile returns the masked text of an item's own file (the default), one of
// its supporting files or its script. No other path of the repository can be read through it.
func (s *Snapshot) ReadFile(id, name string) (string, error) {
	return detail.ReadFile(s.core(), id, name)
}

// History asks git for an item's last commits. A shallow clone has none.
func (s *Snapshot) History(ctx context.Context, id string) (model.History, error) {
	return detail.History(ctx, s.core(), id)
}

// HostedURL is the page of a line on GitHub or GitLab, or "".
func (s *Snapshot) HostedURL(repo, file string, line int) string {
	return detail.HostedURL(s.core(), repo, file, line)
}

// Compare returns the table of commands, agents and skills with live counts,
// and the effective values of up to four items on the same rows.
func (s *Snapshot) Compare(ids []string) (model.Comparison, error) {
	return compare.Items(s.core(), ids)
}

// Loading tells what loads in a context, and why the rest does not.
func (s *Snapshot) Loading(filter LoadingFilter) (model.Loading, error) {
	return loads.Loading(s.core(), loads.Filter(filter))
}

// Timeline lists the hooks of a context by event. contextID may be empty.
func (s *Snapshot) Timeline(contextID string) (model.Timeline, error) {
	return loads.Timeline(s.core(), contextID)
}

// Cost estimates what a context loads always and on demand. contextID may be
// empty, and contextWindow 0 for the default; entries picks a part of the listing.
func (s *Snapshot) Cost(contextID string, contextWindow int, entries model.Window) (model.Cost, error) {
	return loads.Cost(s.core(), contextID, contextWindow, entries)
}

// AgentStart estimates what an agent's own context holds before its task.
func (s *Snapshot) AgentStart(id string) (model.AgentStart, error) {
	return loads.AgentStart(s.core(), id)
}

// ListOverlaps returns clusters of rivals, the worst first. Each count ignores
// the filter of its own kind.
func (s *Snapshot) ListOverlaps(filter OverlapFilter) model.ClusterList {
	return rivals.List(s.core(), rivals.Filter(filter))
}

// TryPair explains the overlap of two items. first and second, unless nil,
// stand in for their descriptions and when_to_use together.
func (s *Snapshot) TryPair(idA, idB string, first, second *string) (model.Trial, error) {
	return s.TryWordings(idA, idB, model.Wording{Description: first}, model.Wording{Description: second})
}

// TryWordings is TryPair with the description and when_to_use apart.
func (s *Snapshot) TryWordings(idA, idB string, first, second model.Wording) (model.Trial, error) {
	return rivals.TryPair(s.core(), idA, idB, first, second)
}

// Respond estimates which items of a context Claude would consider for a
// request, from their listing text alone. contextID may be empty.
func (s *Snapshot) Respond(request, contextID string) (model.Responders, error) {
	return rivals.Respond(s.core(), ask.Finder{}, request, contextID)
}

// ListFamilies returns the sets of copies: the drifted first, then the largest.
func (s *Snapshot) ListFamilies(filter FamilyFilter) model.FamilyList {
	return copies.List(s.core(), copies.Filter(filter))
}

// Family lists a family's members and compares two of them. By default those
// are the first, and the first that differs from it.
func (s *Snapshot) Family(id, from, to string, window model.Window) (model.FamilyDetail, error) {
	return copies.Family(s.core(), id, from, to, window)
}

// RepeatedFiles lists the supporting files that lie in several skills, the
// most wasteful first. Copies of one skill count as one.
func (s *Snapshot) RepeatedFiles(window model.Window) model.RepeatedFiles {
	return copies.RepeatedFiles(s.core(), window)
}

// ListFlows returns the entry points, the richest first.
func (s *Snapshot) ListFlows(filter FlowFilter) (model.FlowList, error) {
	return flows.List(s.core(), flows.Filter(filter))
}

// Flow returns the surroundings of an item, without the branches that start at
// the hidden items.
func (s *Snapshot) Flow(id string, options model.FlowOptions, hidden ...string) (model.Flow, error) {
	return flows.Around(s.core(), id, options, hidden...)
}

// Map returns a repository folded into its plugins, packages and collections.
// open holds the node ids of the groups to unfold.
func (s *Snapshot) Map(repo string, open []string) (model.Flow, error) {
	return flows.Map(s.core(), repo, open)
}

// Impact lists an item's direct and indirect callers, the nearest first.
func (s *Snapshot) Impact(id string, window model.Window) (model.Impact, error) {
	return flows.Impact(s.core(), id, window)
}

// Route returns the shortest chain of calls between two items, whichever of
// them starts it. It is empty where neither leads to the other.
func (s *Snapshot) Route(a, b string) ([]model.Dependant, error) {
	return flows.Route(s.core(), a, b)
}

// ListFindings returns findings, the worst first and then by rule. Each count
// ignores the filter of its own kind.
func (s *Snapshot) ListFindings(filter FindingFilter) model.FindingList {
	return findings.List(s.core(), findings.Filter(filter))
}
