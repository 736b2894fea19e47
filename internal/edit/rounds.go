package edit

import (
	"cmp"
	"context"
	"errors"
	"path"
	"slices"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/lint"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/patch"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/index/resolve"
	"github.com/skillatlas/skillatlas/index/source"
)

// maxRounds ends a run in which fixes keep undoing each other.
const maxRounds = 200

// maxFollowUps is how many times in a row a fix may uncover findings that other fixes end.
const maxFollowUps = 3

// fixSet says which of the fixes are wanted.
type fixSet int

const (
	everyFix fixSet = iota
	// printable leaves out the fixes that would show a secret.
	printable
	// standalone leaves out those that build on other fixes too, so one round is enough.
	standalone
)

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
	// onlyPrintable leaves out the fixes that would show a secret.
	onlyPrintable bool
	outcome
}

// outcome is the patch of some fixes and of those that must follow them, with its proof.
type outcome struct {
	merged    *patch.Patch
	followUps []candidate
	proof     Proof
}

// fixAll repeats rounds in memory until one accepts nothing.
func (q Query) fixAll(ctx context.Context, s *index.Snapshot, wanted fixSet) (Answer, error) {
	answer := Answer{Repo: q.Repo, Cautions: []Remark{}, Fixes: []Fix{}}
	p, err := newProver(s, q.Repo)
	if err != nil {
		return answer, err
	}
	for turn := range maxRounds {
		r := &round{prover: p, onlyPrintable: wanted != everyFix}
		selected := slices.DeleteFunc(slices.Clone(p.before.Findings), func(f model.Finding) bool { return !q.selects(f) })
		candidates, _, refused, err := r.propose(ctx, p.before, selected)
		if err == nil {
			err = r.accept(ctx, candidates)
		}
		if err != nil || len(r.accepted) == 0 {
			answer.Unfixed = append(append([]Unfixed{}, refused...), r.refused...)
			return answer, err
		}
		followed := map[string]bool{}
		for _, c := range r.followUps {
			for _, name := range c.paths() {
				followed[name] = true
			}
		}
		for _, c := range slices.Concat(r.accepted, r.followUps) {
			if turn > 0 || slices.ContainsFunc(c.paths(), func(name string) bool { return followed[name] }) {
				c.patch = nil
			}
			answer.Fixes = append(answer.Fixes, Fix{Finding: c.finding, Patch: c.patch})
		}
		for _, caution := range r.proof.Cautions {
			if !slices.Contains(answer.Cautions, caution) {
				answer.Cautions = append(answer.Cautions, caution)
			}
		}
		if answer.Patch, err = answer.Patch.Then(r.merged); err != nil || wanted == standalone {
			return answer, err
		}
		p.before = r.proof.After
	}
	return answer, question.Invalid("the fixes of %s do not come to an end; ask for one rule at a time", q.Repo)
}

// propose asks the rules for the fixes of some findings, and returns those that can be made together.
func (r *round) propose(
	ctx context.Context, s *index.Snapshot, findings []model.Finding,
) (candidates []candidate, together *patch.Patch, refused []Unfixed, err error) {
	repo := s.Repo(r.repo)
	tree, err := repo.Open()
	if err != nil {
		return nil, nil, nil, question.Invalid("%s cannot be read: %v", r.repo, source.Cause(err))
	}
	defer tree.Close()
	for _, finding := range findings {
		if ctx.Err() != nil {
			return nil, nil, nil, context.Cause(ctx)
		}
		editor, c := patch.NewEditor(tree), candidate{finding: finding}
		if err = lint.Fix(editor, repo.Catalog.Items, repo.Edges, finding); err == nil {
			c.patch, err = editor.Patch()
		}
		switch {
		case err != nil:
		case c.patch.Empty():
			err = errors.New("its fix changes nothing")
		case r.onlyPrintable:
			_, err = c.patch.Diff()
		}
		if err != nil {
			refused = append(refused, Unfixed{finding, display.Sentence(err.Error())})
		} else {
			candidates = append(candidates, c)
		}
	}
	candidates, together = compatible(nil, candidates)
	return candidates, together, refused, nil
}

