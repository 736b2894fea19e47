package health

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/parallel"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/index/text"
)

// Cost estimates how much of the context window a context's items take.
type Cost struct {
	Context *model.Context `json:"context,omitempty"`
	// ContextWindow is the size, in tokens, that the budget is worked out for.
	ContextWindow int     `json:"contextWindow"`
	Always        []Share `json:"always"`
	OnDemand      []Share `json:"onDemand"`
	// LargestAlways and LargestOnDemand name the items that weigh most.
	LargestAlways   []Weight `json:"largestAlways"`
	LargestOnDemand []Weight `json:"largestOnDemand"`
	// ListingTokens is what the listing of skills and commands needs in full.
	ListingTokens int `json:"listingTokens"`
	Budget        int `json:"budget"`
	// Entries is one page of that listing, the longest entry first.
	question.Paging
	Entries []ListingEntry `json:"entries"`
}

// Weight is an item with its estimated tokens.
type Weight struct {
	model.Ref
	Tokens int `json:"tokens"`
}

// ListingEntry is what the model is shown of one skill or command.
type ListingEntry struct {
	Weight
	Shown string `json:"shown"`
	// Cut is the start of what lies past the limit for one entry.
	Cut string `json:"cut,omitempty"`
}

// Share is one sort of text, with its estimated tokens.
type Share struct {
	Label  string     `json:"label"`
	Kind   model.Kind `json:"kind"`
	Items  int        `json:"items"`
	Tokens int        `json:"tokens"`
}

const (
	largestShown     = 8
	minContextWindow = 1000
	maxContextWindow = 100_000_000
	// cutShown is how many characters are quoted of the part of a description that the listing cuts off.
	cutShown = 300
)

// The indexes of the shares in Cost.Always and Cost.OnDemand.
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

// CostOf estimates what a context loads always and on demand. contextID may be
// empty, and contextWindow 0 for the default; entries picks a part of the listing.
func CostOf(s *index.Snapshot, contextID string, contextWindow int, entries question.Page) (Cost, error) {
	if contextWindow == 0 {
		contextWindow = model.DefaultContextWindow
	}
	if contextWindow < minContextWindow || contextWindow > maxContextWindow {
		return Cost{}, question.Invalid("the context window must be from %d to %d tokens", minContextWindow, maxContextWindow)
	}
	context, err := s.ContextByID(contextID)
	if context == nil {
		context = &model.Context{}
	}
	weighed := sessionIn(s, context).weights()
	cost := Cost{
		ContextWindow: contextWindow, Budget: context.Budget(contextWindow), ListingTokens: weighed.always[skillListingShare].Tokens,
		Entries: []ListingEntry{},
	}
	if context.ID != "" {
		cost.Context = context
	}
	cost.Always, cost.LargestAlways = weighed.within(cost.Budget), largest(weighed.alwaysLoaded)
	var onDemand []weighted
	cost.OnDemand, onDemand = weighOnDemand(context)
	cost.LargestOnDemand = largest(onDemand)
	var listed []weighted
	listed, cost.Paging = question.Cut(heaviestFirst(weighed.entries), entries)
	for _, entry := range listed {
		shown, cut, _ := context.Entry(entry.member)
		cost.Entries = append(cost.Entries, ListingEntry{Weight: entry.weight(), Shown: shown, Cut: model.Shorten(cut, cutShown)})
	}
	return cost, err
}

// weighted is a member with the tokens of its text or its listing entry.
type weighted struct {
	member *model.Member
	tokens int
}

func (w weighted) weight() Weight {
	return Weight{Ref: index.MemberRef(w.member), Tokens: w.tokens}
}

func heaviestFirst(all []weighted) []weighted {
	return slices.SortedFunc(slices.Values(all), func(a, b weighted) int {
		return cmp.Or(b.tokens-a.tokens, cmp.Compare(a.member.Path, b.member.Path))
	})
}

func largest(all []weighted) []Weight {
	var top []weighted
	for _, w := range all {
		if len(top) < largestShown || w.tokens > top[largestShown-1].tokens {
			top = heaviestFirst(append(top, w))[:min(len(top)+1, largestShown)]
		}
	}
	weights := make([]Weight, len(top))
	for i, w := range top {
		weights[i] = w.weight()
	}
	return weights
}

