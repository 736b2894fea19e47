// Package overview builds the summary on the front page: counts, the worst conflicts and findings, and the main flows.
package overview

import (
	"slices"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/internal/flow"
	"github.com/skillatlas/skillatlas/internal/health"
	"github.com/skillatlas/skillatlas/internal/rivals"
)

// Overview holds the counts and short lists that the dashboard's front page shows.
type Overview struct {
	Items int              `json:"items"`
	Kinds []question.Count `json:"kinds"`
	// Loading counts, by kind, the items that Claude Code loads from where they lie.
	Loading []question.Count `json:"loading"`
	// Samples holds searches that find something in this inventory.
	Samples []string `json:"samples"`
	// Parts lists the repositories, each followed by its projects, plugins and collections if there is room for all. With a single
	// repository, the repository itself is left out. The list may be truncated, and PartCount is the untruncated length.
	Parts     []index.Part     `json:"parts"`
	PartCount int              `json:"partCount"`
	Conflicts int              `json:"conflicts"`
	Findings  []question.Count `json:"findings"`
	// PossibleConflicts is the number of conflicts that no language model has judged yet.
	PossibleConflicts int `json:"possibleConflicts"`
	// Unloaded counts the items that are ignored, shadowed or degraded.
	Unloaded      int              `json:"unloaded"`
	WorstOverlaps []rivals.Cluster `json:"worstOverlaps"`
	WorstFindings []model.Finding  `json:"worstFindings"`
	MainFlows     []flow.Summary   `json:"mainFlows"`
	FlowCount     int              `json:"flowCount"`
	// Coverage says what the findings and conflicts rest on.
	Coverage index.Coverage `json:"coverage"`
}

// The lengths of the overview's lists.
const (
	overviewRows = 5
	partsShown   = 24
)

// Of builds the front page's summary of a snapshot.
func Of(s *index.Snapshot) Overview {
	type key struct{}
	overview := index.Derived(s, key{}, func() Overview { return summarize(s) })
	overview.Coverage = s.Coverage("")
	return overview
}

func summarize(s *index.Snapshot) Overview {
	overview := Overview{Items: len(s.Items), Samples: sampleSearches(s)}
	kinds, loading := question.Tally{}, question.Tally{}
	for _, item := range s.Items {
		kinds[string(item.Kind)]++
		if item.Status.Loads() {
			loading[string(item.Kind)]++
		}
		if !item.Status.Usable() || item.Status == model.Degraded {
			overview.Unloaded++
		}
	}
	overview.Kinds, overview.Loading = question.InOrder(kinds, model.Kinds()...), question.InOrder(loading, model.Kinds()...)

	parts := listReposAndSubprojects(s)
	overview.Parts, overview.PartCount = parts[:min(len(parts), partsShown)], len(parts)

	conflicts := rivals.List(s, rivals.Query{Level: model.Conflict, Page: question.Page{Limit: overviewRows}})
	overview.WorstOverlaps, overview.Conflicts = conflicts.Clusters, conflicts.Levels[0].Count
	overview.PossibleConflicts = conflicts.Possible

	// Only the first finding of each rule is shown, so that the short list covers different problems.
	findings := health.Findings(s, health.FindingsQuery{})
	overview.Findings, overview.WorstFindings = findings.Severities, []model.Finding{}
	for _, rule := range findings.Rules {
		if rule.Severity != model.Note && len(overview.WorstFindings) < overviewRows {
			overview.WorstFindings = append(overview.WorstFindings, rule.First[0])
		}
	}

	overview.MainFlows, overview.FlowCount = flow.Main(s, overviewRows), len(flow.GraphOf(s).Entries())
	return overview
}

// listReposAndSubprojects lists the repositories. It adds their parts if there is only one repository, or if everything fits.
func listReposAndSubprojects(s *index.Snapshot) []index.Part {
	largestFirst := func(repo string) []index.Part {
		return slices.SortedStableFunc(slices.Values(s.Parts(repo)), func(a, b index.Part) int { return b.Items - a.Items })
	}
	if len(s.Repos) == 1 {
		return append([]index.Part{}, largestFirst(s.Repos[0].Name)...)
	}
	repos := append([]index.Part{}, largestFirst("")...)
	if len(s.Repos)+len(s.Contexts) > partsShown {
		return repos
	}
	unfolded := []index.Part{}
	for _, repo := range repos {
		unfolded = append(unfolded, repo)
		if parts := largestFirst(repo.Repo); len(parts) > 1 {
			unfolded = append(unfolded, parts...)
		}
	}
	return unfolded
}
