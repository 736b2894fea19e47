package index

import (
	"cmp"
	"slices"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/overlap"
	"github.com/skillatlas/skillatlas/index/reading"
	"github.com/skillatlas/skillatlas/index/verdicts"
)

// Claim identifies all copies of an item that have the same description. A stored judgement about one of these copies
// applies to all of them.
type Claim struct{ family, description string }

// Rivalry identifies a pair of competing descriptions, in a fixed order.
type Rivalry [2]Claim

// matchedVerdict is a stored judgement about a pair of items, both of which were found in the snapshot. The field
// FixFor is left empty, since the item to fix differs for each pair of copies.
type matchedVerdict struct {
	model.Judged
	fixFor Claim
}

// verdictKey is the pair that a verdict is about, and the repository in which it applies. An empty repo means all of them.
type verdictKey struct {
	Rivalry
	repo string
}

func (s *Snapshot) descriptionIdentityOf(item *model.Item) Claim {
	return Claim{s.FamilyOrSelf(item.ID), verdicts.Description(item)}
}

// RivalryOf returns a key for a pair of items. All pairs of copies that one stored judgement covers get the same key.
func (s *Snapshot) RivalryOf(a, b *model.Item) Rivalry {
	x, y := s.descriptionIdentityOf(a), s.descriptionIdentityOf(b)
	if x.family > y.family {
		x, y = y, x
	}
	return Rivalry{x, y}
}

// Judged returns the stored judgement on whether two items conflict, or nil.
func (s *Snapshot) Judged(a, b *model.Item) *model.Judged {
	if !s.judgedFamilies[s.FamilyOrSelf(a.ID)] || !s.judgedFamilies[s.FamilyOrSelf(b.ID)] {
		return nil
	}
	rivalry := s.RivalryOf(a, b)
	found, known := s.verdicts[verdictKey{Rivalry: rivalry}]
	if !known && a.Repo == b.Repo {
		found, known = s.verdicts[verdictKey{rivalry, a.Repo}]
	}
	switch {
	case !known:
		return nil
	case found.Fix == "":
	case found.fixFor == s.descriptionIdentityOf(a):
		found.FixFor = a.ID
	default:
		found.FixFor = b.ID
	}
	return &found.Judged
}

// VerdictsFor lists the entries that apply in a repository: its own, and then those of the --verdicts file, which overrule them.
func (s *Snapshot) VerdictsFor(repo string) []verdicts.Entry {
	if r := s.repos[repo]; r != nil {
		return slices.Concat(r.Verdicts, s.named)
	}
	return s.named
}

// applyVerdicts updates the overlaps to match the stored judgements. Judgements in the --verdicts file apply
// everywhere, and judgements in a repository's own file apply only to pairs within that repository.
func (s *Snapshot) applyVerdicts(repos []*reading.Repo, named []verdicts.Entry) {
	s.verdicts, s.judgedFamilies = map[verdictKey]matchedVerdict{}, map[string]bool{}
	conflicts := s.matchVerdicts(named, s.Items, "")
	for _, r := range repos {
		conflicts = append(conflicts, s.matchVerdicts(r.Verdicts, r.Catalog.Items, r.Name)...)
	}
	if len(s.verdicts) == 0 {
		return
	}
	listed := map[verdictKey]bool{}
	for i := range s.Overlaps {
		if o := &s.Overlaps[i]; s.ApplyVerdict(o) {
			listed[s.verdictKeyOf(*o)] = true
		}
	}
	// Add the pairs that were judged to conflict but are not listed yet, because only embeddings, and not shared words, had suggested them.
	for _, o := range s.newOverlaps(conflicts, listed) {
		if at := s.verdictKeyOf(o); !listed[at] && s.ApplyVerdict(&o) && o.Level == model.Conflict {
			listed[at], s.Overlaps = true, append(s.Overlaps, o)
		}
	}
	slices.SortFunc(s.Overlaps, overlap.WorstFirst)
}

func (s *Snapshot) verdictKeyOf(o model.Overlap) verdictKey {
	a, b := s.items[o.A], s.items[o.B]
	return verdictKey{s.RivalryOf(a, b), min(a.Repo, b.Repo)}
}

