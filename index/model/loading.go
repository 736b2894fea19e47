package model

// Loading tells what a session that starts in one context gets.
type Loading struct {
	Context *Context `json:"context,omitempty"`
	Paging
	// Seats lists the members, those that fail to load first.
	Seats    []LoadedItem `json:"seats"`
	Statuses []Count      `json:"statuses"`
	Kinds    []Count      `json:"kinds"`
	// Below lists the projects in folders further down, which load later.
	Below []Part `json:"below"`
}

// LoadedItem is an item with its name and status in one context.
type LoadedItem struct {
	Ref
	// From says where it comes from: a folder, a plugin or the home folder.
	From   string `json:"from"`
	Reason string `json:"reason,omitempty"`
	Fix    string `json:"fix,omitempty"`
	// Winner holds its name, if it is shadowed; Beats lists those that it shadows.
	Winner *Ref  `json:"winner,omitempty"`
	Beats  []Ref `json:"beats,omitempty"`
	// Reach is set for an agent that loads.
	Reach *Reach `json:"reach,omitempty"`
}

// Reach is what an agent can really use when it is dispatched.
type Reach struct {
	// Tools is null where it has every tool but those in Removed.
	Tools   []string `json:"tools"`
	Removed []string `json:"removed,omitempty"`
	// Withheld are tools that it lists and no subagent gets.
	Withheld []string `json:"withheld,omitempty"`
	// Skills and Agents count those that it can call: none without the tool for it.
	Skills int `json:"skills"`
	Agents int `json:"agents"`
	// Servers are the MCP servers whose tools it has.
	Servers  []string `json:"servers,omitempty"`
	Preloads []Link   `json:"preloads,omitempty"`
}

// Cost estimates how much of the context window a context's items take.
type Cost struct {
	Context *Context `json:"context,omitempty"`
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
	// Entries is a part of that listing, the longest first.
	Paging
	Entries []ListingEntry `json:"entries"`
}

// Share is one sort of text, with its estimated tokens.
type Share struct {
	Label  string `json:"label"`
	Kind   Kind   `json:"kind"`
	Items  int    `json:"items"`
	Tokens int    `json:"tokens"`
}

// Weight is an item with its estimated tokens.
type Weight struct {
	Ref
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
	Context *Context `json:"context,omitempty"`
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
	// Hooks are the first of Count.
	Count int         `json:"count"`
	Hooks []TimedHook `json:"hooks"`
}

// TimedHook is a hook on the timeline.
type TimedHook struct {
	Seat
	Handler  Handler `json:"handler"`
	CanBlock bool    `json:"canBlock"`
	// Owner is the item whose frontmatter declares it, if any.
	Owner *Ref `json:"owner,omitempty"`
	// Problems counts its errors and warnings.
	Problems int `json:"problems,omitempty"`
}
