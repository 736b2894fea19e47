package health

import (
	"sync"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
)

// session is what several questions need of all the members of a context.
type session struct {
	repo    string
	servers []*model.Member
	// skills counts the skills and commands that the model may choose, and agents holds such agents.
	skills int
	agents map[*model.Item]bool
	// shadowed lists members by the id of the item that holds their name.
	shadowed map[string][]*model.Member
	weights  func() *weights
}

func sessionIn(s *index.Snapshot, context *model.Context) *session {
	// Only the top folders are kept: a monorepo's packages would each hold all that they inherit.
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
