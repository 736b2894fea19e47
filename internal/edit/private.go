package edit

import (
	"path"
	"slices"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/patch"
	"github.com/skillatlas/skillatlas/index/source"
)

// exposures objects to each move that takes a file out from under the pattern that keeps it from the team.
func (p *prover) exposures(after *index.Snapshot, files []patch.File) (objections []Remark) {
	moves := slices.DeleteFunc(slices.Clone(files), func(f patch.File) bool { return f.From == "" || f.To == "" || f.From == f.To })
	if len(moves) == 0 {
		return nil
	}
	var trees []*source.Tree
	for _, s := range []*index.Snapshot{p.before, after} {
		tree, err := s.Repo(p.repo).OpenFor(model.ForTeam)
		if err != nil {
			return []Remark{{Repo: p.repo, Message: "No file is moved while it is not known which are private: " + source.Cause(err).Error()}}
		}
		defer tree.Close()
		trees = append(trees, tree)
	}
	// Git answers from the .gitignore on disk, so a patch that changes the one above a file is trusted to keep that file ignored.
	mendsIgnore := func(name string) bool {
		return trees[0].Unshared(name, false) && slices.ContainsFunc(files, func(f patch.File) bool {
			return path.Base(f.From) == ".gitignore" && source.Below(name, path.Dir(f.From))
		})
	}
	for _, move := range moves {
		if !trees[0].Withheld(move.From, false) || trees[1].Withheld(move.To, false) || mendsIgnore(move.From) {
			continue
		}
		objection := Remark{Repo: p.repo, Message: "A file that is ignored or excluded would move to where it is not. Change the pattern first."}
		if p.before.Audience() == model.ForUser {
			objection.Path = move.From
		}
		objections = append(objections, objection)
	}
	return slices.Compact(objections)
}
