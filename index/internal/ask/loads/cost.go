package loads

import (
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/internal/ask"
	"github.com/skillatlas/skillatlas/index/internal/snapshot"
	"github.com/skillatlas/skillatlas/index/model"
)

const (
	largestShown     = 8
	minContextWindow = 1000
	maxContextWindow = 100_000_000
	// cutShown is how much of a description's lost end is quoted.
	cutShown = 300
)

// The places of the shares in Cost.Always and Cost.OnDemand.
const (
	instructionsShare = iota
	rulesShare
	skillListingShare
	agentListingShare
)

const (
	skillBodiesShare = iota
	commandBodiesShare
	agentPromptsShare
	supportingShare
	pathRulesShare
)

// Cost estimates what a context loads always and on demand. contextID may be
// empty, and contextWindow 0 for the default; entries picks a part of the listing.
func Cost(s *snapshot.Snapshot, contextID string, contextWindow int, entries model.Window) (model.Cost, error) {
	if contextWindow == 0 {
		contextWindow = model.DefaultContextWindow
	}
	if contextWindow < minContextWindow || contextWindow > maxContextWindow {
		return model.Cost{}, ask.Invalid("the context window must be from %d to %d tokens", minContextWindow, maxContextWindow)
	}
	context, err := ask.Context(s, contextID)
	if context == nil {
		context = &model.Context{}
	}
	cost := weighContext(s, context, contextWindow)
	if context.ID != "" {
		cost.Context = context
	}
	slices.SortStableFunc(cost.Entries, func(a, b model.ListingEntry) int { return b.Tokens - a.Tokens })
	cost.Entries, cost.Paging = model.Cut(cost.Entries, entries)
	cost.LargestAlways, cost.LargestOnDemand = largest(cost.LargestAlways), largest(cost.LargestOnDemand)
	return cost, err
}

func largest(weights []model.Weight) []model.Weight {
	slices.SortStableFunc(weights, func(a, b model.Weight) int { return b.Tokens - a.Tokens })
	weights, _ = model.Cut(weights, model.Window{Limit: largestShown})
	return weights
}

func weighContext(s *snapshot.Snapshot, context *model.Context, contextWindow int) model.Cost {
	cost := model.Cost{
		ContextWindow: contextWindow, Budget: context.Budget(contextWindow),
		Always: []model.Share{
			instructionsShare: {Label: "Instructions", Kind: model.Instructions},
			rulesShare:        {Label: "Rules", Kind: model.Rule},
			skillListingShare: {Label: "Skill and command listing", Kind: model.Skill},
			agentListingShare: {Label: "Agent listing", Kind: model.Agent},
		},
		OnDemand: []model.Share{
			skillBodiesShare:   {Label: "Skill bodies", Kind: model.Skill},
			commandBodiesShare: {Label: "Command bodies", Kind: model.Command},
			agentPromptsShare:  {Label: "Agent prompts", Kind: model.Agent},
			supportingShare:    {Label: "Supporting Markdown", Kind: model.Skill},
			pathRulesShare:     {Label: "Rules with paths", Kind: model.Rule},
		},
	}
	names := 0
	for member := range context.All() {
		if member.Status.Usable() {
			weighText(&cost, member)
			names += weighEntry(&cost, context, member)
		}
	}
	// Over budget, descriptions are dropped and every name stays.
	listing := &cost.Always[skillListingShare]
	cost.ListingTokens, listing.Tokens = listing.Tokens, min(listing.Tokens, max(cost.Budget, names))
	return cost
}

func addTo(share *model.Share, tokens int) {
	if tokens > 0 {
		share.Items++
		share.Tokens += tokens
	}
}

func weighText(cost *model.Cost, member *model.Member) {
	item := member.Item
	var share *model.Share
	list, text := &cost.LargestOnDemand, item.Body
	switch {
	case item.Kind == model.Instructions:
		share, list, text = &cost.Always[instructionsShare], &cost.LargestAlways, withoutComments(text)
	case item.Kind == model.Rule && len(item.Fields.Paths) == 0:
		share, list = &cost.Always[rulesShare], &cost.LargestAlways
	case item.Kind == model.Rule:
		share = &cost.OnDemand[pathRulesShare]
	case item.Kind == model.Skill:
		share = &cost.OnDemand[skillBodiesShare]
		addTo(&cost.OnDemand[supportingShare], ask.SupportingTokens(item))
	case item.Kind == model.Command:
		share = &cost.OnDemand[commandBodiesShare]
	case item.Kind == model.Agent:
		share = &cost.OnDemand[agentPromptsShare]
	default:
		return
	}
	tokens := model.Tokens(text)
	addTo(share, tokens)
	*list = append(*list, model.Weight{Ref: ask.MemberRef(member), Tokens: tokens})
}

// weighEntry adds a member to its listing, and returns the tokens of its name
// if that listing has a budget.
func weighEntry(cost *model.Cost, context *model.Context, member *model.Member) int {
	shown, cut, listed := context.Entry(member)
	if !listed {
		return 0
	}
	weight := model.Weight{Ref: ask.MemberRef(member), Tokens: model.EntryTokens(member.Name, shown)}
	cost.LargestAlways = append(cost.LargestAlways, weight)
	if member.Item.Kind == model.Agent {
		addTo(&cost.Always[agentListingShare], weight.Tokens)
		return 0
	}
	addTo(&cost.Always[skillListingShare], weight.Tokens)
	cost.Entries = append(cost.Entries, model.ListingEntry{Weight: weight, Shown: shown, Cut: model.Shorten(cut, cutShown)})
	return model.Tokens(member.Name)
}

// withoutComments drops the HTML comments that start a line, as Claude Code
// does for instruction files.
func withoutComments(text string) string {
	var kept strings.Builder
	for rest := "\n" + text; ; {
		before, comment, found := strings.Cut(rest, "\n<!--")
		kept.WriteString(before)
		if _, rest, _ = strings.Cut(comment, "-->"); !found {
			return strings.TrimPrefix(kept.String(), "\n")
		}
	}
}
