package index

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/config"
	"github.com/skillatlas/skillatlas/index/lint"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/reading"
)

// dismissalMatcher applies the "dismiss" entries of .skillatlas.yaml. Each entry names two items whose similar descriptions
// the repository's authors accept.
type dismissalMatcher struct {
	*Snapshot
	// overlapsOf maps two families of copies to the indexes of their pairs in Snapshot.Overlaps.
	overlapsOf map[[2]string][]int
	// placements maps a repository name, and then a file path, to the first item found at that path.
	placements map[string]map[string]*model.Item
}

// applyDismissals marks as dismissed the overlaps that a repository's .skillatlas.yaml accepts, and reports each
// "dismiss" entry that matches no overlap.
func (s *Snapshot) applyDismissals(repos []*reading.Repo) {
	if !slices.ContainsFunc(repos, func(r *reading.Repo) bool { return len(r.Config.Dismiss) > 0 }) {
		return
	}
	d := dismissalMatcher{s, map[[2]string][]int{}, map[string]map[string]*model.Item{}}
	for i, o := range s.Overlaps {
		families := d.familiesOf(o.A, o.B)
		d.overlapsOf[families] = append(d.overlapsOf[families], i)
	}
	for _, r := range repos {
		var stale []model.Finding
		for _, entry := range r.Config.Dismiss {
			if why := d.applyDismissal(r.Name, entry); why != "" {
				stale = append(stale, model.Finding{
					Rule: lint.StaleDismissal, Severity: model.Warning, Repo: r.Name, Path: config.File, Line: entry.Line,
					Subject: entry.A + " " + entry.B, Message: "This entry dismisses nothing. " + why + " Correct or remove it.",
				})
			}
		}
		config.ApplySilences(r.Config.Silence, stale)
		model.SetFindingKeys(stale)
		s.Findings = append(s.Findings, stale...)
	}
}

func (d dismissalMatcher) familiesOf(a, b string) [2]string {
	return model.PairKey(d.FamilyOrSelf(a), d.FamilyOrSelf(b))
}

// applyDismissal marks the overlap that one "dismiss" entry of .skillatlas.yaml names, and those between copies of its two items. If
// there is no such overlap, it returns the reason.
func (d dismissalMatcher) applyDismissal(repo string, entry config.Dismissal) (whyStale string) {
	a, aKnown := d.findNamedItem(repo, entry.A)
	b, bKnown := d.findNamedItem(repo, entry.B)
	switch {
	case !aKnown || !bKnown: // the other repository is not among the sources
		return ""
	case a == nil:
		return "There is no item at " + entry.A + "."
	case b == nil:
		return "There is no item at " + entry.B + "."
	case a.Repo != repo && b.Repo != repo:
		return "A repository can dismiss only pairs with one of its own items."
	case a.Aside != "" || b.Aside != "": // the pair is left out already, as the entry asks
		return ""
	}
	whyStale = a.Name + " and " + b.Name + " no longer overlap."
	for _, at := range d.overlapsOf[d.familiesOf(a.ID, b.ID)] {
		o := &d.Overlaps[at]
		first, second := d.Item(o.A), d.Item(o.B)
		// An entry speaks only for its own repository. One that names another repository covers no pair within its own, since the
		// result of a check would then depend on which sources are given.
		if first.Repo != repo && second.Repo != repo || a.Repo != b.Repo && first.Repo == second.Repo {
			continue
		}
		if named := first == a && second == b || first == b && second == a; named || o.Dismissed == "" {
			o.Dismissed = entry.Reason
		}
		whyStale = ""
	}
	return whyStale
}

// findNamedItem finds the item named by the "a" or "b" field of a "dismiss" entry. repoKnown is false if the field names a
// repository that is not being indexed.
func (d dismissalMatcher) findNamedItem(repo, written string) (item *model.Item, repoKnown bool) {
	if item := d.findItemAtPath(repo, written); item != nil {
		return item, true
	}
	if other, file, qualified := strings.Cut(written, ":"); qualified {
		return d.findItemAtPath(other, file), d.repos[other] != nil
	}
	return nil, true
}

// findItemAtPath finds an item by its path. It also accepts a skill's folder, and a path that leads through a symbolic link.
func (d dismissalMatcher) findItemAtPath(repo, file string) *model.Item {
	inside := strings.TrimSuffix(file, "/") + "/SKILL.md"
	if item := cmp.Or(d.ItemAt(repo, file), d.ItemAt(repo, inside)); item != nil || d.repos[repo] == nil {
		return item
	}
	if d.placements[repo] == nil {
		d.placements[repo] = map[string]*model.Item{}
		for _, item := range slices.Backward(d.repos[repo].Catalog.Items) {
			for _, p := range item.Placements {
				d.placements[repo][p.Path] = item
			}
		}
	}
	return cmp.Or(d.placements[repo][file], d.placements[repo][inside])
}
