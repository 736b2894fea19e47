// Package edit proves patches by analysing their result in memory, and offers the fixes of findings that pass.
package edit

import (
	"context"
	"fmt"
	"slices"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/cache"
	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/overlap"
	"github.com/skillatlas/skillatlas/index/patch"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/index/source"
	"github.com/skillatlas/skillatlas/index/verdicts"
	"github.com/skillatlas/skillatlas/internal/review"
)

// Proof is what a patch does to a repository.
type Proof struct {
	// After is the snapshot with the patch laid over the repository. It leaves out the home folder.
	After *index.Snapshot `json:"-"`
	// Objections stand against the patch. It may be offered only if there are none.
	Objections []Remark `json:"objections"`
	// Cautions must be said first: something newly runs or is allowed, or routes go stale.
	Cautions []Remark `json:"cautions"`
	// fresh holds the repository's new errors and warnings, each of which is an objection.
	fresh []model.Finding
}

// Remark is a sentence about a place, as it is after the patch. One about the whole repository has no path.
type Remark struct {
	Repo    string `json:"repo"`
	Path    string `json:"path,omitempty"`
	Line    int    `json:"line,omitempty"`
	Message string `json:"message"`
}

// String gives the remark on one line that is safe in a terminal.
func (r Remark) String() string {
	return display.Printable(display.Either(r.Path == "", "", fmt.Sprintf("%s:%d: ", r.Path, max(r.Line, 1))) + r.Message)
}

// Prove analyses a repository with a patch laid over it. The patch must have been made from the files that the repository's Open
// gives, and must end the given findings.
func Prove(ctx context.Context, s *index.Snapshot, repo string, p *patch.Patch, ends ...model.Finding) (Proof, error) {
	prover, err := newProver(s, repo)
	if err != nil {
		return Proof{}, err
	}
	return prover.prove(ctx, p, ends)
}

// prover proves patches against one state of a repository. Its caches make each analysis cost only what the patch changes.
type prover struct {
	repo     string
	before   *index.Snapshot
	memo     *cache.Memo
	overlaps *overlap.Cache
	analyses int
}

func checkReadable(s *index.Snapshot, repo string) error {
	switch r := s.Repo(repo); {
	case r == nil:
		return question.NotFound("there is no repository %q", model.Shorten(repo, 100))
	case r.Personal:
		return question.Invalid("no patch is made for the home folder")
	case r.Pending || r.Error != "":
		return question.Invalid("no patch is made for %s until it has been read", repo)
	}
	return nil
}

func newProver(s *index.Snapshot, repo string) (p *prover, err error) {
	if err := checkReadable(s, repo); err != nil {
		return nil, err
	}
	p = &prover{repo: repo, before: s, memo: new(cache.Memo), overlaps: overlap.NewCache("")}
	if slices.ContainsFunc(s.Repos, func(r model.Repo) bool { return r.Personal }) {
		p.before, err = p.analyse(nil) // Both sides must be without the home folder.
	}
	return p, err
}

func (p *prover) analyse(change *patch.Patch) (*index.Snapshot, error) {
	p.analyses++
	patched, err := p.before.Repo(p.repo).Patched(change, p.memo)
	if err != nil {
		return nil, question.Invalid("%s cannot be read with the patch: %v", p.repo, source.Cause(err))
	}
	return review.SnapshotWith(p.before, patched, p.overlaps), nil
}

func (p *prover) prove(ctx context.Context, change *patch.Patch, ends []model.Finding) (proof Proof, err error) {
	if ctx.Err() != nil {
		return proof, context.Cause(ctx)
	}
	if proof.After, err = p.analyse(change); err != nil {
		return proof, err
	}
	files := change.Files()
	if proof.Objections = p.exposures(proof.After, files); len(proof.Objections) > 0 {
		return proof, nil // Anything more might quote a private file.
	}
	effects, err := review.EffectsOf(ctx, review.Revisions{Repo: p.repo, Before: p.before, After: proof.After}, files)
	if err != nil {
		return proof, err
	}
	p.compareFindings(&proof, files, ends)
	proof.Objections = append(proof.Objections, remarks(effects.Losses)...)
	proof.Cautions = remarks(effects.Cautions)
	if effects.StaleRoutes > 0 {
		proof.Cautions = append(proof.Cautions, Remark{Repo: p.repo, Message: fmt.Sprintf(
			"It makes %s stale. Run %q afterwards.", display.Counted(effects.StaleRoutes, "route"), verdicts.RouteCommand)})
	}
	return proof, nil
}

