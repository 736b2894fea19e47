// Package overview sums up a snapshot from the answers to other questions.
package overview

import (
	"slices"

	"github.com/skillatlas/skillatlas/index/internal/ask"
	"github.com/skillatlas/skillatlas/index/internal/ask/browse"
	"github.com/skillatlas/skillatlas/index/internal/ask/findings"
	"github.com/skillatlas/skillatlas/index/internal/ask/flows"
	"github.com/skillatlas/skillatlas/index/internal/ask/rivals"
	"github.com/skillatlas/skillatlas/index/internal/snapshot"
	"github.com/skillatlas/skillatlas/index/model"
)

// The lengths of the overview's lists.
const (
	overviewRows = 5
	partsShown   = 24
)

// Of sums up the snapshot.
func Of(s *snapshot.Snapshot) model.Overview {
	overview := model.Overview{Items: len(s.Items)}
	kinds := ask.Tally{}
	for _, item := range s.Items {
		kinds[string(item.Kind)]++
		if !item.Status.Usable() || item.Status == model.Degraded {
			overview.Unloaded++
		}
	}
	overview.Kinds = ask.InOrder(kinds, model.Kinds()...)

	parts := overviewParts(s)
	overview.Parts, overview.PartCount = parts[:min(len(parts), partsShown)], len(parts)

	conflicts := rivals.List(s, rivals.Filter{Level: model.Conflict, Window: model.Window{Limit: overviewRows}})
	overview.WorstOverlaps, overview.Conflicts = conflicts.Clusters, conflicts.Levels[0].Count
	overview.PossibleConflicts = conflicts.Possible

	// One finding of each rule says more than five of the same.
	findings := findings.List(s, findings.Filter{})
	overview.Findings, overview.WorstFindings = findings.Severities, []model.Finding{}
	for _, rule := range findings.Rules {
		if rule.Severity != model.Note && len(overview.WorstFindings) < overviewRows {
			overview.WorstFindings = append(overview.WorstFindings, rule.First[0])
		}
	}

	overview.MainFlows, overview.FlowCount = flows.Main(s, overviewRows), len(s.EntryPoints())
	return overview
}

// overviewParts unfolds the repositories if there is only one, or if all fit.
func overviewParts(s *snapshot.Snapshot) []model.Part {
	largestFirst := func(repo string) []model.Part {
		return slices.SortedStableFunc(slices.Values(browse.Parts(s, repo)), func(a, b model.Part) int { return b.Items - a.Items })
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
