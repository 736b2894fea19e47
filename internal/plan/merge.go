package plan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/vocab"
)

// merger is a proposal to remove one duplicate and keep the other.
type merger struct {
	keep, drop *model.Item
	reason     string
	share      float64
}

// planMerges adds the actions that merge duplicates. Each item that stays gets its own, unless one folder mirrors another.
func (p *planner) planMerges() {
	pairs := p.duplicates()
	slices.SortStableFunc(pairs, func(a, b duplicatePair) int { return cmp.Compare(b.share, a.share) })
	var mergers []merger
	for _, pair := range pairs {
		keep, drop, reason := p.choose(pair.a, pair.b)
		if p.staying[drop] {
			keep, drop, reason = drop, keep, "also replaces another duplicate"
		}
		if !p.leaving[keep] && !p.leaving[drop] && !p.staying[drop] && pair.doOneJob() {
			mergers, p.staying[keep], p.leaving[drop] = append(mergers, merger{keep, drop, reason, pair.share}), true, true
		}
	}
	sizes := p.countBy(folderOf)
	for _, group := range groupBy(append(mergers, p.driftedMirrors(mergers)...), merger.folders) {
		if first := group[0]; first.crossesFolders() && mirrors(len(group), sizes[place{first.drop.Repo, folderOf(first.drop)}]) {
			p.merge(group)
			continue
		}
		for _, ofOne := range groupBy(group, func(m merger) *model.Item { return m.keep }) {
			p.merge(ofOne)
		}
	}
}

// driftedMirrors finds more duplicates between two folders that are known to mirror each other. These pairs conflict, but
// their texts have drifted too far apart for duplicates to find them.
func (p *planner) driftedMirrors(mergers []merger) (found []merger) {
	known := map[[2]place]int{}
	for _, m := range mergers {
		if m.keep.Kind != m.drop.Kind {
			known[m.folders()]++
		}
	}
	between := func(keep, drop *model.Item) int { return known[merger{keep: keep, drop: drop}.folders()] }
	for _, o := range p.Overlaps {
		keep, drop := p.Item(o.A), p.Item(o.B)
		if between(keep, drop) == 0 {
			keep, drop = drop, keep
		}
		free := !p.leaving[keep] && !p.leaving[drop] && !p.staying[keep] && !p.staying[drop]
		if free && between(keep, drop) > 1 && competes(&o) && (duplicatePair{a: keep, b: drop}).doOneJob() {
			found = append(found, merger{keep, drop, "is in the same folder as the others that you keep", sharedText(keep, drop)})
			p.staying[keep], p.leaving[drop] = true, true
		}
	}
	return found
}

// folders returns the folder of the item that stays, and that of the one that goes.
func (m merger) folders() [2]place {
	return [2]place{{m.keep.Repo, folderOf(m.keep)}, {m.drop.Repo, folderOf(m.drop)}}
}

func (m merger) crossesFolders() bool { return m.folders()[0] != m.folders()[1] }

// doOneJob reports whether two similar items are true duplicates. They are not if they fill one template with different
// subjects, or if they are of one kind and run with different models or tools.
func (t duplicatePair) doOneJob() bool {
	if t.a.Kind == t.b.Kind && t.a.Name != t.b.Name && runSettings(t.a) != runSettings(t.b) {
		return false
	}
	a, b := nameWords(t.a), nameWords(t.b)
	holds := func(long, short []string) bool {
		return !slices.ContainsFunc(short, func(word string) bool { return !slices.Contains(long, word) })
	}
	variants := (holds(a, b) || holds(b, a)) && (t.a.Kind != t.b.Kind || len(a) == len(b) || t.share >= variantFrom)
	return t.share >= verbatimFrom && len(t.a.Body) >= shortestBody || t.a.Description == t.b.Description || variants
}

// runSettings returns the fields that decide how an item runs, as one comparable string.
func runSettings(item *model.Item) string {
	f := item.Fields
	return fmt.Sprint([]string{f.Model, f.Effort, f.Agent, f.PermissionMode}, f.Fork, slices.Sorted(slices.Values(f.Tools)))
}

func nameWords(item *model.Item) []string {
	bare := vocab.BareName(item.Name)
	return strings.FieldsFunc(strings.ToLower(bare), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// choose picks the duplicate to keep, by the first criterion in which the two differ.
func (p *planner) choose(a, b *model.Item) (keep, drop *model.Item, reason string) {
	oneIf := func(test bool) int { return map[bool]int{true: 1}[test] }
	for _, criterion := range []struct {
		reason string
		rate   func(*model.Item) int
	}{
		{"comes from a plugin that others use too", func(it *model.Item) int { return oneIf(a.Repo != b.Repo && it.Plugin != "") }},
		{"loads wherever the other does", func(it *model.Item) int {
			return oneIf(a.Plugin+b.Plugin == "") * -len(strings.TrimPrefix(it.Root, "."))
		}},
		{"is used more", func(it *model.Item) int { return p.Use(it.ID).Count }},
		{"is called by more items", func(it *model.Item) int { return len(p.callers[it.ID]) }},
		{"is a skill, the form that can hold supporting files", func(it *model.Item) int { return oneIf(it.Kind == model.Skill) }},
		{"has more supporting files", func(it *model.Item) int { return len(it.Files) }},
		{"has the fuller text", func(it *model.Item) int { return len(it.Source) }},
	} {
		switch cmp.Compare(criterion.rate(a), criterion.rate(b)) {
		case 1:
			return a, b, criterion.reason
		case -1:
			return b, a, criterion.reason
		}
	}
	return a, b, "is no different, so either will do"
}

func (p *planner) merge(group []merger) {
	action := Action{Type: Merge}
	var keeps, drops []*model.Item
	for _, m := range group {
		keeps, drops, action.TokensSaved = append(keeps, m.keep), append(drops, m.drop), action.TokensSaved+entryTokens(m.drop)
		evidence := evidenceAt(m.drop, m.drop.BodyLine, "%.0f%% of its text is that of %s (%s). That one %s.",
			100*m.share, label(m.keep), m.keep.Path, m.reason)
		evidence.Other = m.keep.ID
		action.Evidence, action.Keep = append(action.Evidence, evidence), append(action.Keep, m.keep.ID)
	}
	action.Keep, keeps = distinct(action.Keep), distinct(keeps)
	first := group[0]
	action.Why = fmt.Sprintf("They load together and have much the same text. Keep %s: it %s.", first.keep.Name, first.reason)
	switch {
	case len(group) == 1 && first.keep.Name == first.drop.Name:
		action.Message = fmt.Sprintf("Merge %s in %s into its duplicate in %s.", label(first.drop), commonFolder(drops), commonFolder(keeps))
	case len(group) == 1:
		action.Message = fmt.Sprintf("Merge %s into %s.", label(first.drop), label(first.keep))
	case len(keeps) == 1:
		action.Message = fmt.Sprintf("Merge %s into %s.", labels(drops), label(first.keep))
	default:
		action.Message = fmt.Sprintf("Merge %s in %s into their duplicates in %s.", labels(drops), commonFolder(drops), commonFolder(keeps))
		action.Why = fmt.Sprintf("Each loads beside an item with much the same text. For example, keep %s and remove %s: the first %s.",
			first.keep.Path, first.drop.Path, first.reason)
	}
	action.removes = drops
	p.add(action, worthOfDuplicate, slices.Concat(keeps, drops), drops)
}
