package calls

import (
	"cmp"
	"slices"
	"sync"

	"github.com/skillatlas/skillatlas/index/cache"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/verdicts"
)

// Settle returns the edges with the verdicts applied to those that rest on wording. What logic decided stays. The other arguments are
// those that Edges was given.
func Settle(edges []model.Edge, settled verdicts.Calls, items []*model.Item, contexts []*model.Context, known *cache.Memo) []model.Edge {
	if len(settled) == 0 {
		return edges
	}
	byID := map[string]*model.Item{}
	for _, item := range items {
		byID[item.ID] = item
	}
	for _, context := range contexts { // A target may be in the home folder or in another repository's plugin.
		for _, member := range context.Members {
			byID[member.Item.ID] = member.Item
		}
	}
	lookups := sync.OnceValues(func() (*repository, *textCache) {
		repo := newRepository(items, contexts)
		return repo, newTextCache(repo.names, known)
	})
	result := make([]model.Edge, 0, len(edges))
	for _, edge := range edges {
		entry, found := settled.On(byID[edge.From], byID[edge.To], edge)
		switch {
		case !found:
			result = append(result, edge)
			continue
		case entry.Verdict == verdicts.RuledMention && edge.To == "":
			continue // A mention of a name that no item has is not an edge.
		case entry.Verdict == verdicts.RuledMention:
			edge.Type, edge.State, edge.Reason, edge.Suggestion, edge.Repeats = model.Mention, model.Resolved, "", "", nil
		case !edge.Type.Call():
			caller := &source{Item: byID[edge.From]}
			caller.repo, caller.texts = lookups()
			caller.makeCall(&edge, byID[edge.To])
		}
		edge.Basis, edge.Doubtful, edge.Why = model.ByVerdict, false, "judged by "+cmp.Or(entry.By, "an unnamed judge")
		result = append(result, edge)
	}
	return result
}

// makeCall gives a mention the type and the state that it has as a call. to is nil if the target is no item.
func (s *source) makeCall(edge *model.Edge, to *model.Item) {
	edge.Type = model.Invoke
	if to != nil && to.Kind == model.Agent {
		edge.Type = model.Dispatch
	}
	all := s.occurrences(s.passages())
	at := slices.IndexFunc(all, func(seen occurrence) bool {
		return seen.Path == edge.Path && seen.Line == edge.Line && seen.name == edge.Target && (seen.target == nil || seen.target.Item == to)
	})
	if at < 0 {
		return
	}
	seen := all[at]
	if edge.Type = seen.callType(); seen.target == nil {
		return
	}
	if edge.Reason = s.obstacleTo(seen); edge.Reason != "" {
		edge.State = model.Blocked
	}
	if misprefixed(seen) {
		edge.Suggestion = seen.target.Name
	}
}
