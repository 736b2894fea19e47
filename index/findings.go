package index

import (
	"cmp"
	"slices"

	"github.com/skillatlas/skillatlas/index/internal/lint"
	"github.com/skillatlas/skillatlas/index/model"
)

// Rules documents every rule that can raise a finding.
func Rules() []model.RuleDoc { return lint.Rules() }

// firstOfRule is how many findings stand for a rule in a list of all rules.
const firstOfRule = 3

// FindingFilter picks findings. A field that is not set lets all through.
type FindingFilter struct {
	Repo, Rule, Item string
	Severity         model.Severity
	// Silenced picks the silenced findings in place of the others.
	Silenced bool
	model.Window
}

func worstFirst(a, b model.Finding) int {
	switch {
	case a.Severity == b.Severity:
		return 0
	case a.Severity.AtLeast(b.Severity):
		return -1
	}
	return 1
}

// ListFindings returns findings, the worst first and then by rule. Each count
// ignores the filter of its own kind.
func (s *Snapshot) ListFindings(filter FindingFilter) model.FindingList {
	var (
		list                     model.FindingList
		matching                 []model.Finding
		severities, rules, repos = tally{}, tally{}, tally{}
	)
	for _, f := range s.Findings {
		if !allows(filter.Item, f.Item) {
			continue
		}
		repo, rule, severity := allows(filter.Repo, f.Repo), allows(filter.Rule, f.Rule), allows(filter.Severity, f.Severity)
		if f.Silenced != "" && repo && rule && severity {
			list.Silenced++
		}
		if (f.Silenced != "") != filter.Silenced {
			continue
		}
		severities.addIf(repo && rule, string(f.Severity))
		rules.addIf(repo && severity, f.Rule)
		repos.addIf(rule && severity, f.Repo)
		if repo && rule && severity {
			matching = append(matching, f)
		}
	}
	list.Rules = []model.RuleCount{}
	order := map[string]int{}
	for _, rule := range Rules() {
		if count := rules[rule.ID]; count > 0 || rule.ID == filter.Rule {
			list.Rules = append(list.Rules, model.RuleCount{Rule: rule.ID, Title: rule.Title, Severity: rule.Severity, Count: count})
		}
	}
	slices.SortStableFunc(list.Rules, func(a, b model.RuleCount) int {
		return cmp.Or(worstFirst(model.Finding{Severity: a.Severity}, model.Finding{Severity: b.Severity}), b.Count-a.Count)
	})
	for i, rule := range list.Rules {
		order[rule.Rule] = i
	}
	slices.SortStableFunc(matching, func(a, b model.Finding) int { return cmp.Or(worstFirst(a, b), order[a.Rule]-order[b.Rule]) })
	if filter.Rule == "" {
		sampleRules(list.Rules, order, matching)
	}
	list.Findings, list.Paging = model.Cut(matching, filter.Window)
	list.Severities, list.Repos = inOrder(severities, model.Severities()...), repos.largestFirst()
	return list
}

// sampleRules gives each rule its first findings and its counts by repository.
func sampleRules(rules []model.RuleCount, order map[string]int, findings []model.Finding) {
	grouped := make([][]model.Finding, len(rules))
	for _, f := range findings {
		grouped[order[f.Rule]] = append(grouped[order[f.Rule]], f)
	}
	for i, group := range grouped {
		repos := tally{}
		for _, f := range group {
			repos[f.Repo]++
		}
		rules[i].First, rules[i].Repos = group[:min(len(group), firstOfRule)], repos.largestFirst()
	}
}

func (t tally) addIf(test bool, value string) {
	if test && value != "" {
		t[value]++
	}
}
