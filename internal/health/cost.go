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

// Cost estimates how many tokens of the model's context window are taken by the items that one project or plugin loads.
type Cost struct {
	Context *model.Context `json:"context,omitempty"`
	// ContextWindow is the size, in tokens, that the budget is worked out for.
	ContextWindow int     `json:"contextWindow"`
	Always        []Share `json:"always"`
	OnDemand      []Share `json:"onDemand"`
	// LargestAlways and LargestOnDemand list the items with the most tokens, among the items loaded in every session and the items loaded
	// only when used.
	LargestAlways   []Weight `json:"largestAlways"`
	LargestOnDemand []Weight `json:"largestOnDemand"`
	// ListingTokens is the size in tokens of the list of skill and command descriptions, before Claude Code cuts the list to its budget.
	ListingTokens int `json:"listingTokens"`
	Budget        int `json:"budget"`
	// Paging says which page of the skill and command descriptions is in Entries. The longest description comes first.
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
	// Cut is the beginning of the text that Claude Code drops from a description that is too long.
	Cut string `json:"cut,omitempty"`
}

// Share is one category of loaded text, such as instructions or rules, with the category's estimated tokens.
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

// CostOf estimates the tokens that a context loads in every session, and the tokens that it loads only on demand. An empty contextID and a
// contextWindow of 0 select the defaults. entries selects a page of the list of descriptions.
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
	weighed := cachedContextSummary(s, context).weights()
	cost := Cost{
		ContextWindow: contextWindow, Budget: context.Budget(contextWindow), ListingTokens: weighed.always[skillListingShare].Tokens,
		Entries: []ListingEntry{},
	}
	if context.ID != "" {
		cost.Context = context
	}
	cost.Always, cost.LargestAlways = weighed.sharesCappedAtBudget(cost.Budget), largestByTokens(weighed.alwaysLoaded)
	var onDemand []memberTokens
	cost.OnDemand, onDemand = measureOnDemandTokens(context)
	cost.LargestOnDemand = largestByTokens(onDemand)
	var listed []memberTokens
	listed, cost.Paging = question.Cut(sortByTokensDescending(weighed.entries), entries)
	for _, entry := range listed {
		shown, cut, _ := context.Entry(entry.member)
		cost.Entries = append(cost.Entries, ListingEntry{Weight: entry.asWeight(), Shown: shown, Cut: model.Shorten(cut, cutShown)})
	}
	return cost, err
}

// memberTokens is an item with the token count of the item's text or description.
type memberTokens struct {
	member *model.Member
	tokens int
}

func (w memberTokens) asWeight() Weight {
	return Weight{Ref: index.MemberRef(w.member), Tokens: w.tokens}
}

func sortByTokensDescending(all []memberTokens) []memberTokens {
	return slices.SortedFunc(slices.Values(all), func(a, b memberTokens) int {
		return cmp.Or(b.tokens-a.tokens, cmp.Compare(a.member.Path, b.member.Path))
	})
}

func largestByTokens(all []memberTokens) []Weight {
	var top []memberTokens
	for _, w := range all {
		if len(top) < largestShown || w.tokens > top[largestShown-1].tokens {
			top = sortByTokensDescending(append(top, w))[:min(len(top)+1, largestShown)]
		}
	}
	weights := make([]Weight, len(top))
	for i, w := range top {
		weights[i] = w.asWeight()
	}
	return weights
}

// startupTokenCosts holds the token counts of everything that a session loads at its start.
type startupTokenCosts struct {
	always []Share
	// entries holds the tokens of each skill's and command's description. names is the token count of the skills' and commands' names
	// alone.
	alwaysLoaded, entries []memberTokens
	names                 int
}

