package model

import "iter"

// ContextType says whether a Context is a project, a plugin or a collection of files that are not installed.
type ContextType string

// The types of context.
const (
	ProjectContext    ContextType = "project"
	PluginContext     ContextType = "plugin"
	CollectionContext ContextType = "collection"
)

// Context is a set of items that Claude Code loads together: the items of a session started in one folder, of one plugin, or of one
// collection of files that are not installed.
type Context struct {
	ID   string      `json:"id"`
	Repo string      `json:"repo"`
	Type ContextType `json:"type"`
	// Dir is the context's folder. It is "." for the repository root.
	Dir string `json:"dir"`
	// Name is the plugin's name if the context is a plugin, and otherwise the context's folder.
	Name string `json:"name"`
	// Rejected lists the files of settings, hooks or servers that would apply here, but of which Claude Code uses nothing.
	Rejected []RejectedFile `json:"rejected,omitempty"`
	// Members are, for a project, its own items, its parents', its enabled
	// plugins' and the home folder's, including those that fail to load.
	// Those that it shares with other contexts are in Inherited instead; All yields both.
	Members []Member `json:"-"`
	// Inherited holds the items that this context shares with other contexts. The inherited Context has no id or name. If an item is in
	// both Members and Inherited, the entry in Members wins.
	Inherited *Context `json:"-"`
	// BudgetFraction is the share of the model's context window that the list of skill descriptions may take. ListingChars is the length at
	// which Claude Code truncates one description in that list.
	BudgetFraction float64 `json:"budgetFraction"`
	ListingChars   int     `json:"listingChars"`
	// BudgetChars, is a fixed size limit, in characters, for the list of skill descriptions. If set, it replaces BudgetFraction.
	BudgetChars int `json:"budgetChars,omitempty"`
	// Absent lists the enabled plugins whose files were not indexed. Results about this context do not include those plugins' items.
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
	// Source is where the plugins can be fetched: a git URL, or a path from the repository root. It is empty if the settings name no
	// source.
	Source  string   `json:"source,omitempty"`
	Plugins []string `json:"plugins"`
	// Unfetched is set if the plugins are in a git submodule that was not fetched. It is the plugins' folder in the marketplace's
	// repository.
	Unfetched string `json:"unfetched,omitempty"`
}

// Remedy tells the user how to get the missing plugins indexed.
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

// Budget returns how many tokens Claude Code allows for the list of skill and command descriptions that the model sees.
func (c *Context) Budget(contextWindow int) int {
	if c.BudgetChars > 0 {
		return c.BudgetChars / CharsPerToken
	}
	return int(c.BudgetFraction * float64(contextWindow))
}

// Entry returns the description that the model sees beside an item's name at the start of a session, and the part of the description that
// is truncated. listed is false if the model does not even see the name.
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

// EntryTokens estimates the tokens of one item's entry in the list of descriptions that the model sees.
func EntryTokens(name, shown string) int { return Tokens(name+": ") + Tokens(shown) }

// TiedName ends the Reason of a member that has lost its name to an item of equal precedence.
const TiedName = "Only one of the two loads, and which one is arbitrary."

// Member is an item together with the name and status that the item has in one Context.
type Member struct {
	Item *Item `json:"-"`
	// Placement gives the item's name and status in this context.
	Placement
	// Winner is set if another item with the same name takes precedence over this item. It is that other item's id.
	Winner string `json:"winner,omitempty"`
	// Override is the item's value in the skillOverrides setting. It is empty if the value is "on".
	Override string `json:"override,omitempty"`
}

// Choosable reports whether the model sees the item's description in this context, and so can choose the item.
func (m *Member) Choosable() bool {
	it := m.Item
	return it.Kind.Callable() && m.Status.Usable() && m.Override == "" && m.Barred == "" &&
		!it.Fields.DisableModelInvocation && it.Listing() != ""
}
