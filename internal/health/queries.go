package health

import (
	"cmp"
	"context"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/lint"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
)

// UsageReport holds the usage statistics, with one page of the recorded names that match no item. Usage is nil if no usage records were
// loaded.
type UsageReport struct {
	question.Paging
	Usage *index.Usage `json:"usage,omitempty"`
}

// FindingsQuery asks for findings. A filter that is not set matches everything.
type FindingsQuery struct {
	Repo     string         `param:"repo" doc:"Only this repository."`
	Item     string         `param:"item" doc:"Only what concerns the item with this id."`
	Rule     string         `param:"rule" doc:"Only this rule."`
	Severity model.Severity `param:"severity" doc:"error, warning or note."`
	Cause    string         `param:"cause" doc:"Every finding of this cause. Without it or an item, each cause is listed once."`
	Silenced bool           `param:"silenced" doc:"List instead the silenced findings."`
	question.Page
}

// Answer checks the query and lists the findings.
func (q FindingsQuery) Answer(_ context.Context, s *index.Snapshot) (FindingList, error) {
	err := cmp.Or(question.OneOf("severity", q.Severity, model.Severities()...), s.CheckRepo(q.Repo), s.CheckItem(q.Item))
	if err == nil && q.Rule != "" {
		_, err = RuleByID(q.Rule)
	}
	if err != nil {
		return FindingList{}, err
	}
	return Findings(s, q), nil
}

// RuleByID returns the documentation of a rule, or an ErrNotFound.
func RuleByID(id string) (lint.RuleDoc, error) {
	var known []string
	for _, rule := range lint.Rules() {
		if rule.ID == id {
			return rule, nil
		}
		known = append(known, rule.ID)
	}
	return lint.RuleDoc{}, index.UnknownName("rule", id, known)
}

// LoadingQuery asks what loads in a context, and why the rest does not. A filter that is not set matches everything.
type LoadingQuery struct {
	Context string       `param:"context" doc:"A context's id. The default is the top folder with the most items."`
	Folder  string       `param:"folder" doc:"Start instead in this folder, as a path from the top of the context's repository."`
	Kind    model.Kind   `param:"kind" doc:"Only this kind."`
	Status  model.Status `param:"status" doc:"Only this status."`
	question.Page
}

// CostQuery asks how many tokens of the model's context window a project's items take. Page selects a page of the list of skill
// descriptions.
type CostQuery struct {
	Context string `param:"context" doc:"A context's id. The default is the top folder with the most items."`
	Window  int    `param:"window" doc:"The context window, in tokens."`
	question.Page
}

// Answer checks the query and estimates the cost.
func (q CostQuery) Answer(_ context.Context, s *index.Snapshot) (Cost, error) {
	return CostOf(s, q.Context, q.Window, q.Page)
}

// HooksQuery asks for the hooks of a context.
type HooksQuery struct {
	Context string `param:"context" doc:"A context's id. The default is the top folder with the most items."`
}

// CoverageQuery asks which assistants can read each skill of a repository.
type CoverageQuery struct {
	Repo  string `param:"repo" doc:"The repository. The default is the first that uses another assistant."`
	State string `param:"state" doc:"gap or drifted."`
	question.Page
}

// UsageQuery asks for a summary of the usage records. Page selects a page of the recorded names that match no item.
type UsageQuery struct{ question.Page }

// Answer returns a summary of the usage records.
func (q UsageQuery) Answer(_ context.Context, s *index.Snapshot) (report UsageReport, _ error) {
	var usage index.Usage
	if whole := s.Usage(); whole != nil {
		usage, report.Usage = *whole, &usage
	}
	usage.Unmatched, report.Paging = question.Cut(usage.Unmatched, q.Page)
	return report, nil
}
