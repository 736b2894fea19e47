// Package findings lists findings, with their counts.
package findings

import (
	"cmp"
	"slices"

	"github.com/skillatlas/skillatlas/index/internal/ask"
	"github.com/skillatlas/skillatlas/index/internal/lint"
	"github.com/skillatlas/skillatlas/index/internal/snapshot"
	"github.com/skillatlas/skillatlas/index/model"
)

// firstOfRule is how many findings stand for a rule in a list of all rules.
const firstOfRule = 3

// Filter picks findings. A field that is not set lets all through.
type Filter struct {
	Repo, Rule, Item string
	Severity         model.Severity
	// Silenced picks the silenced findings in place of the others.
	Silenced bool
	model.Window
	// Cause picks the findings of one cause. Unless it or Item is set, each cause is one finding.
	Cause string
}

// List returns findings, the worst first and then by rule. Each count
// ignores the filter of its own kind.
func List(s *snapshot.Snapshot, filter Filter) model.FindingList {
	var (
		list                     model.FindingList
		matching                 []model.Finding
		severities, rules, repos = ask.Tally{}, ask.Tally{}, ask.Tally{}
	)
	findings := s.Findings
	if filter.Item == "" && filter.Cause == "" {
		findings = folded(s)
	}
	for _, f := range findings {
		if !ask.Allows(filter.Item, f.Item) || !ask.Allows(filter.Cause, f.Cause) {
			continue
		}
		repo, rule, severity := ask.Allows(filter.Repo, f.Repo), ask.Allows(filter.Rule, f.Rule), ask.Allows(filter.Severity, f.Severity)
		if f.Silenced != "" && repo && rule && severity {
			list.Silenced++
		}
		if (f.Silenced != "") != filter.Silenced {
			continue
		}
		severities.AddIf(repo && rule, string(f.Severity))
		rules.AddIf(repo && severity, f.Rule)
		repos.AddIf(rule && severity, f.Repo)
		if repo && rule && severity {
			matching = append(matching, f)
		}
	}
	list.Rules = []model.RuleCount{}
	order := map[string]int{}
	for _, rule := range lint.Rules() {
		if count := rules[rule.ID]; count > 0 || rule.ID == filter.Rule {
			list.Rules = append(list.Rules, model.RuleCount{Rule: rule.ID, Title: rule.Title, Severity: rule.Severity, Count: count})
		}
	}
	slices.SortStableFunc(list.Rules, func(a, b model.RuleCount) int {
		return cmp.Or(ask.WorstFirst(model.Finding{Severity: a.Severity}, model.Finding{Severity: b.Severity}), b.Count-a.Count)
	})
	for i, rule := range list.Rules {
		order[rule.Rule] = i
	}
	slices.SortStableFunc(matching, func(a, b model.Finding) int { return cmp.Or(ask.WorstFirst(a, b), order[a.Rule]-order[b.Rule]) })
	if filter.Rule == "" {
		sampleRules(list.Rules, order, matching)
	}
	list.Findings, list.Paging = model.Cut(matching, filter.Window)
	list.Severities, list.Repos = ask.InOrder(severities, model.Severities()...), repos.LargestFirst()
	return list
}

func folded(s *snapshot.Snapshot) []model.Finding {
	type key struct{}
	return snapshot.Derived(s, key{}, func() []model.Finding {
		findings, _ := model.FoldFindings(s.Findings)
		return findings
	})
}

// sampleRules gives each rule its first findings and its counts by repository.
func sampleRules(rules []model.RuleCount, order map[string]int, findings []model.Finding) {
	grouped := make([][]model.Finding, len(rules))
	for _, f := range findings {
		grouped[order[f.Rule]] = append(grouped[order[f.Rule]], f)
	}
	for i, group := range grouped {
		repos := ask.Tally{}
		for _, f := range group {
			repos[f.Repo]++
		}
		rules[i].First, rules[i].Repos = group[:min(len(group), firstOfRule)], repos.LargestFirst()
	}
}