// matchVerdicts records each stored judgement whose two items are both among the given items, and returns the pairs
// that were judged to conflict.
func (s *Snapshot) matchVerdicts(entries []verdicts.Entry, items []*model.Item, repo string) (conflicts [][2]*model.Item) {
	if len(entries) == 0 {
		return nil
	}
	holders := map[string][]*model.Item{}
	for _, item := range slices.SortedFunc(slices.Values(items), compareByRepoAndPath) {
		if item.Choosable() {
			fingerprint := verdicts.Fingerprint(item)
			holders[fingerprint] = append(holders[fingerprint], item)
		}
	}
	for _, entry := range entries {
		for _, a := range holders[entry.A.Text] {
			for _, b := range nearestCopies(holders[entry.B.Text], a) {
				if a == b || verdicts.Inquire(a, b).Pair != entry.Pair {
					continue
				}
				found := matchedVerdict{model.Judged{
					Verdict: entry.Verdict, Reason: entry.Reason, By: entry.By, Request: entry.Request, Fix: entry.Fix,
				}, s.descriptionIdentityOf(b)}
				if entry.FixFor == "a" {
					found.fixFor = s.descriptionIdentityOf(a)
				}
				s.verdicts[verdictKey{s.RivalryOf(a, b), repo}] = found
				s.judgedFamilies[s.FamilyOrSelf(a.ID)], s.judgedFamilies[s.FamilyOrSelf(b.ID)] = true, true
				if entry.Verdict == model.RuledConflict {
					conflicts = append(conflicts, [2]*model.Item{a, b})
				}
			}
		}
	}
	return conflicts
}

func compareByRepoAndPath(x, y *model.Item) int {
	return cmp.Or(cmp.Compare(x.Repo, y.Repo), cmp.Compare(x.Path, y.Path))
}

// nearestCopies returns the few copies whose paths sort closest to an item's, so that a pair with many copies is not tried in every
// combination.
func nearestCopies(copies []*model.Item, to *model.Item) []*model.Item {
	const tried = 8
	at, _ := slices.BinarySearchFunc(copies, to, compareByRepoAndPath)
	from := max(0, min(at-tried/2, len(copies)-tried))
	return copies[from:min(len(copies), from+tried)]
}

// newOverlaps makes an overlap of each pair that is not listed yet and whose items can load together. The worst come first.
func (s *Snapshot) newOverlaps(pairs [][2]*model.Item, listed map[verdictKey]bool) (overlaps []model.Overlap) {
	var scopeOf func(a, b *model.Item) model.Scope
	for _, pair := range pairs {
		a, b := pair[0], pair[1]
		o := model.Overlap{A: min(a.ID, b.ID), B: max(a.ID, b.ID)}
		if listed[s.verdictKeyOf(o)] {
			continue
		}
		if scopeOf == nil {
			scopeOf = s.analysis.Scopes(s.Contexts)
		}
		if o.Scope = scopeOf(a, b); o.Scope != "" && o.Scope != model.Across {
			o.Score = s.analysis.Score(a, b)
			overlaps = append(overlaps, o)
		}
	}
	slices.SortFunc(overlaps, overlap.WorstFirst)
	return overlaps
}

// ApplyVerdict updates an overlap to match the stored verdict on its pair, and reports whether there is one.
func (s *Snapshot) ApplyVerdict(o *model.Overlap) bool {
	a, b := s.items[o.A], s.items[o.B]
	if o.Judged = s.Judged(a, b); o.Judged == nil {
		return false
	}
	front := o.Front
	o.Level, o.Relation, o.Front = model.Near, "", ""
	switch o.Judged.Verdict {
	case model.RuledConflict:
		o.Level = model.Conflict
	case model.RuledWrapper:
		// A stored judgement does not say which of the two items is the wrapper, so the wrapper is named only if a call between
		// them was found.
		o.Relation, o.Front = model.Wrapper, front
		if front == "" && s.Handoff(a.ID, b.ID) != nil {
			o.Front = a.ID
		} else if front == "" && s.Handoff(b.ID, a.ID) != nil {
			o.Front = b.ID
		}
	case model.RuledNear, model.RuledDistinct:
	}
	return true
}
