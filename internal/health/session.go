package health

import (
	"sync"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
)

// contextSummary holds facts about the items of one context that several queries need, so that the facts are computed once.
type contextSummary struct {
	repo    string
	servers []*model.Member
	// skills counts the skills and commands that the model may choose. agents lists the agents that the model may choose.
	skills int
	agents map[*model.Item]bool
	// shadowed maps an item's id to the items with the same name that do not load because of that item.
	shadowed map[string][]*model.Member
	weights  func() *startupTokenCosts
}

func cachedContextSummary(s *index.Snapshot, context *model.Context) *contextSummary {
	// Only the summaries of a repository's root folder are cached. Caching every package of a monorepo would store the inherited items many
	// times.
	if context.Dir != "." || context.ID == "" {
		return newContextSummary(context)
	}
	type key struct{ context *model.Context }
	return index.Derived(s, key{context}, func() *contextSummary { return newContextSummary(context) })
}

func newContextSummary(context *model.Context) *contextSummary {
	in := &contextSummary{repo: context.Repo, agents: map[*model.Item]bool{}, shadowed: map[string][]*model.Member{}}
	in.weights = sync.OnceValue(func() *startupTokenCosts { return measureStartupTokens(context) })
	for member := range context.All() {
		if member.Winner != "" {
			in.shadowed[member.Winner] = append(in.shadowed[member.Winner], member)
		}
		switch {
		case member.Item.Server != nil && member.Status.Usable() && member.Barred == "":
			in.servers = append(in.servers, member)
		case !member.Choosable():
		case member.Item.Kind == model.Agent:
			in.agents[member.Item] = true
		default:
			in.skills++
		}
	}
	return in
}
