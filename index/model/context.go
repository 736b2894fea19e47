package model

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
	// Members are, for a project, its own items, its parents', its enabled
	// plugins' and the home folder's, including those that fail to load.
	Members []Member `json:"-"`
	// BudgetFraction is the share of the context window that the skill listing
	// may take, and ListingChars the length at which one entry is cut.
	BudgetFraction float64 `json:"budgetFraction"`
	ListingChars   int     `json:"listingChars"`
}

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
	return it.Kind.Callable() && m.Status.Usable() && m.Override == "" && !it.Fields.DisableModelInvocation && it.Listing() != ""
}
