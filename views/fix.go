package views

import (
	"slices"

	"github.com/skillatlas/skillatlas/index/lint"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/edit"
	"github.com/skillatlas/skillatlas/internal/health"
	"github.com/skillatlas/skillatlas/internal/plan"
	"github.com/skillatlas/skillatlas/internal/rivals"
	"github.com/skillatlas/skillatlas/views/link"
)

// makesPatches reports whether a page may link to the patches of a repository. The catalogue and the home folder have none.
func (f Frame) makesPatches(repo string) bool {
	return f.Catalogue == nil && slices.ContainsFunc(f.Repos, func(r model.Repo) bool { return r.Name == repo && !r.Personal })
}

// mayFix reports whether a finding's rule has a fix. Only the page of that fix proves it.
func (f Frame) mayFix(finding model.Finding) bool {
	return finding.Silenced == "" && lint.HasFix(finding.Rule) && f.makesPatches(finding.Repo)
}

// listFixAddress returns the address of one patch for a repository's findings, or for those of the rule that the list is filtered by. It
// is "" unless the list is about one repository and has a rule with a fix.
func listFixAddress(f Frame, list health.FindingList) string {
	repo := f.get("repo")
	if repo == "" && len(list.Repos) == 1 {
		repo = list.Repos[0].Value
	}
	if !f.makesPatches(repo) || !slices.ContainsFunc(list.Findings, f.mayFix) {
		return ""
	}
	return link.To(link.FixPage, "repo", repo, "rule", f.get("rule"))
}

// evidencePatch returns the address of the patch that settles a line of an action's evidence, or "".
func evidencePatch(f Frame, a plan.Action, e plan.Evidence) string {
	if finding := (model.Finding{Repo: e.Repo, Rule: e.Rule, Key: e.Key}); f.mayFix(finding) {
		return link.Fix(finding)
	}
	if e.Update && f.makesPatches(e.Repo) {
		return link.To(link.FixPage, "update", e.Item)
	}
	if a.Type == plan.Merge && e.Other != "" && len(a.Repos) == 1 && f.makesPatches(e.Repo) {
		return link.To(link.FixPage, "merge", e.Item, "into", e.Other)
	}
	return ""
}

// patchLinks returns the links to the patches that follow a piece of advice.
func patchLinks(f Frame, pair rivals.Pair, advice rivals.Advice) []tab {
	first, second := pair.First.Ref, pair.Second.Ref
	keeping := func(keep, drop model.Ref) tab {
		name := keep.Name
		if name == drop.Name {
			name = keep.Path
		}
		return tab{label: "Keep " + name, address: link.To(link.FixPage, "merge", drop.ID, "into", keep.ID)}
	}
	if advice.Manual+advice.Reword == second.ID {
		first, second = second, first
	}
	switch {
	case !f.makesPatches(first.Repo):
	case advice.Manual != "":
		return []tab{{label: "Try the fix", address: link.To(link.FixPage, "manual", first.ID)}}
	case advice.Reword != "":
		return []tab{{label: "Try the fix", address: link.To(link.FixPage, "reword", first.ID, "against", second.ID)}}
	case advice.Merge:
		return []tab{keeping(first, second), keeping(second, first)}
	}
	return nil
}

func remarkTexts(remarks []edit.Remark) (texts []string) {
	for _, remark := range remarks {
		texts = append(texts, remark.String())
	}
	return texts
}
