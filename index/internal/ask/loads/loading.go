// Package loads tells what a context loads, what that costs, and which hooks run in it.
package loads

import (
	"cmp"
	"slices"

	"github.com/skillatlas/skillatlas/index/internal/ask"
	"github.com/skillatlas/skillatlas/index/internal/ask/browse"
	"github.com/skillatlas/skillatlas/index/internal/snapshot"
	"github.com/skillatlas/skillatlas/index/internal/source"
	"github.com/skillatlas/skillatlas/index/model"
)

// Filter picks members of a context. A field that is not set lets all through.
type Filter struct {
	// Context is its id; without one, the fullest top folder is taken.
	Context string
	Kind    model.Kind
	Status  model.Status
	model.Window
}

var troubleFirst = []model.Status{model.Ignored, model.Shadowed, model.Degraded, model.Conditional, model.Active, model.Library}

// Loading tells what loads in a context, and why the rest does not.
func Loading(s *snapshot.Snapshot, filter Filter) (model.Loading, error) {
	context, err := ask.Context(s, filter.Context)
	loading := model.Loading{Context: context, Seats: []model.LoadedItem{}, Below: []model.Part{}}
	if context == nil {
		return loading, err
	}
	statuses, kinds := ask.Tally{}, ask.Tally{}
	var members []*model.Member
	for member := range context.All() {
		kind, status := ask.Allows(filter.Kind, member.Item.Kind), ask.Allows(filter.Status, member.Status)
		statuses.AddIf(kind, string(member.Status))
		kinds.AddIf(status, string(member.Item.Kind))
		if kind && status {
			members = append(members, member)
		}
	}
	kindOrder := model.Kinds()
	slices.SortStableFunc(members, func(a, b *model.Member) int {
		return cmp.Or(slices.Index(troubleFirst, a.Status)-slices.Index(troubleFirst, b.Status),
			slices.Index(kindOrder, a.Item.Kind)-slices.Index(kindOrder, b.Item.Kind), cmp.Compare(a.Name, b.Name))
	})
	members, loading.Paging = model.Cut(members, filter.Window)
	in := sessionIn(s, context)
	for _, member := range members {
		loaded := describeMember(s, in, member)
		if member.Item.Kind == model.Agent && member.Status.Usable() {
			loaded.Reach = new(reachOf(s, member.Item, in))
		}
		loading.Seats = append(loading.Seats, loaded)
	}
	loading.Statuses, loading.Kinds = ask.InOrder(statuses, model.Statuses()...), ask.InOrder(kinds, kindOrder...)
	for _, part := range browse.Parts(s, context.Repo) {
		if context.Type == model.ProjectContext && part.Type == model.ProjectContext && part.Context != context.ID &&
			source.Below(part.Name, context.Dir) {
			loading.Below = append(loading.Below, part)
		}
	}
	return loading, nil
}

func describeMember(s *snapshot.Snapshot, in *session, member *model.Member) model.LoadedItem {
	loaded := model.LoadedItem{Ref: ask.MemberRef(member), From: member.Root, Reason: member.Reason, Fix: member.Fix,
		Winner: s.Ref(member.Winner)}
	switch {
	case member.Plugin != "" && member.Item.Repo != in.repo && !s.Repo(member.Item.Repo).Personal:
		loaded.From = "plugin " + member.Plugin + ", from " + member.Item.Repo
	case member.Plugin != "":
		loaded.From = "plugin " + member.Plugin
	case s.Repo(member.Item.Repo).Personal:
		loaded.From = "your home folder"
	case member.Root == ".":
		loaded.From = "top folder"
	}
	if loaded.Reason == "" && member.Override != "" {
		loaded.Reason = ask.CannotStart(member)
	} else if member.Status.Usable() {
		loaded.Reason = cmp.Or(member.Barred, loaded.Reason)
	}
	for _, other := range in.shadowed[member.Item.ID] {
		loaded.Beats = append(loaded.Beats, ask.MemberRef(other))
	}
	return loaded
}
