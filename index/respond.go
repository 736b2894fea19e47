package index

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/skillatlas/skillatlas/index/internal/search"
	"github.com/skillatlas/skillatlas/index/internal/text"
	"github.com/skillatlas/skillatlas/index/model"
)

const (
	candidatesShown = 8
	// nearTie is the share of the best score from which a second candidate is as likely.
	nearTie = 0.85
	// farBehind is the share of the best score below which a match is noise.
	farBehind = 0.35
)

// context returns the context with an id or, for "", the top project that has
// the most in it. It is nil where there is none at all.
func (s *Snapshot) context(id string) (*model.Context, error) {
	if id != "" {
		if context := s.contexts[id]; context != nil {
			return context, nil
		}
		return nil, notFound("no folder, plugin or collection has the id %q", model.Shorten(id, 80))
	}
	if len(s.Contexts) == 0 {
		return nil, nil
	}
	weight := func(c *model.Context) int {
		if c.Type == model.ProjectContext && c.Dir == "." && slices.ContainsFunc(c.Members, func(m model.Member) bool { return m.Item.Kind.Callable() }) {
			return len(s.Items) + len(c.Members)
		}
		return len(c.Members)
	}
	return slices.MaxFunc(s.Contexts, func(a, b *model.Context) int { return weight(a) - weight(b) }), nil
}

// Respond estimates which items of a context Claude would consider for a
// request, from their listing text alone. contextID may be empty.
func (s *Snapshot) Respond(request, contextID string) (model.Responders, error) {
	answer := model.Responders{Candidates: []model.Candidate{}, Apart: []model.Candidate{}}
	if _, err := search.Parse(request, nil); err != nil {
		return answer, invalid("%v", err)
	}
	var err error
	if answer.Context, err = s.context(contextID); answer.Context == nil {
		return answer, err
	}
	var items []*model.Item
	members := map[string]*model.Member{}
	for i := range answer.Context.Members {
		if member := &answer.Context.Members[i]; member.Item.Kind.Callable() {
			items, members[member.Item.ID] = append(items, member.Item), member
		}
	}
	asked := map[string]bool{}
	for token := range text.Tokens(request) {
		asked[token.Stem] = asked[token.Stem] || !token.Stop
	}
	matches := s.analysis.Respond(request, items)
	for _, match := range matches {
		member := members[match.ID]
		// What Claude cannot see must not push aside what it can.
		list, best := &answer.Candidates, match.Score
		if !member.Choosable() {
			list, best = &answer.Apart, matches[0].Score
		} else if len(*list) > 0 {
			best = (*list)[0].Score
		}
		if len(*list) == candidatesShown || match.Score < best*farBehind {
			continue
		}
		candidate := model.Candidate{
			Ref: memberRef(member), Score: match.Score, Reason: cannotStart(member),
			Text: text.Mark(member.Item.Listing(), func(token text.Token) bool { return asked[token.Stem] }),
		}
		*list = append(*list, candidate)
	}
	answer.Note = s.tieNote(answer.Candidates)
	return answer, nil
}

// memberRef shows an item by its name and status in one context.
func memberRef(member *model.Member) model.Ref {
	ref := member.Item.Ref()
	ref.Name, ref.Status = member.Name, member.Status
	return ref
}

func cannotStart(member *model.Member) string {
	switch {
	case member.Choosable():
		return ""
	case !member.Status.Usable():
		return member.Reason
	case member.Item.Fields.DisableModelInvocation:
		return "It waits for /" + member.Name + ": disable-model-invocation keeps it out of Claude's listing."
	case member.Override != "":
		return "skillOverrides sets it to " + member.Override + ", so Claude does not see its description."
	}
	return "It has no description for Claude to read."
}

func (s *Snapshot) tieNote(candidates []model.Candidate) string {
	tied := slices.DeleteFunc(slices.Clone(candidates), func(c model.Candidate) bool { return c.Score < candidates[0].Score*nearTie })
	if len(tied) < 2 {
		return ""
	}
	var inline, agent string
	for _, candidate := range tied {
		if candidate.Kind == model.Agent {
			agent = cmp.Or(agent, candidate.Name)
		} else if !s.items[candidate.ID].Fields.Fork {
			inline = cmp.Or(inline, candidate.Name)
		}
	}
	if inline != "" && agent != "" {
		return fmt.Sprintf("A near tie. %s runs inline, so it is lighter than the agent %s, which starts a context of its own. Claude may still pick either.", inline, agent)
	}
	return fmt.Sprintf("A near tie: Claude may pick %s or %s.", tied[0].Name, tied[1].Name)
}
