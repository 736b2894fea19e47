package review

import (
	"strings"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/model"
)

// reportStatuses reports the items that stop or start loading. Items that do so along with their plugin are not listed separately.
func (r *reportBuilder) reportStatuses() {
	type move struct {
		plugin   string
		from, to model.Status
	}
	withPlugin := map[move]bool{}
	for _, p := range r.pairs {
		if p.before != nil && p.after != nil && p.after.Kind == model.Plugin {
			withPlugin[move{p.after.Plugin, p.before.Status, p.after.Status}] = true
		}
	}
	for _, p := range r.pairs {
		switch item := p.after; {
		case item == nil || item.Aside != "":
		case p.before == nil:
			if !item.Status.Usable() {
				r.add(changeTo(Status, item, item.Line, "It does not load. %s", item.Reason))
			}
		case p.before.Status == item.Status:
		case item.Kind == model.Plugin || !withPlugin[move{item.Plugin, p.before.Status, item.Status}]:
			r.reportStatus(p)
		}
	}
	r.reportForeignPlugins()
}

// loadRank orders the statuses by how much of an item loads.
var loadRank = map[model.Status]int{model.Active: 3, model.Conditional: 2, model.Degraded: 1}

func (r *reportBuilder) reportStatus(p pair) {
	item, from, to := p.after, loadRank[p.before.Status], loadRank[p.after.Status]
	words := "It is now " + display.Status(item.Status) + "."
	switch {
	case from > 0 && to == 0:
		words = "It stops loading."
	case from == 0 && to > 0, item.Status == model.Active:
		words = "It starts loading."
	}
	if item.Kind == model.Plugin {
		words = strings.TrimSuffix(words, ".") + ", with all that it holds."
	}
	change := changeTo(Status, item, item.Line, "%s", strings.TrimSpace(words+" "+item.Reason))
	if to < from || from == 0 && to > 0 && (item.Handler != nil || item.Server != nil || item.Kind == model.Plugin) {
		change.Severity = model.Note
	}
	r.add(change)
}

// foldFrom is the number of items with the same status change from which they share one remark.
const foldFrom = 3

// foldStatuses keeps one remark for many items whose status changes in the same way. The first item's remark names the others.
func (r *reportBuilder) foldStatuses() {
	alike := map[string][]*Change{}
	for i := range r.report.Changes {
		if change := &r.report.Changes[i]; change.Type == Status && change.Severity != "" {
			key := string(change.Severity) + change.Message
			alike[key] = append(alike[key], change)
		}
	}
	for _, changes := range alike {
		if len(changes) < foldFrom {
			continue
		}
		var names []string
		for _, other := range changes[1:] {
			names, other.Severity = append(names, other.Name), ""
		}
		changes[0].Message += " The same goes for " + listed(names) + "."
	}
}

// reportForeignPlugins reports the plugins from other repositories that start or stop loading.
func (r *reportBuilder) reportForeignPlugins() {
	before, after := r.foreignPlugins(r.Before), r.foreignPlugins(r.After)
	for _, name := range difference(after, before) {
		r.add(r.inSettings("The plugin " + name + " starts loading."))
	}
	for _, name := range difference(before, after) {
		r.add(r.inSettings("The plugin " + name + " stops loading."))
	}
}

func (r *reportBuilder) inSettings(message string) Change {
	return Change{Type: Status, Repo: r.Repo, Path: ".claude/settings.json", Line: 1, Name: "settings.json", Message: message}
}

func (r *reportBuilder) foreignPlugins(s *index.Snapshot) (names []string) {
	if top := topContext(s, r.Repo); top != nil {
		for member := range top.All() {
			if member.Item.Kind == model.Plugin && member.Item.Repo != r.Repo {
				names = append(names, member.Name+", from "+member.Item.Repo+",")
			}
		}
	}
	return names
}
