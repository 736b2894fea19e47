package edit

import (
	"context"
	"errors"
	"slices"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/lint"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/patch"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/index/source"
)

// maxRounds ends a run in which fixes keep undoing each other.
const maxRounds = 200

// candidate is a fix that is not proved yet.
type candidate struct {
	finding model.Finding
	patch   *patch.Patch
}

// round proves the fixes that can be made from one state of the files. Those that touch the same bytes wait for the next round.
type round struct {
	*prover
	accepted []candidate
	refused  []Unfixed
	// merged is the patch of the accepted fixes, and proof is its proof.
	merged *patch.Patch
	proof  Proof
}

// fixAll repeats rounds in memory until one accepts nothing. With onlyPrintable, it leaves out the fixes that would show a secret.
func (q Query) fixAll(ctx context.Context, s *index.Snapshot, onlyPrintable bool) (Answer, error) {
	answer := Answer{Repo: q.Repo, Cautions: []Remark{}, Fixes: []Fix{}}
	p, err := newProver(s, q.Repo)
	if err != nil {
		return answer, err
	}
	for turn := range maxRounds {
		r := &round{prover: p, refused: []Unfixed{}}
		candidates, err := r.propose(q, onlyPrintable)
		if err == nil {
			err = r.accept(ctx, candidates)
		}
		if err != nil || len(r.accepted) == 0 {
			answer.Unfixed = r.refused
			return answer, err
		}
		for _, c := range r.accepted {
			if turn > 0 {
				c.patch = nil
			}
			answer.Fixes = append(answer.Fixes, Fix{Finding: c.finding, Patch: c.patch})
		}
		for _, caution := range r.proof.Cautions {
			if !slices.Contains(answer.Cautions, caution) {
				answer.Cautions = append(answer.Cautions, caution)
			}
		}
		if answer.Patch, err = answer.Patch.Then(r.merged); err != nil {
			return answer, err
		}
		p.before = r.proof.After
	}
	return answer, question.Invalid("the fixes of %s do not come to an end; ask for one rule at a time", q.Repo)
}

// propose asks the rules for the fixes of the selected findings, and returns those that can be made together.
func (r *round) propose(q Query, onlyPrintable bool) (candidates []candidate, err error) {
	repo := r.before.Repo(r.repo)
	tree, err := repo.Open()
	if err != nil {
		return nil, question.Invalid("%s cannot be read: %v", r.repo, source.Cause(err))
	}
	defer tree.Close()
	var together *patch.Patch
	for _, finding := range r.before.Findings {
		if !q.selects(finding) {
			continue
		}
		editor, c := patch.NewEditor(tree), candidate{finding: finding}
		if err = lint.Fix(editor, repo.Catalog.Items, repo.Edges, finding); err == nil {
			c.patch, err = editor.Patch()
		}
		switch {
		case err != nil:
		case c.patch.Empty():
			err = errors.New("its fix changes nothing")
		case onlyPrintable:
			_, err = c.patch.Diff()
		}
		if err != nil {
			r.refused = append(r.refused, Unfixed{finding, display.Sentence(err.Error())})
		} else if merged, err := patch.Merge(together, c.patch); err == nil {
			together, candidates = merged, append(candidates, c)
		}
	}
	return candidates, nil
}

// accept proves some fixes together with those accepted so far, and splits them only if that fails.
func (r *round) accept(ctx context.Context, candidates []candidate) error {
	if len(candidates) == 0 {
		return nil
	}
	all := slices.Concat(r.accepted, candidates)
	patches, findings := make([]*patch.Patch, len(all)), make([]model.Finding, len(all))
	for i, c := range all {
		patches[i], findings[i] = c.patch, c.finding
	}
	merged, err := patch.Merge(patches...)
	if err != nil {
		return err
	}
	proof, err := r.prove(ctx, merged, findings)
	switch {
	case err != nil:
		return err
	case len(proof.Objections) == 0:
		r.accepted, r.merged, r.proof = all, merged, proof
		return nil
	case len(candidates) == 1:
		r.refuse(candidates[0], proof.Objections[0])
		return nil
	}
	if rest := r.withoutCulprits(candidates, proof.Objections); len(rest) < len(candidates) {
		return r.accept(ctx, rest)
	}
	if err := r.accept(ctx, candidates[:len(candidates)/2]); err != nil {
		return err
	}
	return r.accept(ctx, candidates[len(candidates)/2:])
}

// withoutCulprits refuses each fix that alone concerns the file of an objection, which saves searching for it by halves.
func (r *round) withoutCulprits(candidates []candidate, objections []Remark) (rest []candidate) {
	concerned := map[string][]int{}
	for i, c := range candidates {
		names := []string{c.finding.Path}
		for _, file := range c.patch.Files() {
			names = append(names, file.From, file.To)
		}
		for _, name := range names {
			concerned[name] = slices.Compact(append(concerned[name], i))
		}
	}
	for i, c := range candidates {
		if at := slices.IndexFunc(objections, func(o Remark) bool {
			return o.Repo == r.repo && slices.Equal(concerned[o.Path], []int{i})
		}); at >= 0 {
			r.refuse(c, objections[at])
		} else {
			rest = append(rest, c)
		}
	}
	return rest
}

func (r *round) refuse(c candidate, objection Remark) {
	if objection.Path == c.finding.Path {
		objection.Path = ""
	}
	r.refused = append(r.refused, Unfixed{c.finding, objection.String()})
}
