// Package lint turns what is known about a repository into findings. Each rule
// is one value that holds its own documentation and examples.
package lint

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/internal/config"
	"github.com/skillatlas/skillatlas/index/internal/fault"
	"github.com/skillatlas/skillatlas/index/internal/resolve"
	"github.com/skillatlas/skillatlas/index/internal/source"
	"github.com/skillatlas/skillatlas/index/model"
)

// Input is one repository, as the rules see it.
type Input struct {
	*resolve.Catalog
	Tree   *source.Tree
	Edges  []model.Edge
	Config config.Config
}

// rule is one check. Without check, its findings are the readers' faults that
// bear its id.
type rule struct {
	model.RuleDoc
	check func(in *Input, report reporter)
}

// reporter records a finding on a line of an item's own file.
type reporter func(item *model.Item, line int, format string, args ...any)

// Rules documents every rule.
func Rules() []model.RuleDoc {
	docs := make([]model.RuleDoc, len(rules))
	for i, rule := range rules {
		docs[i] = rule.RuleDoc
	}
	return docs
}

// Run returns a repository's findings by path and line, silenced ones too.
func Run(in *Input) []model.Finding {
	faults := slices.Clone(in.Faults)
	severity := map[string]model.Severity{}
	for _, rule := range rules {
		severity[rule.ID] = rule.Severity
		if rule.check != nil {
			rule.check(in, func(item *model.Item, line int, format string, args ...any) {
				faults = append(faults, fault.Fault{Rule: rule.ID, Path: item.Path, Line: line, Item: item.ID, Message: fmt.Sprintf(format, args...)})
			})
		}
	}
	findings := make([]model.Finding, len(faults))
	for i, f := range faults {
		findings[i] = model.Finding{Rule: f.Rule, Severity: cmp.Or(severity[f.Rule], model.Warning), Repo: in.Repo, Path: f.Path, Line: f.Line, Message: f.Message, Item: f.Item}
	}
	slices.SortFunc(findings, func(a, b model.Finding) int {
		return cmp.Or(strings.Compare(a.Path, b.Path), a.Line-b.Line, strings.Compare(a.Rule, b.Rule), strings.Compare(a.Message, b.Message))
	})
	return slices.Compact(findings)
}

var rules []rule