func remarks(changes []review.Change) []Remark {
	list := []Remark{}
	for _, c := range changes {
		list = append(list, Remark{c.Repo, c.Path, c.Line, c.Message})
	}
	return list
}

// likenesses are the keys by which a finding is matched with its later self, the surest first. A patch may rename a finding's
// subject, and a finding about several files may move to another of them.
var likenesses = []func(model.Finding) [4]string{
	func(f model.Finding) [4]string { return [4]string{f.Rule, f.Repo, f.Path, f.Subject} },
	func(f model.Finding) [4]string { return [4]string{f.Rule, f.Repo, f.Path} },
	func(f model.Finding) [4]string { return [4]string{f.Rule, f.Repo, "", f.Subject} },
}

// compareFindings objects to the findings that should end and do not, and to new errors and warnings.
func (p *prover) compareFindings(proof *Proof, files []patch.File, ends []model.Finding) {
	moved := map[string]string{}
	for _, file := range files {
		moved[file.From] = file.To
	}
	follow := func(findings []model.Finding) []model.Finding {
		findings = slices.Clone(findings)
		for i, f := range findings {
			if f.Repo == p.repo && moved[f.Path] != "" {
				findings[i].Path = moved[f.Path]
			}
		}
		return findings
	}
	ends = follow(ends)
	mayStay, _ := unmatched(follow(p.before.Findings), ends, likenesses[0])
	fresh, mayStay := unmatched(proof.After.Findings, mayStay, likenesses[0])
	objections, mustEnd := []Remark{}, map[[4]string]bool{}
	for _, end := range ends {
		mustEnd[likenesses[0](end)] = true
	}
	fresh = slices.DeleteFunc(fresh, func(f model.Finding) bool {
		stays := mustEnd[likenesses[0](f)]
		if stays {
			objections = append(objections, Remark{f.Repo, f.Path, f.Line, "The finding would stay: " + f.Message})
		}
		return stays
	})
	for _, likeness := range likenesses[1:] {
		fresh, mayStay = unmatched(fresh, mayStay, likeness)
	}
	for _, f := range fresh {
		if f.Severity != model.Note && f.Silenced == "" {
			objections = append(objections, Remark{f.Repo, f.Path, f.Line, fmt.Sprintf("It would bring a new %s: %s", f.Severity, f.Message)})
			if f.Repo == p.repo {
				proof.fresh = append(proof.fresh, f)
			}
		}
	}
	proof.Objections = objections
}

// unmatched pairs later findings with earlier ones that have the same key and are at least as severe, and returns the rest of both.
func unmatched(later, earlier []model.Finding, key func(model.Finding) [4]string) (laterLeft, earlierLeft []model.Finding) {
	waiting, taken := map[[4]string][]int{}, make([]bool, len(earlier))
	for i, f := range earlier {
		waiting[key(f)] = append(waiting[key(f)], i)
	}
	for _, f := range later {
		candidates := waiting[key(f)]
		if at := slices.IndexFunc(candidates, func(i int) bool { return !taken[i] && earlier[i].Severity.Rank() <= f.Severity.Rank() }); at >= 0 {
			taken[candidates[at]] = true
		} else {
			laterLeft = append(laterLeft, f)
		}
	}
	for i, f := range earlier {
		if !taken[i] {
			earlierLeft = append(earlierLeft, f)
		}
	}
	return laterLeft, earlierLeft
}