// weights is what a session loads at its start.
type weights struct {
	always []Share
	// entries holds the listing of skills and commands. names counts the tokens of their names alone.
	alwaysLoaded, entries []weighted
	names                 int
}

func weigh(context *model.Context) *weights {
	w := &weights{always: []Share{
		instructionsShare: {Label: "Instructions", Kind: model.Instructions},
		rulesShare:        {Label: "Rules", Kind: model.Rule},
		skillListingShare: {Label: "Skill and command listing", Kind: model.Skill},
		agentListingShare: {Label: "Agent listing", Kind: model.Agent},
	}}
	for member := range context.All() {
		add := func(share, tokens int) {
			addTo(&w.always[share], tokens)
			w.alwaysLoaded = append(w.alwaysLoaded, weighted{member, tokens})
		}
		shown, _, listed := context.Entry(member)
		switch item := member.Item; {
		case !member.Status.Usable():
		case item.Kind == model.Instructions:
			add(instructionsShare, model.Tokens(withoutComments(item.Body)))
		case item.Kind == model.Rule && len(item.Fields.Paths) == 0:
			add(rulesShare, model.Tokens(item.Body))
		case listed && item.Kind == model.Agent:
			add(agentListingShare, model.EntryTokens(member.Name, shown))
		case listed:
			add(skillListingShare, model.EntryTokens(member.Name, shown))
			w.entries, w.names = append(w.entries, w.alwaysLoaded[len(w.alwaysLoaded)-1]), w.names+model.Tokens(member.Name)
		}
	}
	return w
}

// within returns the shares with the listing capped at a budget. Over the budget, Claude Code drops descriptions but keeps every name.
func (w *weights) within(budget int) []Share {
	shares := slices.Clone(w.always)
	shares[skillListingShare].Tokens = min(shares[skillListingShare].Tokens, max(budget, w.names))
	return shares
}

func weighOnDemand(context *model.Context) (shares []Share, bodies []weighted) {
	shares = []Share{
		skillBodiesShare:   {Label: "Skill bodies", Kind: model.Skill},
		commandBodiesShare: {Label: "Command bodies", Kind: model.Command},
		agentPromptsShare:  {Label: "Agent prompts", Kind: model.Agent},
		supportingShare:    {Label: "Supporting Markdown", Kind: model.Skill},
		pathRulesShare:     {Label: "Rules with paths", Kind: model.Rule},
	}
	shareOf := map[model.Kind]int{
		model.Skill: skillBodiesShare, model.Command: commandBodiesShare, model.Agent: agentPromptsShare, model.Rule: pathRulesShare,
	}
	for member := range context.All() {
		item := member.Item
		if member.Status.Usable() && (item.Kind.Callable() || item.Kind == model.Rule && len(item.Fields.Paths) > 0) {
			bodies = append(bodies, weighted{member: member})
		}
	}
	supporting := make([]int, len(bodies))
	parallel.Each(len(bodies), func(i int) {
		item := bodies[i].member.Item
		bodies[i].tokens, supporting[i] = model.Tokens(item.Body), index.SupportingTokens(item)
	})
	for i, body := range bodies {
		addTo(&shares[shareOf[body.member.Item.Kind]], body.tokens)
		addTo(&shares[supportingShare], supporting[i])
	}
	return shares, bodies
}

func addTo(share *Share, tokens int) {
	if tokens > 0 {
		share.Items++
		share.Tokens += tokens
	}
}

// withoutComments drops the HTML comments that start a line outside code, as
// Claude Code does for instruction files.
func withoutComments(markdown string) string {
	if !strings.Contains(markdown, "<!--") {
		return markdown
	}
	var kept strings.Builder
	for line := range text.Lines(markdown, 1) {
		if line.Block != text.Comment {
			kept.WriteString(line.Text + "\n")
		} else if _, after, _ := strings.Cut(line.Text, "-->"); after != "" {
			kept.WriteString(after + "\n")
		}
	}
	return kept.String()
}
