package plan

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/lint"
	"github.com/skillatlas/skillatlas/index/model"
)

// groupByRuleFrom is the number of files from which one rule's findings in a repository become a single action.
const groupByRuleFrom = 3

// planFixes adds an action for each rule that fires in many files, and for each file with other errors or warnings.
func (p *planner) planFixes() {
	titles := map[string]string{}
	for _, rule := range lint.Rules() {
		titles[rule.ID] = rule.Title
	}
	open := slices.DeleteFunc(slices.Clone(p.Findings), func(f model.Finding) bool {
		return f.Severity == model.Note || f.Silenced != "" || f.Rule == cutDescription || p.leaving[p.Item(f.Item)]
	})
	var single []model.Finding
	for _, group := range groupBy(open, func(f model.Finding) [2]string { return [2]string{f.Repo, f.Rule} }) {
		files := len(groupBy(group, func(f model.Finding) string { return f.Path }))
		if files >= groupByRuleFrom || files > 1 && (group[0].Rule == "duplicate-name" || inCopies(group)) {
			p.fix(group, fmt.Sprintf("Fix %s: %s.", p.subjectsOf(group), lowerFirst(titles[group[0].Rule])))
		} else {
			single = append(single, group...)
		}
	}
	for _, group := range groupBy(single, func(f model.Finding) [2]string { return [2]string{f.Repo, f.Path} }) {
		slices.SortStableFunc(group, func(a, b model.Finding) int { return int(p.worthOf(b) - p.worthOf(a)) })
		p.fix(group, fmt.Sprintf("Fix %s: %s.", p.subjectsOf(group[:1]), lowerFirst(titles[group[0].Rule])))
	}
}

// subjectsOf names what findings are about: their items, or their files if some have no name that tells them apart.
func (p *planner) subjectsOf(findings []model.Finding) string {
	var items []*model.Item
	var paths []string
	named, allNamed := map[string]*model.Item{}, true
	for _, f := range findings {
		item := p.Item(f.Item)
		items, paths = append(items, item), append(paths, f.Path)
		if item == nil || !item.Kind.Callable() && item.Kind != model.Plugin || cmp.Or(named[item.Name], item) != item {
			allNamed = false
		} else {
			named[item.Name] = item
		}
	}
	if allNamed {
		return labels(items)
	}
	return listedBriefly(paths)
}

// planMissingCalls adds an action for each name that is called and that nothing within the caller's reach has. The target may be installed
// from elsewhere, so the finding is only a note and the action ranks low.
func (p *planner) planMissingCalls() {
	calls := slices.DeleteFunc(slices.Clone(p.Findings), func(f model.Finding) bool {
		return !isMissingCall(f) || f.Silenced != "" || p.leaving[p.Item(f.Item)]
	})
	// Calls into one plugin have one cause.
	target := func(f model.Finding) string {
		if plugin, _, found := strings.Cut(f.Subject, ":"); found {
			return "the plugin " + plugin
		}
		return f.Subject
	}
	for _, group := range groupBy(calls, func(f model.Finding) [3]string { return [3]string{f.Repo, f.Rule, target(f)} }) {
		p.fix(group, fmt.Sprintf("Correct %s from %s to %s, or %s.",
			display.Either(len(group) > 1, "the calls", "the call"), p.subjectsOf(group), target(group[0]), missingCallRules[group[0].Rule]))
	}
}

// missingCallRules holds the notes that get an action, each with what else would mend the call.
var missingCallRules = map[string]string{
	"external-target": "install what is called",
	"distant-target":  "make what is called load with its caller",
}

func isMissingCall(f model.Finding) bool { return missingCallRules[f.Rule] != "" }

// ownersOf returns the owners of a finding's file and of its item.
func ownersOf(s *index.Snapshot, f model.Finding) []string {
	owners := s.Repo(f.Repo).FileOwners[f.Path]
	if item := s.Item(f.Item); item != nil {
		return slices.Concat(item.Owners, owners)
	}
	return owners
}

// inCopies reports whether findings seem to be in copies of one file: they have the same message, or the same line and file name.
func inCopies(findings []model.Finding) bool {
	first := findings[0]
	return !slices.ContainsFunc(findings, func(f model.Finding) bool {
		return f.Message != first.Message && (f.Line != first.Line || path.Base(f.Path) != path.Base(first.Path))
	})
}

// lowerFirst leaves a name such as SKILL.md or MCP as it is.
func lowerFirst(title string) string {
	_, size := utf8.DecodeRuneInString(title)
	if word, _, _ := strings.Cut(title, " "); word[size:] != strings.ToLower(word[size:]) || word == "Claude" {
		return title
	}
	return strings.ToLower(title[:size]) + title[size:]
}

func (p *planner) worthOf(f model.Finding) float64 {
	switch item := p.Item(f.Item); {
	case f.Severity == model.Error:
		return worthOfError
	case f.Severity == model.Note:
		return worthOfPossible
	case item != nil && (!item.Status.Usable() || item.Status == model.Degraded):
		return worthOfUnloaded
	}
	return worthOfWarning
}

func (p *planner) fix(findings []model.Finding, message string) {
	action, worth := Action{Type: Fix, Message: message, Why: findings[0].Message}, 0.0
	var items []*model.Item
	for _, f := range findings {
		action.Evidence = append(action.Evidence, Evidence{
			Repo: f.Repo, Path: f.Path, Line: f.Line, Text: f.Message, Item: f.Item, Rule: f.Rule, Key: f.Key,
		})
		worth, action.Owners = max(worth, p.worthOf(f)), append(action.Owners, ownersOf(p.Snapshot, f)...)
		if f.Item != "" {
			items = append(items, p.Item(f.Item))
		}
	}
	p.add(action, worth, items, items)
}
