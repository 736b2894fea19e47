package health

import (
	"cmp"
	"slices"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/lint"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
)

// FindingList is one page of findings, with counts over all that match.
type FindingList struct {
	question.Paging
	Findings   []model.Finding  `json:"findings"`
	Severities []question.Count `json:"severities"`
	Rules      []RuleCount      `json:"rules"`
	Repos      []question.Count `json:"repos"`
	Silenced   int              `json:"silenced"`
	// Coverage is that of the chosen repository, or of all.
	Coverage index.Coverage `json:"coverage"`
}

// RuleCount is a rule with the number of its findings.
type RuleCount struct {
	Rule     string         `json:"rule"`
	Title    string         `json:"title"`
	Severity model.Severity `json:"severity"`
	Count    int            `json:"count"`
	// First holds the rule's first few findings, and Repos counts the rule's findings in each repository. Both are empty if the query
	// selects a single rule.
	First []model.Finding  `json:"first,omitempty"`
	Repos []question.Count `json:"repos,omitempty"`
}

// firstOfRule is how many findings are shown as examples of each rule in the list of all rules.
const firstOfRule = 3

// Findings returns the findings that match a query, sorted by severity and then by rule. The counts for each filter are computed as if that
// one filter were not set.
func Findings(s *index.Snapshot, filter FindingsQuery) FindingList {
	var (
		list                     FindingList
		matching                 []model.Finding
		severities, rules, repos = question.Tally{}, question.Tally{}, question.Tally{}
	)
	findings := s.Findings
	if filter.Item == "" && filter.Cause == "" {
		findings = findingsMergedByCause(s)
	}
	for _, f := range findings {
		if !question.Allows(filter.Item, f.Item) || !question.Allows(filter.Cause, f.Cause) {
			continue
		}
		repo, rule := question.Allows(filter.Repo, f.Repo), question.Allows(filter.Rule, f.Rule)
		severity := question.Allows(filter.Severity, f.Severity)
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
	list.Rules, list.Coverage = []RuleCount{}, s.Coverage(filter.Repo)
	order := map[string]int{}
	for _, rule := range lint.Rules() {
		if count := rules[rule.ID]; count > 0 || rule.ID == filter.Rule {
			list.Rules = append(list.Rules, RuleCount{Rule: rule.ID, Title: rule.Title, Severity: rule.Severity, Count: count})
		}
	}
	slices.SortStableFunc(list.Rules, func(a, b RuleCount) int {
		return cmp.Or(a.Severity.Rank()-b.Severity.Rank(), b.Count-a.Count)
	})
	for i, rule := range list.Rules {
		order[rule.Rule] = i
	}
	slices.SortStableFunc(matching, func(a, b model.Finding) int { return cmp.Or(question.WorstFirst(a, b), order[a.Rule]-order[b.Rule]) })
	if filter.Rule == "" {
		addExampleFindingsToRules(list.Rules, order, matching)
	}
	list.Findings, list.Paging = question.Cut(matching, filter.Page)
	list.Severities, list.Repos = question.InOrder(severities, model.Severities()...), repos.LargestFirst()
	return list
}

func findingsMergedByCause(s *index.Snapshot) []model.Finding {
	type key struct{}
	return index.Derived(s, key{}, func() []model.Finding {
		findings, _ := model.FoldFindings(s.Findings)
		return findings
	})
}

// addExampleFindingsToRules gives each rule its first findings and its counts by repository.
func addExampleFindingsToRules(rules []RuleCount, order map[string]int, findings []model.Finding) {
	grouped := make([][]model.Finding, len(rules))
	for _, f := range findings {
		grouped[order[f.Rule]] = append(grouped[order[f.Rule]], f)
	}
	for i, group := range grouped {
		repos := question.Tally{}
		for _, f := range group {
			repos[f.Repo]++
		}
		rules[i].First, rules[i].Repos = group[:min(len(group), firstOfRule)], repos.LargestFirst()
	}
}
