package copies

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/git"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/source"
)

const (
	// A namesake is a copy if it shares sharedByNamesakes of its text with some version of the upstream. One that is known to be a copy
	// gets a base from sharedByCopies on.
	sharedByNamesakes, sharedByCopies = 0.5, 0.3
	// maxCandidates is how many items of a group are tried as its upstream, those with the longest history first.
	maxCandidates = 32
)

// Lineage is an upstream with its copies, or a family whose upstream is unknown.
type Lineage struct {
	Upstream *model.Item
	// NamedBy is "flag", "lock" or "history", and is empty without an upstream.
	NamedBy string
	Copies  []Origin
}

// group holds the items that may be copies of each other: those of one kind and name, and the members of their families.
type group struct{ items []*model.Item }

type groups struct {
	all    []*group
	byItem map[string]*group
}

func bareName(item *model.Item) string { return item.Name[strings.LastIndexByte(item.Name, ':')+1:] }

func groupsOf(s *index.Snapshot) groups {
	type key struct{}
	return index.Derived(s, key{}, func() groups {
		keysOf := func(item *model.Item) []string {
			if item.Kind.Callable() || item.Kind == model.Rule || item.Kind == model.OutputStyle {
				return []string{s.FamilyOrSelf(item.ID), string(item.Kind) + " " + strings.ToLower(bareName(item))}
			}
			return []string{s.FamilyOrSelf(item.ID)}
		}
		sharing := map[string][]*model.Item{}
		for _, item := range s.Items {
			for _, key := range keysOf(item) {
				sharing[key] = append(sharing[key], item)
			}
		}
		found, seen := groups{byItem: map[string]*group{}}, map[*model.Item]bool{}
		for _, first := range s.Items {
			if seen[first] {
				continue
			}
			g := &group{[]*model.Item{first}}
			seen[first] = true
			for i := 0; i < len(g.items); i++ {
				for _, key := range keysOf(g.items[i]) {
					for _, item := range sharing[key] {
						if !seen[item] {
							g.items, seen[item] = append(g.items, item), true
						}
					}
					delete(sharing, key)
				}
			}
			if len(g.items) > 1 {
				found.all = append(found.all, g)
				for _, item := range g.items {
					found.byItem[item.ID] = g
				}
			}
		}
		return found
	})
}

// member is an item of a group, with its versions.
type member struct {
	item    *model.Item
	history *git.History
	// now is nil if the files cannot be read. past has the newest version first.
	now  *version
	past []*version
	lock lockEntry
}

// reader reads the members of groups, with one tree and one git process for each repository.
type reader struct {
	*index.Snapshot
	open map[string]*openRepo
}

type openRepo struct {
	tree    *source.Tree
	history *git.History
	objects *git.Objects
	locks   map[string]lockFile
}

func (r reader) read(item *model.Item) *member {
	repo, known := r.open[item.Repo]
	if !known {
		if tree, err := r.Repo(item.Repo).Open(); err == nil {
			history := r.Repo(item.Repo).History()
			repo = &openRepo{tree, history, history.Objects(), map[string]lockFile{}}
		}
		r.open[item.Repo] = repo
	}
	if repo == nil {
		return &member{item: item}
	}
	m := &member{item: item, history: repo.history, now: presentVersion(repo.tree, item), lock: repo.lockEntryOf(item)}
	if m.now != nil {
		m.past = pastVersions(repo.history, repo.objects, repo.tree, item.Path)
	}
	return m
}

func (r reader) close() {
	for _, repo := range r.open {
		if repo != nil {
			repo.tree.Close()
			repo.objects.Close()
		}
	}
}

// Lineages lists every upstream with its copies, and the families that have none. upstream is as for OriginOf.
func Lineages(s *index.Snapshot, upstream string) (all []Lineage) {
	r := reader{s, map[string]*openRepo{}}
	defer r.close()
	for _, g := range groupsOf(s).all {
		all = append(all, g.lineagesWith(r, upstream)...)
	}
	return all
}

func (g *group) lineages(s *index.Snapshot, upstream string) []Lineage {
	r := reader{s, map[string]*openRepo{}}
	defer r.close()
	return g.lineagesWith(r, upstream)
}

func (g *group) lineagesWith(r reader, upstream string) []Lineage {
	// A commit changes the history without making a new snapshot, so the commits are part of the key.
	type key struct {
		group             *group
		upstream, commits string
	}
	var commits strings.Builder
	for _, item := range g.items {
		commits.WriteString(r.Repo(item.Repo).Commit)
	}
	return index.Derived(r.Snapshot, key{g, upstream, commits.String()}, func() []Lineage {
		members := make([]*member, len(g.items))
		for i, item := range g.items {
			members[i] = r.read(item)
		}
		return sortIntoLineages(r.Snapshot, members, upstream)
	})
}

