package index

import (
	"slices"

	"github.com/skillatlas/skillatlas/index/model"
)

// The lengths of the overview's lists.
const (
	overviewRows = 5
	partsShown   = 24
)

// Overview sums up the snapshot.
func (s *Snapshot) Overview() model.Overview {
	overview := model.Overview{Items: len(s.Items)}
	kinds := tally{}
	for _, item := range s.Items {
		kinds[string(item.Kind)]++
		if !item.Status.Usable() || item.Status == model.Degraded {
			overview.Unloaded++
		}
	}
	overview.Kinds = inOrder(kinds, model.Kinds()...)

	parts := s.overviewParts()
	overview.Parts, overview.PartCount = parts[:min(len(parts), partsShown)], len(parts)

	conflicts := s.ListOverlaps(OverlapFilter{Level: model.Conflict, Window: model.Window{Limit: overviewRows}})
	overview.WorstOverlaps, overview.Conflicts = conflicts.Clusters, conflicts.Levels[0].Count

	// One finding of each rule says more than five of the same.
	findings := s.ListFindings(FindingFilter{})
	overview.Findings, overview.WorstFindings = findings.Severities, []model.Finding{}
	for _, rule := range findings.Rules {
		if rule.Severity != model.Note && len(overview.WorstFindings) < overviewRows {
			overview.WorstFindings = append(overview.WorstFindings, rule.First[0])
		}
	}

	// Copies of one flow would look like the same row twice.
	flows, _ := s.ListFlows(FlowFilter{})
	overview.MainFlows, overview.FlowCount = []model.FlowSummary{}, flows.Total
	for _, flow := range flows.Flows {
		shown := slices.ContainsFunc(overview.MainFlows, func(other model.FlowSummary) bool {
			return other.Kind == flow.Kind && (other.Name == flow.Name || other.Summary == flow.Summary)
		})
		if !shown && len(overview.MainFlows) < overviewRows {
			overview.MainFlows = append(overview.MainFlows, flow)
		}
	}
	return overview
}

// overviewParts unfolds the repositories if there is only one, or if all fit.
func (s *Snapshot) overviewParts() []model.Part {
	largestFirst := func(repo string) []model.Part {
		return slices.SortedStableFunc(slices.Values(s.Parts(repo)), func(a, b model.Part) int { return b.Items - a.Items })
	}
	if len(s.Repos) == 1 {
		return append([]model.Part{}, largestFirst(s.Repos[0].Name)...)
	}
	repos := append([]model.Part{}, largestFirst("")...)
	if len(s.Repos)+len(s.Contexts) > partsShown {
		return repos
	}
	unfolded := []model.Part{}
	for _, repo := range repos {
		unfolded = append(unfolded, repo)
		if parts := largestFirst(repo.Repo); len(parts) > 1 {
			unfolded = append(unfolded, parts...)
		}
	}
	return unfolded
}

// Parts lists the projects, plugins and collections of a repository, each with
// its own items counted. With no repository named, it lists the repositories.
func (s *Snapshot) Parts(repo string) []model.Part {
	parts := []model.Part{}
	count := func(part *model.Part, item *model.Item) {
		part.Items++
		part.Kinds[item.Kind]++
	}
	for _, r := range s.Repos {
		catalog := s.repos[r.Name].catalog
		if repo == "" {
			part := model.Part{Repo: r.Name, Name: r.Name, Kinds: map[model.Kind]int{}}
			for _, item := range catalog.Items {
				count(&part, item)
			}
			parts = append(parts, part)
		}
		for _, context := range catalog.Contexts {
			if repo != r.Name {
				break
			}
			part := model.Part{Repo: r.Name, Context: context.ID, Type: context.Type, Name: context.Name, Kinds: map[model.Kind]int{}}
			namesake := func(other *model.Context) bool {
				return other != context && other.Type == context.Type && other.Name == context.Name
			}
			if context.Dir != "." && slices.ContainsFunc(catalog.Contexts, namesake) {
				part.Name += " (" + context.Dir + "/)"
			}
			for _, member := range context.Members {
				if slices.ContainsFunc(member.Item.Placements, func(p model.Placement) bool { return p.Context == context.ID }) {
					count(&part, member.Item)
				}
			}
			parts = append(parts, part)
		}
	}
	return parts
}
