package reading

import (
	"path"
	"strings"

	"github.com/skillatlas/skillatlas/index/git"
	"github.com/skillatlas/skillatlas/index/model"
)

// ChangeDates returns a function that gives the day of an item's last commit, or "". It may have to wait for git.
func (r *Repo) ChangeDates() func(*model.Item) string {
	subjects := make([]git.Subject, len(r.Catalog.Items))
	for i, item := range r.Catalog.Items {
		subjects[i] = gitPathsOfItem(item)
	}
	days := r.dates.Of(subjects)
	return func(item *model.Item) string { return days[gitPathsOfItem(item)] }
}

// History returns the commits of a local checkout, and an empty history for any other repository. It may have to wait for git.
func (r *Repo) History() *git.History { return r.dates.History() }

func gitPathsOfItem(item *model.Item) git.Subject {
	if item.Kind == model.Skill && strings.EqualFold(path.Base(item.Path), "SKILL.md") {
		return git.Subject{Path: path.Dir(item.Path), File: item.Path}
	}
	return git.Subject{Path: item.Path, File: item.Path}
}
