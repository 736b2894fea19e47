package judge

import (
	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/index/source"
)

type file struct{ repo, path string }

// fileSet is true for the files that it holds.
type fileSet map[file]bool

func (f fileSet) holds(item *model.Item) bool { return f[file{item.Repo, item.Path}] }

// privateFiles returns the files of items and of edges that the user sees and a team may not. Nothing in them is judged, because
// verdicts go into a shared file.
func privateFiles(s *index.Snapshot) (fileSet, error) {
	private := fileSet{}
	for _, repo := range s.Repos {
		r := s.Repo(repo.Name)
		if r.Origin.Audience != model.ForUser || len(r.Catalog.Items) == 0 {
			continue
		}
		tree, err := r.OpenFor(model.ForTeam)
		if err == nil {
			check := func(path string) {
				if _, known := private[file{r.Name, path}]; !known {
					private[file{r.Name, path}] = tree.Excluded(path, false)
				}
			}
			for _, item := range r.Catalog.Items {
				check(item.Path)
			}
			for _, edge := range r.Edges {
				check(edge.Path)
			}
			err = tree.Err()
			tree.Close()
		}
		if err != nil {
			return nil, question.Invalid("source %s cannot be judged: %v", r.Name, source.Cause(err))
		}
	}
	return private, nil
}