func measureStartupTokens(context *model.Context) *startupTokenCosts {
	w := &startupTokenCosts{always: []Share{
		instructionsShare: {Label: "Instructions", Kind: model.Instructions},
		rulesShare:        {Label: "Rules", Kind: model.Rule},
		skillListingShare: {Label: "Skill and command listing", Kind: model.Skill},
		agentListingShare: {Label: "Agent listing", Kind: model.Agent},
	}}
	for member := range context.All() {
		share, tokens := startupShare(context, member)
		if share < 0 {
			continue
		}
		addTokensToShare(&w.always[share], tokens)
		w.alwaysLoaded = append(w.alwaysLoaded, memberTokens{member, tokens})
		if share == skillListingShare {
			w.entries, w.names = append(w.entries, memberTokens{member, tokens}), w.names+model.Tokens(member.Name)
		}
	}
	return w
}

// startupShare returns the tokens that a member adds to every session, and the index of their share in Cost.Always. The index is -1 for a
// member that loads only on demand.
func startupShare(context *model.Context, member *model.Member) (share, tokens int) {
	shown, _, listed := context.Entry(member)
	switch item := member.Item; {
	case !member.Status.Usable():
	case item.Kind == model.Instructions:
		return instructionsShare, model.Tokens(stripHTMLComments(item.Body))
	case item.Kind == model.Rule && len(item.Fields.Paths) == 0:
		return rulesShare, model.Tokens(item.Body)
	case listed && item.Kind == model.Agent:
		return agentListingShare, model.EntryTokens(member.Name, shown)
	case listed:
		return skillListingShare, model.EntryTokens(member.Name, shown)
	}
	return -1, 0
}

// MemberTokens estimates what one member of a context adds to every session.
func MemberTokens(context *model.Context, member *model.Member) int {
	_, tokens := startupShare(context, member)
	return tokens
}

// Listing is the size of a context's list of skills and commands, and the budget for it, in tokens.
type Listing struct{ Tokens, Budget int }

// ListingOf estimates the list of skills and commands of a context, for the usual size of the model's window.
func ListingOf(s *index.Snapshot, context *model.Context) Listing {
	return Listing{cachedContextSummary(s, context).weights().always[skillListingShare].Tokens, context.Budget(model.DefaultContextWindow)}
}

// TokensOf estimates all that a context asks to load in every session, before its list of skills and commands is cut to the budget.
func TokensOf(s *index.Snapshot, context *model.Context) (tokens int) {
	for _, share := range cachedContextSummary(s, context).weights().always {
		tokens += share.Tokens
	}
	return tokens
}

// sharesCappedAtBudget returns the token count of each category, with the list of skill descriptions capped at budget. Over the budget,
// Claude Code drops descriptions but keeps every name.
func (w *startupTokenCosts) sharesCappedAtBudget(budget int) []Share {
	shares := slices.Clone(w.always)
	shares[skillListingShare].Tokens = min(shares[skillListingShare].Tokens, max(budget, w.names))
	return shares
}

func measureOnDemandTokens(context *model.Context) (shares []Share, bodies []memberTokens) {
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
			bodies = append(bodies, memberTokens{member: member})
		}
	}
	supporting := make([]int, len(bodies))
	parallel.Each(len(bodies), func(i int) {
		item := bodies[i].member.Item
		bodies[i].tokens, supporting[i] = model.Tokens(item.Body), index.SupportingTokens(item)
	})
	for i, body := range bodies {
		addTokensToShare(&shares[shareOf[body.member.Item.Kind]], body.tokens)
		addTokensToShare(&shares[supportingShare], supporting[i])
	}
	return shares, bodies
}

func addTokensToShare(share *Share, tokens int) {
	if tokens > 0 {
		share.Items++
		share.Tokens += tokens
	}
}

// stripHTMLComments drops the HTML comments that start a line outside code, as
// Claude Code does for instruction files.
func stripHTMLComments(markdown string) string {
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

// StartupTokens estimates what the chosen items of a context add to every session, and the part of that which is in the list of skills
// and commands. The list is not cut to its budget.
func StartupTokens(context *model.Context, chosen func(*model.Item) bool) (always, listing int) {
	for _, w := range measureStartupTokens(context).alwaysLoaded {
		if item := w.member.Item; chosen(item) {
			if always += w.tokens; item.Kind.Namespace() == model.Skill {
				listing += w.tokens
			}
		}
	}
	return always, listing
}
