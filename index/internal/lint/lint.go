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
	"github.com/skillatlas/skillatlas/index/internal/memo"
	"github.com/skillatlas/skillatlas/index/internal/parallel"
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
	// Memo, which may be nil, keeps what follows from one file alone.
	Memo *memo.Table
}

// rule is one kind of finding. With neither check, its findings are the
// readers' faults that bear its id.
type rule struct {
	id       string
	severity model.Severity
	title    string
	// explanation is Markdown, with ´ for the backtick that a Go string cannot hold.
	explanation      string
	failing, passing string
	// gathered folds the findings that share a message, where there are many.
	gathered bool
	// checkItem sees each item that can load, and check the repository once.
	checkItem func(c *pass, item *model.Item)
	check     func(c *pass)
}

var rules = slices.Concat(
	fileRules, linkRules, frontmatterRules, fieldRules, nameRules, loadingRules, callRules,
	settingsRules, hookRules, permissionRules, listingRules, anatomyRules, configRules,
)

// pass is one rule's run over one repository.
type pass struct {
	*Input
	rule   string
	faults fault.List
}

// report records a finding on a line of an item's own file.
func (c *pass) report(item *model.Item, line int, format string, args ...any) {
	c.reportAt(item.ID, item.Path, line, format, args...)
}

func (c *pass) reportAt(item, path string, line int, format string, args ...any) {
	c.faults = append(c.faults, fault.Fault{Rule: c.rule, Path: path, Line: max(line, 1), Item: item, Message: fmt.Sprintf(format, args...)})
}

// Rules documents every rule.
func Rules() []model.RuleDoc {
	docs := make([]model.RuleDoc, len(rules))
	ticks := strings.NewReplacer("´", "`").Replace
	for i, r := range rules {
		docs[i] = model.RuleDoc{
			ID: r.id, Severity: r.severity, Title: r.title,
			Explanation: ticks(r.explanation), Failing: ticks(r.failing), Passing: ticks(r.passing),
		}
	}
	return docs
}

// Run returns a repository's findings by path and line, silenced ones too.
func Run(in *Input) []model.Finding {
	items := slices.DeleteFunc(slices.Clone(in.Items), func(item *model.Item) bool { return !judged(item) })
	raised := make([]fault.List, len(rules))
	parallel.Each(len(rules), func(i int) {
		c := &pass{Input: in, rule: rules[i].id}
		if check := rules[i].check; check != nil {
			check(c)
		}
		if check := rules[i].checkItem; check != nil {
			for _, item := range items {
				check(c, item)
			}
		}
		raised[i] = c.faults
	})
	findings := grade(in, slices.Concat(append(raised, in.Faults)...))
	findings = append(findings, grade(in, silence(in.Config.Silence, findings))...)
	slices.SortFunc(findings, func(a, b model.Finding) int {
		return cmp.Or(strings.Compare(a.Path, b.Path), a.Line-b.Line, strings.Compare(a.Rule, b.Rule), strings.Compare(a.Message, b.Message), strings.Compare(a.Item, b.Item))
	})
	return gather(slices.CompactFunc(findings, func(a, b model.Finding) bool {
		a.Item = b.Item
		return a == b
	}))
}

// gatherFrom is how many findings with one message make a habit, not a slip.
const gatherFrom = 5

// gather lets the first of many like findings speak for the rest.
func gather(findings []model.Finding) []model.Finding {
	alike := map[string][]int{}
	for i, f := range findings {
		if r, _ := ruleNamed(f.Rule); r.gathered && f.Silenced == "" {
			alike[f.Message] = append(alike[f.Message], i)
		}
	}
	for _, group := range alike {
		if len(group) >= gatherFrom {
			findings[group[0]].Message += fmt.Sprintf(" The same goes for %d more places.", len(group)-1)
			for _, i := range group[1:] {
				findings[i].Rule = ""
			}
		}
	}
	return slices.DeleteFunc(findings, func(f model.Finding) bool { return f.Rule == "" })
}

// judged leaves out what never loads, and what is kept for another client in a
// folder such as .cursor, where other fields and tools apply.
func judged(item *model.Item) bool {
	if item.Status != model.Library {
		return item.Status.Usable()
	}
	for part := range strings.SplitSeq(item.Path, "/") {
		if strings.HasPrefix(part, ".") && part != ".claude" && part != ".agents" {
			return false
		}
	}
	return true
}

func ruleNamed(id string) (rule, bool) {
	at := slices.IndexFunc(rules, func(r rule) bool { return r.id == id })
	if at < 0 {
		return rule{}, false
	}
	return rules[at], true
}

// grade gives each fault its rule's severity, and the item that it concerns.
func grade(in *Input, faults fault.List) []model.Finding {
	if len(faults) == 0 {
		return nil
	}
	owners := itemsByPlace(in.Items)
	findings := make([]model.Finding, len(faults))
	for i, f := range faults {
		r, _ := ruleNamed(f.Rule)
		findings[i] = model.Finding{
			Rule: f.Rule, Severity: r.severity, Repo: in.Repo, Path: f.Path, Line: f.Line, Message: f.Message,
			Item: cmp.Or(f.Item, owners[place{f.Path, f.Line}], owners[place{path: f.Path}]),
		}
	}
	return findings
}

// place is one line of a file, or with line 0 all of it.
type place struct {
	path string
	line int
}

// itemsByPlace maps a file to the item that it defines or supports. A hook or
// a server shares its file with others, so it owns only its line.
func itemsByPlace(items []*model.Item) map[place]string {
	owners := make(map[place]string, len(items))
	for _, item := range items {
		for _, file := range item.Files {
			owners[place{path: file.Path}] = item.ID
		}
	}
	for _, item := range slices.Backward(items) {
		at := place{path: item.Path}
		if item.Kind == model.Hook || item.Kind == model.MCP || item.Line > 1 {
			at.line = item.Line
		}
		owners[at] = item.ID
	}
	return owners
}
