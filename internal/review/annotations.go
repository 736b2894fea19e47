package review

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/lint"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/check"
)

// Findings turns the changes that have a severity into findings for annotations or SARIF, the worst first. A change in another
// repository or in a removed file cannot be attached to a line, so its File is empty and its message names the location.
func Findings(r Report, emptied map[string]bool, failed bool) check.Report {
	result := check.Report{Schema: 1, Failed: failed}
	seen := map[string]int{}
	for _, c := range slices.SortedStableFunc(slices.Values(r.Changes), worstFirst) {
		if c.Severity == "" {
			continue
		}
		found := check.LocatedFinding{File: c.Path, Finding: model.Finding{
			Rule: ruleOf(c), Severity: c.Severity, Repo: c.Repo, Path: c.Path, Line: max(c.Line, 1),
			Message: display.Visible(c.Name + ": " + c.Message),
		}}
		if isRemoved := c.Kind != "" && c.Item == ""; c.Repo != r.Repo || isRemoved || emptied[c.Path] {
			found.File, found.Message = "", display.Visible(location(r.Repo, c.Repo, c.Path))+": "+found.Message
		}
		identity := fmt.Sprintf("%s %q %q", found.Rule, location(r.Repo, c.Repo, c.Path), c.Name)
		seen[identity]++
		found.Key = fmt.Sprintf("%.8x", sha256.Sum256(fmt.Append(nil, identity, seen[identity])))
		result.Findings = append(result.Findings, found)
	}
	if leftOut := r.leftOut(); leftOut != "" {
		result.Findings = append(result.Findings, check.LocatedFinding{Finding: model.Finding{
			Rule: "change-not-read", Severity: model.Note, Repo: r.Repo,
			Message: display.Visible(strings.Join(append([]string{leftOut}, r.UnreadLines()...), " ")),
		}})
	}
	return result
}

// Emptied returns the settings files that the change deletes or leaves empty. An annotation cannot be attached to them.
func Emptied(revisions Revisions) map[string]bool {
	emptied := map[string]bool{}
	for _, setting := range settingsOf(revisions.Before.Repo(revisions.Repo)) {
		emptied[setting.Path] = true
	}
	for _, setting := range settingsOf(revisions.After.Repo(revisions.Repo)) {
		delete(emptied, setting.Path)
	}
	for _, item := range revisions.After.Items {
		if item.Repo == revisions.Repo {
			delete(emptied, item.Path)
		}
	}
	for _, finding := range revisions.After.Findings { // a file that no longer parses is still there
		if finding.Repo == revisions.Repo {
			delete(emptied, finding.Path)
		}
	}
	return emptied
}

func ruleOf(c Change) string {
	switch c.Type {
	case Finding:
		return c.Rule
	case Conflict:
		return check.ConflictRule
	case Grant:
		return "change-" + c.Rule
	case BrokenCall:
		return "change-breaks-call"
	case Status:
		return "change-of-" + cmp.Or(c.Rule, "status")
	case Version:
		return "change-keeps-version"
	}
	return "change-of-item"
}

// Rules explains each rule that Findings can cite.
func Rules() []lint.RuleDoc {
	return slices.Concat(lint.Rules(), []lint.RuleDoc{
		{
			ID: "change-allows", Severity: model.Note, Title: "The change allows more",
			Explanation: "A tool is pre-approved, or a restriction is dropped. Make sure that it is needed, and as narrow as it can be.",
		},
		{
			ID: "change-runs", Severity: model.Note, Title: "The change runs something new",
			Explanation: "A hook, server, plugin or shell line will run on the machine of everyone who uses this. Read what it does.",
		},
		{
			ID: "change-hides", Severity: model.Note, Title: "The change hides something",
			Explanation: "An exclude, silence, dismissal or verdict keeps something from later checks, or invisible characters keep text from you.",
		},
		{
			ID: "change-breaks-call", Severity: model.Warning, Title: "The change breaks a call",
			Explanation: "This line names something that the change removes, renames or blocks. Update the line, or keep the name.",
		},
		{
			ID: "change-of-status", Severity: model.Note, Title: "An item stops or starts loading",
			Explanation: "Sessions will get other extensions than before. Make sure that this is meant.",
		},
		{
			ID: "change-of-cost", Severity: model.Note, Title: "A subfolder always loads much more",
			Explanation: "Every session there pays for these tokens. Move what is seldom needed into a skill.",
		},
		{
			ID: "change-keeps-version", Severity: model.Note, Title: "A plugin changes, and its version does not",
			Explanation: "Claude Code updates a plugin only when its version differs. Raise the version, or remove it to follow each commit.",
		},
		{
			ID: "change-not-read", Severity: model.Note, Title: "Part of the change was not looked at",
			Explanation: "The review says nothing about submodules, excluded files and files that cannot be read. Review them yourself.",
		},
		{
			ID: "change-of-item", Severity: model.Note, Title: "A description may take requests from others",
			Explanation: "It repeats what another item does, or claims every request of a sort. Extend that item, or state the boundary.",
		},
	})
}
