// Package health reports on the state of a setup: its findings, what a session loads and how many tokens that costs, which
// hooks run, what an agent can use, and which assistants have each skill.
package health

import (
	"cmp"
	"context"
	"slices"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/index/source"
)

// Loading lists the items that Claude Code loads, or fails to load, in a session that starts in one project.
type Loading struct {
	Context *model.Context `json:"context,omitempty"`
	question.Paging
	// Items lists the members of the context, starting with those that fail to load.
	Items    []LoadedItem     `json:"seats"`
	Statuses []question.Count `json:"statuses"`
	Kinds    []question.Count `json:"kinds"`
	// Below lists the projects in subfolders. Claude Code loads their items later in a session, and not at the start.
	Below []index.Part `json:"below"`
}

// LoadedItem is an item with its name and status in one context.
type LoadedItem struct {
	model.Ref
	// From says where the item comes from: a project folder, a plugin or the home folder.
	From   string `json:"from"`
	Reason string `json:"reason,omitempty"`
	Fix    string `json:"fix,omitempty"`
	// Winner is the item with the same name that loads instead of this item, if any. Beats lists the items that do not load because this
	// item has their name.
	Winner *model.Ref  `json:"winner,omitempty"`
	Beats  []model.Ref `json:"beats,omitempty"`
	// Namesakes lists the other items of this name, where neither is known to keep the other from loading.
	Namesakes []Namesake `json:"namesakes,omitempty"`
	// Access lists the tools, skills and servers that the item can use. It is set only for an agent that loads.
	Access *AgentAccess `json:"reach,omitempty"`
}

var troubleFirst = []model.Status{model.Ignored, model.Shadowed, model.Degraded, model.Conditional, model.Active, model.Library}

// Answer lists the items that load in a context, and gives the reason for each item that does not load.
func (q LoadingQuery) Answer(_ context.Context, s *index.Snapshot) (Loading, error) {
	if err := cmp.Or(question.OneOf("kind", q.Kind, model.Kinds()...), question.OneOf("status", q.Status, model.Statuses()...)); err != nil {
		return Loading{}, err
	}
	context, err := s.ContextByID(q.Context)
	if context != nil && q.Folder != "" {
		context, err = s.ContextIn(context.Repo, q.Folder)
	}
	loading := Loading{Context: context, Items: []LoadedItem{}, Below: []index.Part{}}
	if context == nil {
		return loading, err
	}
	statuses, kinds := question.Tally{}, question.Tally{}
	var members []*model.Member
	for member := range context.All() {
		kind, status := question.Allows(q.Kind, member.Item.Kind), question.Allows(q.Status, member.Status)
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
	members, loading.Paging = question.Cut(members, q.Page)
	for _, part := range s.Parts(context.Repo) {
		if context.Type == model.ProjectContext && part.Type == model.ProjectContext && part.Context != context.ID &&
			source.Below(part.Name, context.Dir) {
			loading.Below = append(loading.Below, part)
		}
	}
	in, namesakes := cachedContextSummary(s, context), findSlashNamesakes(s, context, loading.Below)
	for _, member := range members {
		loaded := describeMember(s, in, member)
		loaded.Namesakes = append(loaded.Namesakes, namesakes.of(member)...)
		if member.Item.Kind == model.Agent && member.Status.Usable() {
			loaded.Access = new(resolveAgentAccess(s, member.Item, in))
		}
		loading.Items = append(loading.Items, loaded)
	}
	loading.Statuses, loading.Kinds = question.InOrder(statuses, model.Statuses()...), question.InOrder(kinds, kindOrder...)
	return loading, nil
}

func describeMember(s *index.Snapshot, in *contextSummary, member *model.Member) LoadedItem {
	loaded := LoadedItem{Ref: index.MemberRef(member), From: member.Root, Reason: member.Reason, Fix: member.Fix}
	if !isTie(member) {
		loaded.Winner = s.Ref(member.Winner)
	}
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
		loaded.Reason = index.CannotStart(member)
	} else if member.Status.Usable() {
		loaded.Reason = cmp.Or(member.Barred, loaded.Reason)
	}
	for _, other := range in.shadowed[member.Item.ID] {
		if isTie(other) {
			loaded.Namesakes = append(loaded.Namesakes, Namesake{index.MemberRef(other), model.TiedName})
		} else {
			loaded.Beats = append(loaded.Beats, index.MemberRef(other))
		}
	}
	return loaded
}