func sortIntoLineages(s *index.Snapshot, members []*member, named string) (lineages []Lineage) {
	upstreamOf, namedBy := findUpstreams(s, members, named)
	positions := map[string]int{}
	for _, m := range members {
		if namedBy[m] != "" {
			continue
		}
		key, lineage := s.FamilyOrSelf(m.item.ID), Lineage{}
		origin := Origin{Copy: m.item, State: Unknown, Reason: "No copy has a history that explains the others. Name the upstream."}
		if up := upstreamOf[m]; up != nil {
			key, lineage, origin = "from "+up.item.ID, Lineage{Upstream: up.item, NamedBy: namedBy[up]}, place(m, up)
		} else if m.lock.Source != "" {
			origin.Reason = "Its " + lockName + " names an upstream that is not among the sources."
		}
		if _, known := positions[key]; !known {
			positions[key], lineages = len(lineages), append(lineages, lineage)
		}
		lineages[positions[key]].Copies = append(lineages[positions[key]].Copies, origin)
	}
	return slices.DeleteFunc(lineages, func(l Lineage) bool { return l.Upstream == nil && s.FamilyOf(l.Copies[0].Copy.ID) == nil })
}

// findUpstreams gives the upstream of each copy that has one, and tells how each upstream was found.
func findUpstreams(s *index.Snapshot, members []*member, named string) (upstreamOf map[*member]*member, namedBy map[*member]string) {
	upstreamOf, namedBy = map[*member]*member{}, map[*member]string{}
	free := func(m *member) bool { return upstreamOf[m] == nil && namedBy[m] == "" }
	related := func(up, m *member) bool {
		return m != up && (s.FamilyOrSelf(m.item.ID) == s.FamilyOrSelf(up.item.ID) || up.resembles(m, sharedByNamesakes))
	}
	adopt := func(up *member, by string) {
		for _, m := range members {
			if free(m) && (by == "flag" || m.lock.Source == "") && related(up, m) {
				upstreamOf[m], namedBy[up] = up, cmp.Or(namedBy[up], by)
			}
		}
	}
	candidates := slices.Clone(members)
	slices.SortStableFunc(candidates, func(a, b *member) int { return len(b.past) - len(a.past) })
	for _, up := range candidates {
		if up.item.Repo == named && free(up) &&
			!slices.ContainsFunc(members, func(m *member) bool { return m.item.Repo == named && free(m) && m.precedes(up) }) {
			adopt(up, "flag")
		}
	}
	for _, m := range members {
		at := slices.IndexFunc(candidates, func(up *member) bool { return up != m && upstreamOf[up] == nil && m.lock.names(s, up.item) })
		if at >= 0 && free(m) {
			upstreamOf[m], namedBy[candidates[at]] = candidates[at], cmp.Or(namedBy[candidates[at]], "lock")
		}
	}
	for _, up := range candidates {
		if namedBy[up] == "lock" {
			adopt(up, "lock")
		}
	}
	for _, up := range candidates[:min(len(candidates), maxCandidates)] {
		open := func(m *member) bool { return free(m) && m.lock.Source == "" }
		if open(up) && slices.ContainsFunc(members, func(m *member) bool { return open(m) && up.precedes(m) }) &&
			!slices.ContainsFunc(members, func(m *member) bool { return open(m) && m.precedes(up) }) {
			adopt(up, "history")
		}
	}
	return upstreamOf, namedBy
}

// newestLike returns the index of the newest past version with the same files as v, or -1.
func (m *member) newestLike(v *version) int {
	return slices.IndexFunc(m.past, func(old *version) bool { return v != nil && old.id == v.id })
}

// first returns the oldest version that is known.
func (m *member) first() *version {
	if len(m.past) == 0 {
		return m.now
	}
	return m.past[len(m.past)-1]
}

// resembles reports whether the own file of some version shares enough text with that of another item, now or at first.
func (m *member) resembles(other *member, enough float64) bool {
	return m.now != nil && other.now != nil && slices.ContainsFunc(append([]*version{m.now}, m.past...), func(v *version) bool {
		_, now := v.files[""].compare(other.now.files[""])
		_, atFirst := v.files[""].compare(other.first().files[""])
		return max(now, atFirst) >= enough
	})
}

// precedes reports whether this item's history explains another item, and the other's does not explain this one as well.
func (m *member) precedes(other *member) bool {
	if m == other || len(m.past) == 0 || other.now == nil || !m.resembles(other, sharedByNamesakes) {
		return false
	}
	// An item that began as a later version of another one is its copy.
	at, edits := nearest(other.first(), m.past)
	late := m.past[at].id != m.first().id
	if len(other.past) > 0 {
		if otherAt, otherEdits := nearest(m.first(), other.past); other.past[otherAt].id != other.first().id {
			return late && edits < otherEdits
		}
	}
	if late {
		return true
	}
	// Both began alike, so the earlier is the original. Two lone versions that differ may both come from elsewhere.
	if len(other.past) > 0 && !m.history.Shallow && !other.history.Shallow {
		if order := m.history.Commit(m.first().at).Time.Compare(other.history.Commit(other.first().at).Time); order != 0 {
			return order < 0 && (edits == 0 || len(m.past) > 1)
		}
		// Of two that began together, such as a skill and its mirror, the one that was kept up is the original.
		if len(m.past) > 1 && len(other.past) == 1 {
			return true
		}
	}
	if m.now.id == other.now.id {
		return m.item.Repo == other.item.Repo && !m.item.ForOthers() && other.item.ForOthers()
	}
	return m.newestLike(other.now) >= 0 && other.newestLike(m.now) < 0
}
