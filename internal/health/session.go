package health

import (
	"sync"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
)

// session summarises the members of a context, for the several questions that need the same facts.
type session struct {
	repo    string
	servers []*model.Member
	// skills counts the skills and commands that the model may choose, and agents holds such agents.
	skills int
	agents map[*model.Item]bool
	// shadowed maps the id of an item to the members that it shadows.
	shadowed map[string][]*model.Member
	weights  func() *weights
}

func sessionIn(s *index.Snapshot, context *model.Context) *session {
	// Only top folders are cached. Caching every package of a monorepo would store the inherited members many times.
	if context.Dir != "." {
		return newSession(context)
	}
	type key struct{ context *model.Context }
	return index.Derived(s, key{context}, func() *session { return newSession(context) })
}

func newSession(context *model.Context) *session {
	in := &session{repo: context.Repo, agents: map[*model.Item]bool{}, shadowed: map[string][]*model.Member{}}
	in.weights = sync.OnceValue(func() *weights { return weigh(context) })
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
