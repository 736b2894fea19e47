package plan

import (
	"fmt"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/model"
)

// driftFrom is the share of text that two copies with different descriptions must have in common to count as drifted. With
// less, one was probably adapted to another subject on purpose.
const driftFrom = 0.85

// drift is a family of copies whose bodies differ. first and other are two members that show the difference.
type drift struct {
	family       string
	members      []*model.Item
	first, other *model.Item
}

// planReconciliations adds actions for drifted copies. Each family gets its own, unless one place mirrors another.
func (p *planner) planReconciliations() {
	var drifts []drift
	familiesIn := map[place]map[string]bool{}
	for _, family := range p.Families {
		for _, id := range family.Members {
			home := homePlace(p.Item(id))
			if familiesIn[home] == nil {
				familiesIn[home] = map[string]bool{}
			}
			familiesIn[home][family.ID] = true
		}
		if family.Identical {
			continue
		}
		members := slices.DeleteFunc(p.copiesInUse(family), func(item *model.Item) bool { return p.stale[item] })
		if at := slices.IndexFunc(members, func(item *model.Item) bool { return p.upstreams[item] }); at > 0 {
			members[0], members[at] = members[at], members[0]
		}
		at := slices.IndexFunc(members, func(item *model.Item) bool { return hasDrifted(members[0], item) })
		if at >= 0 {
			drifts = append(drifts, drift{family.ID, members, members[0], members[at]})
		}
	}
	sizes := p.countBy(homeOf)
	for _, group := range groupBy(drifts, func(d drift) [2]place { return [2]place{homePlace(d.first), homePlace(d.other)} }) {
		a, b, shared := homePlace(group[0].first), homePlace(group[0].other), 0
		for family := range familiesIn[a] {
			if a != b && familiesIn[b][family] {
				shared++
			}
		}
		if mirrors(shared, min(sizes[a], sizes[b])) {
			p.reconcile(group)
			continue
		}
		for one := range slices.Chunk(group, 1) {
			p.reconcile(one)
		}
	}
}

func homePlace(item *model.Item) place { return place{item.Repo, homeOf(item)} }

// copiesInUse returns the copies that some assistant reads, which leaves out samples, translations and templates. If no copy
// is read, it returns all the usable ones.
func (p *planner) copiesInUse(family model.Family) []*model.Item {
	var all, read []*model.Item
	for _, id := range family.Members {
		if item := p.Item(id); item.Aside == "" && item.Status.Usable() && !p.leaving[item] {
			all = append(all, item)
			if item.Status != model.Library || len(item.Assistants) > 0 {
				read = append(read, item)
			}
		}
	}
	if read == nil {
		return all
	}
	return read
}

// hasDrifted reports whether two copies differ. It ignores what a copy has to change: its frontmatter and the name of its plugin.
func hasDrifted(a, b *model.Item) bool {
	words := func(item *model.Item) []string {
		body := item.Body
		for _, plugin := range slices.SortedFunc(slices.Values([]string{a.Plugin, b.Plugin}), func(x, y string) int { return len(y) - len(x) }) {
			if plugin != "" {
				body = strings.NewReplacer(plugin+":", "", plugin, "").Replace(body)
			}
		}
		return strings.Fields(body)
	}
	return a.Body != b.Body && !slices.Equal(words(a), words(b)) && (a.Description == b.Description || sharedText(a, b) >= driftFrom)
}

func (d drift) between() string {
	a, b := d.first.Repo, d.other.Repo
	if a == b {
		a, b = homeOf(d.first), homeOf(d.other)
	}
	if a == b {
		return "within " + a
	}
	return "between " + min(a, b) + " and " + max(a, b)
}

// homeOf names the folder that holds an item's skills, agents or commands folder.
func homeOf(item *model.Item) string {
	folder, _, found := strings.Cut("/"+item.Path, "/"+string(item.Kind)+"s/")
	if !found {
		folder = "/" + folderOf(item)
	}
	return display.Either(folder == "" || folder == "/.", "the top folder", strings.TrimPrefix(folder, "/")+"/")
}

func (p *planner) reconcile(group []drift) {
	action := Action{Type: Reconcile}
	var items, firsts []*model.Item
	for _, d := range group {
		where := d.other.Path
		if d.other.Repo != d.first.Repo {
			where = d.other.Repo + "/" + where
		}
		evidence := evidenceAt(d.first, d.first.BodyLine, "Its copy %s has %.0f%% of the same text.",
			where, min(100*sharedText(d.first, d.other), 99))
		evidence.Other, evidence.Family = d.other.ID, d.family
		action.Evidence, items, firsts = append(action.Evidence, evidence), append(items, d.members...), append(firsts, d.first)
	}
	copies := display.Either(len(group) > 1, "the copies", fmt.Sprintf("the %d copies", len(items))) + " of " + labels(firsts)
	action.Message = fmt.Sprintf(display.Either(p.withHistory, "Make %s the same again: they differ %s.", "Compare %s: they differ %s."),
		copies, group[0].between())
	action.Why = "An edit to one copy has not reached the others. Carry it over, then keep one copy and link to it, or share it as a plugin."
	p.add(action, worthOfDrift, items, nil)
}
