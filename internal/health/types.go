package health

import (
	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
)

// AgentStart estimates what an agent's context window holds before it gets its task.
type AgentStart struct {
	Parts  []StartPart `json:"parts"`
	Tokens int         `json:"tokens"`
	Access AgentAccess `json:"reach"`
}

// StartPart is one text in an agent's context, with its estimated tokens.
type StartPart struct {
	Label  string     `json:"label"`
	Item   *model.Ref `json:"item,omitempty"`
	Tokens int        `json:"tokens"`
}

// FindingList is one page of findings, with counts over all that match.
type FindingList struct {
	question.Paging
	Findings   []model.Finding  `json:"findings"`
	Severities []question.Count `json:"severities"`
	Rules      []RuleCount      `json:"rules"`
	Repos      []question.Count `json:"repos"`
	Silenced   int              `json:"silenced"`
}

// RuleCount is a rule with the number of its findings.
type RuleCount struct {
	Rule     string         `json:"rule"`
	Title    string         `json:"title"`
	Severity model.Severity `json:"severity"`
	Count    int            `json:"count"`
	// First holds the rule's first few findings, and Repos counts all of them by repository. Both are empty if the query picks one rule.
	First []model.Finding  `json:"first,omitempty"`
	Repos []question.Count `json:"repos,omitempty"`
}

// Loading tells what a session that starts in one context gets.
type Loading struct {
	Context *model.Context `json:"context,omitempty"`
	question.Paging
	// Seats lists the members, those that fail to load first.
	Items    []LoadedItem     `json:"seats"`
	Statuses []question.Count `json:"statuses"`
	Kinds    []question.Count `json:"kinds"`
	// Below lists the projects in folders further down, which load later.
	Below []index.Part `json:"below"`
}

// LoadedItem is an item with its name and status in one context.
type LoadedItem struct {
	model.Ref
	// From says where it comes from: a folder, a plugin or the home folder.
	From   string `json:"from"`
	Reason string `json:"reason,omitempty"`
	Fix    string `json:"fix,omitempty"`
	// Winner is the item that shadows this one, if any. Beats lists the items that this one shadows.
	Winner *model.Ref  `json:"winner,omitempty"`
	Beats  []model.Ref `json:"beats,omitempty"`
	// Reach is set for an agent that loads.
	Access *AgentAccess `json:"reach,omitempty"`
}

// AgentAccess is what an agent can really use when it is dispatched.
type AgentAccess struct {
	// Tools is null where it has every tool but those in Removed.
	Tools   []string `json:"tools"`
	Removed []string `json:"removed,omitempty"`
	// Withheld holds the tools that the agent lists, but that Claude Code never gives to a subagent.
	Withheld []string `json:"withheld,omitempty"`
	// Skills and Agents count those that it can call. Each is 0 if the agent lacks the Skill or Agent tool.
	Skills int `json:"skills"`
	Agents int `json:"agents"`
	// Servers are the MCP servers whose tools it has.
	Servers  []string     `json:"servers,omitempty"`
	Preloads []index.Link `json:"preloads,omitempty"`
}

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

// Timeline lists a context's hooks by event.
type Timeline struct {
	Context *model.Context `json:"context,omitempty"`
	// Events holds every event, in the order in which a session meets them.
	Events []HookEvent `json:"events"`
}

// HookEvent is one hook event.
type HookEvent struct {
	Event string `json:"event"`
	Phase string `json:"phase"`
	When  string `json:"when"`
	// Blocks tells whether a hook can stop what is about to happen.
	Blocks bool `json:"blocks"`
	// Count is the number of hooks on the event, and Hooks holds the first few.
	Count int         `json:"count"`
	Hooks []TimedHook `json:"hooks"`
}

// TimedHook is a hook on the timeline.
type TimedHook struct {
	LoadedItem
	Handler  model.Handler `json:"handler"`
	CanBlock bool          `json:"canBlock"`
	// Owner is the item whose frontmatter declares it, if any.
	Owner *model.Ref `json:"owner,omitempty"`
	// Problems counts its errors and warnings.
	Problems int `json:"problems,omitempty"`
}

// UsageReport is a Usage with one page of its unmatched names. Usage is nil without records.
type UsageReport struct {
	question.Paging
	Usage *index.Usage `json:"usage,omitempty"`
}
