// Package lint turns what is known about a repository into findings. Each rule
// is one value that holds its own documentation and examples.
package lint

import (
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/cache"
	"github.com/skillatlas/skillatlas/index/config"
	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/parallel"
	"github.com/skillatlas/skillatlas/index/resolve"
	"github.com/skillatlas/skillatlas/index/source"
)

// RuleDoc documents a rule.
type RuleDoc struct {
	ID       string         `json:"id"`
	Severity model.Severity `json:"severity"`
	Title    string         `json:"title"`
	// Explanation says what goes wrong and how to mend it, in Markdown.
	Explanation string `json:"explanation"`
	// Failing and Passing are small repositories in txtar form.
	Failing string `json:"failing"`
	Passing string `json:"passing"`
	// Fix says what skillatlas fix changes, in Markdown. It is empty for a rule without a fix.
	Fix string `json:"fix,omitempty"`
}

// Input is one repository, as the rules see it.
type Input struct {
	*resolve.Catalog
	Tree   *source.Tree
	Edges  []model.Edge
	Config config.Config
	// Memo, caches the results that depend on the content of a single file. It may be nil.
	Memo *cache.Memo
}

// rule is one kind of finding. A rule with neither check nor checkItem reports the faults with its id that were recorded
// while the files were read.
type rule struct {
	id       string
	severity model.Severity
	title    string
	// explanation is Markdown, with ´ for the backtick that a Go string cannot hold.
	explanation      string
	failing, passing string
	fix              fix
	// gathered is true if many findings of this rule with the same Subject should be merged into one finding.
	gathered bool
	// quiet, is the reason why the rule is off by default. It is empty for a rule that is on by default.
	quiet string
	// checkItem is called for each item that can load, and check once for the repository.
	checkItem func(c *pass, item *model.Item)
	check     func(c *pass)
}

var rules = slices.Concat(
	fileRules, linkRules, frontmatterRules, fieldRules, nameRules, agentToolRules, loadingRules, callRules,
	settingsRules, hookRules, scriptRules, permissionRules, pluginRules, goneRules, listingRules, anatomyRules, configRules,
	substitutionRules, dependencyRules, assistantRules, testRules,
)

var ruleByID = func() map[string]rule {
	byID := make(map[string]rule, len(rules))
	for _, r := range rules {
		byID[r.id] = r
	}
	return byID
}()

// pass holds the state of running one lint rule over one repository.
type pass struct {
	*Input
	rule string
	// bodies holds the cached facts about the Markdown body of each item that the rules check.
	bodies map[*model.Item]*bodyFacts
	faults fault.List
}

// report records a finding on a line of an item's own file. It is for a rule that gives a file at most one finding.
func (c *pass) report(item *model.Item, line int, format string, args ...any) {
	c.reportAbout("", item, line, format, args...)
}

// reportAbout records a finding about one thing in an item's file, such as a frontmatter key or a link's target. subject names that thing.
func (c *pass) reportAbout(subject string, item *model.Item, line int, format string, args ...any) {
	c.reportAt(subject, item.ID, item.Path, line, format, args...)
}

// reportAt records a finding at any path and line. item is the id of the affected item, and may be empty.
func (c *pass) reportAt(subject, item, path string, line int, format string, args ...any) {
	c.faults.AddAbout(c.rule, subject, path, line, format, args...)
	c.faults[len(c.faults)-1].Item = item
}

// Rules documents every rule.
func Rules() []RuleDoc {
	docs := make([]RuleDoc, len(rules))
	ticks := strings.NewReplacer("´", "`").Replace
	for i, r := range rules {
		docs[i] = RuleDoc{
			ID: r.id, Severity: r.severity, Title: r.title,
			Explanation: ticks(r.explanation), Failing: ticks(r.failing), Passing: ticks(r.passing), Fix: ticks(r.fix.does),
		}
	}
	return docs
}

// Run runs every lint rule on a repository. It returns the findings sorted by path and line, including the silenced findings.
func Run(in *Input) []model.Finding {
	items := slices.DeleteFunc(slices.Clone(in.Items), func(item *model.Item) bool { return !isChecked(item) })
	bodies := bodyFactsByItem(in.Memo, items)
	raised := make([]fault.List, len(rules))
	parallel.Each(len(rules), func(i int) {
		c := &pass{Input: in, rule: rules[i].id, bodies: bodies}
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
	findings := faultsToFindings(in, slices.Concat(append(raised, in.Faults)...))
	findings = dropOtherAssistantFindings(in.Items, findings)
	findings = append(findings, faultsToFindings(in, applySilenceEntries(in.Config.Silence, findings))...)
	findings = sortAndDeduplicateFindings(findings)
	model.SetFindingKeys(findings)
	byID := make(map[string]*model.Item, len(in.Items))
	for _, item := range in.Items {
		byID[item.ID] = item
	}
	silenceByDefault(in, findings, byID)
	assignSharedCauses(findings, byID)
	return mergeFindingsWithSameSubject(findings)
}

// isChecked reports whether the rules apply to an item. They do not if it never loads, or if it is kept for another
// assistant in a folder such as .cursor, where other fields and tools apply.
func isChecked(item *model.Item) bool {
	if item.Status != model.Library {
		return item.Status.Usable()
	}
	if item.ForOthers() {
		return false
	}
	for part := range strings.SplitSeq(item.Path, "/") {
		if strings.HasPrefix(part, ".") && part != ".claude" && part != ".agents" {
			return false
		}
	}
	return true
}
