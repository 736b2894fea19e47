package snapshot

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/internal/config"
	"github.com/skillatlas/skillatlas/index/internal/lint"
	"github.com/skillatlas/skillatlas/index/internal/reading"
	"github.com/skillatlas/skillatlas/index/model"
)

// applyDismissals marks the overlaps that a repository accepts, and reports
// each entry that matches none.
func (s *Snapshot) applyDismissals(repos []*reading.Repo) {
	var position map[[2]string]int
	for _, r := range repos {
		for _, entry := range r.Config.Dismiss {
			if position == nil {
				position = map[[2]string]int{}
				for i, o := range s.Overlaps {
					position[[2]string{o.A, o.B}], position[[2]string{o.B, o.A}] = i, i
				}
			}
			a, aKnown := s.dismissed(r, entry.A)
			b, bKnown := s.dismissed(r, entry.B)
			switch {
			case !aKnown || !bKnown: // the other repository is not among the sources
			case a == nil || b == nil:
				missing := entry.A
				if a != nil {
					missing = entry.B
				}
				s.reportStale(r, entry, "There is no item at "+missing+".")
			case a.Repo != r.Name && b.Repo != r.Name:
				s.reportStale(r, entry, "A repository can dismiss only pairs with one of its own items.")
			default:
				if at, found := position[[2]string{a.ID, b.ID}]; found {
					s.Overlaps[at].Dismissed = entry.Reason
				} else {
					s.reportStale(r, entry, a.Name+" and "+b.Name+" no longer overlap.")
				}
			}
		}
	}
}

// dismissed finds one side of an entry. A skill's folder stands for its file,
// and a path through a link for the real one.
func (s *Snapshot) dismissed(r *reading.Repo, side string) (item *model.Item, repoKnown bool) {
	at := func(repo, file string) *model.Item {
		inside := strings.TrimSuffix(file, "/") + "/SKILL.md"
		if item := cmp.Or(s.ItemAt(repo, file), s.ItemAt(repo, inside)); item != nil || s.repos[repo] == nil {
			return item
		}
		for _, item := range s.repos[repo].Catalog.Items {
			if slices.ContainsFunc(item.Placements, func(p model.Placement) bool { return p.Path == file || p.Path == inside }) {
				return item
			}
		}
		return nil
	}
	if item := at(r.Name, side); item != nil {
		return item, true
	}
	if repo, file, qualified := strings.Cut(side, ":"); qualified {
		return at(repo, file), s.repos[repo] != nil
	}
	return nil, true
}

func (s *Snapshot) reportStale(r *reading.Repo, entry config.Dismissal, why string) {
	finding := model.Finding{
		Rule: lint.StaleDismissal, Severity: model.Warning, Repo: r.Name, Path: config.File, Line: entry.Line,
		Message: "This entry dismisses nothing. " + why + " Correct or remove it.",
	}
	for _, silence := range r.Config.Silence {
		if silence.Covers(finding.Rule, finding.Path, finding.Message) {
			finding.Silenced = silence.Reason
		}
	}
	s.Findings = append(s.Findings, finding)
}