// compatible returns the fixes that fit a patch and the fixes before them, and the patch with those added. A merge takes time for every
// file of the patch, so it tries all at once, and halves them only if that fails.
func compatible(base *patch.Patch, candidates []candidate) ([]candidate, *patch.Patch) {
	patches := []*patch.Patch{base}
	for _, c := range candidates {
		patches = append(patches, c.patch)
	}
	if merged, err := patch.Merge(patches...); err == nil {
		return candidates, merged
	}
	if len(candidates) <= 1 {
		return nil, base
	}
	first, base := compatible(base, candidates[:len(candidates)/2])
	second, base := compatible(base, candidates[len(candidates)/2:])
	return slices.Concat(first, second), base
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
	result, err := r.proveWithFollowUps(ctx, merged, findings)
	objections := result.proof.Objections
	switch {
	case err != nil:
		return err
	case len(objections) == 0:
		r.accepted, r.outcome = all, result
		return nil
	case len(candidates) == 1:
		r.refuse(candidates[0], objections[0])
		return nil
	}
	first, second := r.split(candidates, objections)
	if err := r.accept(ctx, first); err != nil {
		return err
	}
	return r.accept(ctx, second)
}

// proveWithFollowUps proves a patch. Where it only uncovers findings that have fixes too, as mended frontmatter may, it adds those.
func (r *round) proveWithFollowUps(ctx context.Context, change *patch.Patch, ends []model.Finding) (result outcome, err error) {
	result.merged = change
	for depth := 0; ; depth++ {
		if result.proof, err = r.prove(ctx, result.merged, ends); err != nil || depth == maxFollowUps || len(result.proof.fresh) == 0 {
			return result, err
		}
		followUps, together, _, err := r.propose(ctx, result.proof.After, result.proof.fresh)
		if err != nil || len(followUps) == 0 {
			return result, err
		}
		if result.merged, err = result.merged.Then(together); err != nil {
			return result, err
		}
		result.followUps = append(result.followUps, followUps...)
	}
}

// split refuses each fix that alone concerns the file of an objection, and parts the rest in two. It halves the fixes of all files
// with objections at once, so that many such files cost no more analyses than one.
func (r *round) split(candidates []candidate, objections []Remark) (first, second []candidate) {
	concerned := map[string][]int{}
	for i, c := range candidates {
		for _, name := range c.paths() {
			concerned[name] = slices.Compact(append(concerned[name], i))
		}
	}
	culprits, later := map[int]Remark{}, map[int]bool{}
	for _, objection := range slices.Backward(objections) {
		suspects := concerned[objection.Path]
		// The fix of a manifest can make a plugin load, and so bring findings in any of its files.
		for dir := range resolve.Folders(objection.Path) {
			if suspects == nil && objection.Path != "" {
				suspects = concerned[path.Join(dir, ".claude-plugin/plugin.json")]
			}
		}
		switch {
		case objection.Repo != r.repo:
		case len(suspects) == 1:
			culprits[suspects[0]] = objection
		default:
			for _, i := range suspects[len(suspects)/2:] {
				later[i] = true
			}
		}
	}
	for i, c := range candidates {
		if objection, found := culprits[i]; found {
			r.refuse(c, objection)
		} else if later[i] {
			second = append(second, c)
		} else {
			first = append(first, c)
		}
	}
	if len(first) == len(candidates) {
		return first[:len(first)/2], first[len(first)/2:]
	}
	return first, second
}

// paths lists the files that a fix concerns.
func (c candidate) paths() []string {
	names := []string{c.finding.Path}
	for _, file := range c.patch.Files() {
		names = append(names, cmp.Or(file.From, file.To), cmp.Or(file.To, file.From))
	}
	return names
}

func (r *round) refuse(c candidate, objection Remark) {
	if objection.Path == c.finding.Path {
		objection.Path = ""
	}
	r.refused = append(r.refused, Unfixed{c.finding, objection.String()})
}
