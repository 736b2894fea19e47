package index

import (
	"slices"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/reading"
)

type teamViewOf string

// TeamView returns a snapshot in which a repository is as its team sees it: without the home folder, personal settings and files that
// git ignores. For the user's own snapshot, that reads the repository and those that supply its plugins again, once.
func (s *Snapshot) TeamView(repo string) (*Snapshot, error) {
	if s.Audience() != model.ForUser && !slices.ContainsFunc(s.Repos, func(r model.Repo) bool { return r.Personal }) {
		return s, nil
	}
	type outcome struct {
		team *Snapshot
		err  error
	}
	read := Derived(s, teamViewOf(repo), func() outcome {
		needed := map[string]bool{repo: true}
		for _, context := range s.repos[repo].Catalog.Contexts {
			for member := range context.All() {
				needed[member.Item.Repo] = true
			}
		}
		var repos []*reading.Repo
		for _, r := range slices.DeleteFunc(slices.Clone(s.Repos), func(r model.Repo) bool { return r.Personal || !needed[r.Name] }) {
			shared, err := s.repos[r.Name].ReadForTeam()
			if err != nil {
				return outcome{err: err}
			}
			repos = append(repos, shared)
		}
		return outcome{team: s.With(s.Join(repos), nil)}
	})
	return read.team, read.err
}
