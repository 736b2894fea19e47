package lint

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/model"
)

// distinct sorts findings by path and line, and drops repeats, which arise
// where one file is reached in several ways.
func distinct(findings []model.Finding) []model.Finding {
	slices.SortFunc(findings, func(a, b model.Finding) int {
		if a.Path != b.Path || a.Line != b.Line {
			return cmp.Or(strings.Compare(a.Path, b.Path), a.Line-b.Line)
		}
		return slices.Compare([]string{a.Rule, a.Subject, a.Message, a.Item}, []string{b.Rule, b.Subject, b.Message, b.Item})
	})
	return slices.CompactFunc(findings, func(a, b model.Finding) bool {
		// Where no subject tells two findings on a line apart, only an exact repeat is safe to drop.
		return a.Path == b.Path && a.Line == b.Line && a.Rule == b.Rule && a.Subject == b.Subject &&
			(a.Subject != "" || a.Message == b.Message)
	})
}

// gatherFrom is the number of findings with one rule and subject from which they are folded into one.
const gatherFrom = 5

// gather keeps the first of many findings with one rule and subject, and counts the rest in its message.
func gather(findings []model.Finding) []model.Finding {
	type group struct{ rule, subject string }
	sizes := map[group]int{}
	gathered := func(f model.Finding) bool { return f.Silenced == "" && ruleByID[f.Rule].gathered }
	for _, f := range findings {
		if gathered(f) {
			sizes[group{f.Rule, f.Subject}]++
		}
	}
	kept, shown := findings[:0], map[group]bool{}
	for _, f := range findings {
		if g := (group{f.Rule, f.Subject}); gathered(f) && sizes[g] >= gatherFrom {
			if shown[g] {
				continue
			}
			shown[g] = true
			f.Message += fmt.Sprintf(" The same goes for %d more places.", sizes[g]-1)
		}
		kept = append(kept, f)
	}
	return kept
}

// grade gives each fault its rule's severity, and the item that it concerns.
func grade(in *Input, faults fault.List) []model.Finding {
	if len(faults) == 0 {
		return nil
	}
	owners := itemsByPlace(in.Items)
	findings := make([]model.Finding, len(faults))
	for i, f := range faults {
		findings[i] = model.Finding{
			Rule: f.Rule, Severity: ruleByID[f.Rule].severity, Repo: in.Repo, Path: f.Path, Line: f.Line,
			Subject: f.Subject, Message: f.Message,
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
