package review

import (
	"context"
	"fmt"
	"path"
	"slices"

	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/patch"
	"github.com/skillatlas/skillatlas/index/source"
	"github.com/skillatlas/skillatlas/internal/triggers"
)

// Effects is the part of a review that tells whether a patch is safe. It leaves out findings.
type Effects struct {
	// Losses are the items, calls and routed tests that worked before the patch, and do not after it.
	Losses []Change
	// Cautions are what newly runs or is allowed, and the losses that are only estimated.
	Cautions    []Change
	StaleRoutes int
}

// EffectsOf reviews a patch, whose result is revisions.After. It needs no git history.
func EffectsOf(ctx context.Context, revisions Revisions, files []patch.File) (effects Effects, err error) {
	r := newReportBuilder(ctx, revisions)
	before, after := revisions.repos()
	if r.treeBefore, err = before.Open(); err != nil {
		return effects, source.Cause(err)
	}
	defer r.treeBefore.Close()
	if r.treeAfter, err = after.Open(); err != nil {
		return effects, source.Cause(err)
	}
	defer r.treeAfter.Close()
	r.matchItems()
	deleted := map[string]bool{}
	for _, file := range files {
		r.touched[file.From], r.touched[file.To], deleted[file.From] = true, true, file.To == ""
		if file.From != "" && file.To != "" {
			r.moved[file.From] = file.To
		}
		if file.Executable && !r.treeBefore.Executable(file.From) {
			r.remark(model.Note, Change{Type: Grant, Rule: Runs, Repo: r.Repo, Path: file.To, Line: 1, Name: path.Base(file.To),
				Message: "It becomes executable, so what names it will run it."})
		}
	}
	r.reportBrokenCalls()
	r.reportLostCalls()
	r.reportReroutes()
	r.reportLostTests()
	r.reportLostItems(deleted)
	for i, p := range r.pairs {
		if p.before != nil && p.after != nil && !p.before.Status.Usable() && p.after.Status.Usable() {
			r.remark(model.Note, changeTo(Status, p.after, p.after.Line, "It starts loading."))
			r.pairs[i].before = nil // All that it runs or allows is new.
		}
	}
	r.reportGrants()
	r.reportSettings()
	r.reportEnabledPrograms()
	r.report.sort()
	for _, change := range r.report.Changes {
		switch {
		case change.Type != Grant && change.Severity == model.Warning:
			effects.Losses = append(effects.Losses, change)
		case change.Severity != "":
			effects.Cautions = append(effects.Cautions, change)
		}
	}
	effects.StaleRoutes = r.report.StaleRoutes
	return effects, context.Cause(ctx)
}

func (r *reportBuilder) reportLostItems(deleted map[string]bool) {
	for _, p := range r.pairs {
		switch {
		case p.before == nil || p.before.Aside != "" || !p.before.Status.Usable() || deleted[p.before.Path]:
		case p.after == nil && p.before.Kind != model.Hook: // A hook that is rewritten may not be recognized.
			r.remark(model.Warning, changeTo(Removed, p.before, p.before.Line, "%s would be gone.", display.Capital(r.label(p.before))))
		case p.after != nil && !p.after.Status.Usable():
			r.remark(model.Warning, changeTo(Status, p.after, p.after.Line, "It would stop loading. %s", p.after.Reason))
		}
	}
}

// reportLostCalls reports the calls that vanish or reach another item, though both of their ends stay.
func (r *reportBuilder) reportLostCalls() {
	works := map[[2]string]bool{}
	for _, edge := range r.After.Edges {
		if edge.State == model.Resolved && edge.Type.Call() {
			works[[2]string{edge.From, edge.To}] = true
		}
	}
	for _, edge := range r.Before.Edges {
		from, to := r.successor(edge.From), r.successor(edge.To)
		if edge.State != model.Resolved || !edge.Type.Call() || from == nil || to == nil || works[[2]string{from.ID, to.ID}] {
			continue
		}
		severity, verb := model.Warning, "would no longer call"
		if edge.Basis == model.ByWording {
			severity, verb = model.Note, "would no longer seem to call"
		}
		r.addBrokenCall(from, edge.Target, Change{
			Repo: from.Repo, Path: r.pathAfter(from.Repo, edge.Path), Line: edge.Line, Severity: severity,
			Message: fmt.Sprintf("It %s %s.", verb, r.label(to)),
		})
	}
}

// reportLostTests reports the routed tests that can no longer be run, or that passed and now expect only what Claude cannot choose.
func (r *reportBuilder) reportLostTests() {
	remains := map[[2]string]bool{}
	for _, test := range r.After.Tests {
		remains[[2]string{test.Repo, test.Request}] = true
	}
	// An item that is gone may have been merged into another, which the test then expects.
	mayAnswer := func(item *model.Item) bool { return r.becomes(item) == nil || r.becomes(item).Choosable() }
	for _, was := range triggers.Results(r.Before) {
		loss := ""
		if !remains[[2]string{was.Repo, was.Request}] {
			loss = "could no longer be run"
		} else if was.Passed && len(was.Expected) > 0 && !slices.ContainsFunc(was.Expected, mayAnswer) {
			loss = "could no longer pass, since Claude could not choose what it expects"
		}
		if was.Basis == triggers.Routed && loss != "" {
			r.remark(model.Warning, Change{
				Type: Reroute, Repo: was.Repo, Path: r.pathAfter(was.Repo, was.Path), Line: max(was.Line, 1), Name: path.Base(was.Path),
				Message: fmt.Sprintf("The test “%s” %s.", triggers.Brief(was.Request), loss),
			})
		}
	}
}
