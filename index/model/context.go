package model

import "iter"

// ContextType tells what a context is made of.
type ContextType string

// The types of context.
const (
	ProjectContext    ContextType = "project"
	PluginContext     ContextType = "plugin"
	CollectionContext ContextType = "collection"
)

// Context is what loads together: a session started in one folder, one plugin
// or one bare collection.
type Context struct {
	ID   string      `json:"id"`
	Repo string      `json:"repo"`
	Type ContextType `json:"type"`
	// Dir is its folder; "." at the top of the repository.
	Dir string `json:"dir"`
	// Name is the plugin's name, or else the folder.
	Name string `json:"name"`
	// Rejected lists the files of settings, hooks or servers that would apply here, but of which Claude Code uses nothing.
	Rejected []RejectedFile `json:"rejected,omitempty"`
	// Members are, for a project, its own items, its parents', its enabled
	// plugins' and the home folder's, including those that fail to load.
	// Those that it shares with other contexts are in Inherited instead; All yields both.
	Members []Member `json:"-"`
	// Inherited holds the members that other contexts have too. It has no id or
	// name. Where an item is in both, the entry in Members is the one that counts.
	Inherited *Context `json:"-"`
	// BudgetFraction is the share of the context window that the skill listing
	// may take, and ListingChars the length at which one entry is cut.
	BudgetFraction float64 `json:"budgetFraction"`
	ListingChars   int     `json:"listingChars"`
	// BudgetChars, if set, is a fixed budget in place of the share.
	BudgetChars int `json:"budgetChars,omitempty"`
	// Absent lists the enabled plugins whose files are not among the sources. Answers about the context lack them.
	Absent []AbsentPlugins `json:"absent,omitempty"`
}

// RejectedFile is a file that Claude Code throws away whole, with the first cause.
type RejectedFile struct {
	// Path is from the top of its repository, or from the home folder if Personal is set.
	Path     string `json:"path"`
	Line     int    `json:"line"`
	Cause    string `json:"cause"`
	Plugin   string `json:"plugin,omitempty"`
	Personal bool   `json:"personal,omitempty"`
}

// AbsentPlugins are enabled plugins whose files were not indexed. They belong to one
// marketplace, and adding one repository as a source would bring them all in.
type AbsentPlugins struct {
	Marketplace string `json:"marketplace"`
	// Source is a git URL, or a path from the repository's top. It is empty where the settings do not tell.
	Source  string   `json:"source,omitempty"`
	Plugins []string `json:"plugins"`
	// Unfetched is their folder in the marketplace's repository, if it lies in a submodule that was not fetched.
	Unfetched string `json:"unfetched,omitempty"`
}

// Remedy says how to bring the plugins into the answers.
func (a AbsentPlugins) Remedy() string {
	if a.Unfetched != "" {
		return "Fetch the submodule that holds " + a.Unfetched + ", in a local clone of the marketplace " + a.Marketplace + "."
	}
	if a.Source == "" {
		return "Add the repository of the marketplace " + a.Marketplace + " as a source."
	}
	return "Add " + a.Source + " as a source."
}

// All yields each member once: the context's own first, then the inherited ones.
func (c *Context) All() iter.Seq[*Member] {
	return func(yield func(*Member) bool) {
		var nearer map[*Item]bool
		for part := c; part != nil; part = part.Inherited {
			for i := range part.Members {
				if member := &part.Members[i]; !nearer[member.Item] && !yield(member) {
					return
				}
			}
			if part.Inherited == nil {
				return
			}
			if nearer == nil {
				nearer = make(map[*Item]bool, len(part.Members))
			}
			for i := range part.Members {
				nearer[part.Members[i].Item] = true
			}
		}
	}
}

// DefaultContextWindow is the smaller of the two usual sizes of a model's context window, in tokens.
const DefaultContextWindow = 200_000

// Budget is how many tokens the listing of skills and commands may take.
func (c *Context) Budget(contextWindow int) int {
	if c.BudgetChars > 0 {
		return c.BudgetChars / CharsPerToken
	}
	return int(c.BudgetFraction * float64(contextWindow))
}

// Entry returns what the model is shown beside a member's name at the start of
// a session, and what is cut from it. listed is false if it sees not even the name.
func (c *Context) Entry(m *Member) (shown, cut string, listed bool) {
	it := m.Item
	switch {
	case !it.Kind.Callable() || !m.Status.Usable() || it.Fields.DisableModelInvocation || m.Override != "" && m.Override != "name-only":
		return "", "", false
	case m.Override != "" || len(it.Fields.Paths) > 0:
		return "", "", true
	case it.Kind == Agent:
		return it.Trigger(), "", true
	}
	shown, cut = cutAfter(it.Trigger(), c.ListingChars)
	return shown, cut, true
}

// EntryTokens estimates the size of one entry of a listing.
func EntryTokens(name, shown string) int { return Tokens(name+": ") + Tokens(shown) }

// Member is an item as one context sees it.
type Member struct {
	Item *Item `json:"-"`
	// Placement gives its name and status in this context.
	Placement
	// Winner is the id of the item that holds a shadowed member's name.
	Winner string `json:"winner,omitempty"`
	// Override is the skillOverrides value that applies, if not "on".
	Override string `json:"override,omitempty"`
}

// Choosable reports whether the model sees the member's description here.
func (m *Member) Choosable() bool {
	it := m.Item
	return it.Kind.Callable() && m.Status.Usable() && m.Override == "" && m.Barred == "" &&
		!it.Fields.DisableModelInvocation && it.Listing() != ""
}
