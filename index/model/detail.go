package model

// Detail is an item with all that concerns it.
type Detail struct {
	Item *Item `json:"item"`
	// Out and In hold every edge from and to the item.
	Out      []Link    `json:"out"`
	In       []Link    `json:"in"`
	Rivals   []Rival   `json:"rivals"`
	Findings []Finding `json:"findings"`
	// Changed is the day of its last commit, if known.
	Changed string `json:"changed,omitempty"`
	// Use is known only with records of use.
	Use ItemUse `json:"use,omitzero"`
	// Broad counts its rivals, if its description is so broad that they are many.
	Broad int `json:"broad,omitempty"`
	// Family is set where there are Copies.
	Family *Family `json:"family,omitempty"`
	Copies []Ref   `json:"copies,omitempty"`
	// Contents are a plugin's items.
	Contents []Ref `json:"contents,omitempty"`
	// Parent is the plugin that it comes in, or the item whose frontmatter declares it.
	Parent *Ref `json:"parent,omitempty"`
	// Winner is the item that holds its name, if it is shadowed.
	Winner *Ref `json:"winner,omitempty"`
	// EnabledBy lists, for a plugin or a part of one, the topmost context of each repository that enables it.
	EnabledBy []*Context `json:"enabledBy,omitempty"`
}

// Link is an edge with the item at its other end, if there is one.
type Link struct {
	Edge
	Other *Ref `json:"other,omitempty"`
}

// Rival is an item whose description competes with a given one.
type Rival struct {
	Ref
	Level Level   `json:"level,omitempty"`
	Scope Scope   `json:"scope,omitempty"`
	Score float64 `json:"score"`
	// Relation and Front are set as in Overlap, where the two do not compete after all.
	Relation Relation `json:"relation,omitempty"`
	Front    string   `json:"front,omitempty"`
	// Judged is the verdict on the two, if there is one.
	Judged *Judged `json:"judged,omitempty"`
}

// Standing is that of the overlap.
func (r Rival) Standing() string {
	return Overlap{Level: r.Level, Relation: r.Relation, Judged: r.Judged}.Standing()
}

// Overview sums up a snapshot.
type Overview struct {
	Items int     `json:"items"`
	Kinds []Count `json:"kinds"`
	// Parts are the repositories, each followed by its projects, plugins and
	// collections if all fit; or those of the only one. They are the first of PartCount.
	Parts     []Part  `json:"parts"`
	PartCount int     `json:"partCount"`
	Conflicts int     `json:"conflicts"`
	Findings  []Count `json:"findings"`
	// PossibleConflicts counts those of Conflicts that have no verdict.
	PossibleConflicts int `json:"possibleConflicts"`
	// Unloaded counts the items that are ignored, shadowed or degraded.
	Unloaded      int           `json:"unloaded"`
	WorstOverlaps []Cluster     `json:"worstOverlaps"`
	WorstFindings []Finding     `json:"worstFindings"`
	MainFlows     []FlowSummary `json:"mainFlows"`
	FlowCount     int           `json:"flowCount"`
}

// Part is a repository, or a project, plugin or collection within one.
type Part struct {
	Repo string `json:"repo"`
	// Context and Type are empty for a whole repository.
	Context string       `json:"context,omitempty"`
	Type    ContextType  `json:"type,omitempty"`
	Name    string       `json:"name"`
	Items   int          `json:"items"`
	Kinds   map[Kind]int `json:"kinds"`
}

// FlowSummary is an entry point as a list shows it.
type FlowSummary struct {
	Ref
	Summary  string `json:"summary"`
	Size     int    `json:"size"`
	Problems int    `json:"problems"`
}

// FlowList is a part of the list of entry points.
type FlowList struct {
	Paging
	Flows   []FlowSummary `json:"flows"`
	Repos   []Count       `json:"repos"`
	Plugins []Count       `json:"plugins"`
}

// Comparison is the table of commands, agents and skills, with the chosen
// items on the same rows.
type Comparison struct {
	Items []Ref           `json:"items"`
	Rows  []ComparisonRow `json:"rows"`
}

// ComparisonRow is one question, answered for the three kinds and each item.
// A row for a further field of the items has no Cells.
type ComparisonRow struct {
	Group string           `json:"group"`
	Title string           `json:"title"`
	Cells []ComparisonCell `json:"cells"`
	// Values follows the order of Comparison.Items.
	Values  []string `json:"values,omitempty"`
	Differs bool     `json:"differs,omitempty"`
}

// ComparisonCell answers a row for one kind. Backticks in its texts mark code.
type ComparisonCell struct {
	Kind Kind   `json:"kind"`
	Text string `json:"text"`
	// Dagger tells what widely read articles say instead.
	Dagger string `json:"dagger,omitempty"`
	Uses   []Use  `json:"uses,omitempty"`
}

// Use counts the items with a capability. Key is its value in the "uses" filter.
type Use struct {
	Key   string `json:"key"`
	Label string `json:"label"`
	Count int    `json:"count"`
}

// FindingList is a part of the findings, with counts over all that match.
type FindingList struct {
	Paging
	Findings   []Finding   `json:"findings"`
	Severities []Count     `json:"severities"`
	Rules      []RuleCount `json:"rules"`
	Repos      []Count     `json:"repos"`
	Silenced   int         `json:"silenced"`
}

// RuleCount is a rule with the number of its findings.
type RuleCount struct {
	Rule     string   `json:"rule"`
	Title    string   `json:"title"`
	Severity Severity `json:"severity"`
	Count    int      `json:"count"`
	// First holds its first few findings, and Repos counts them all by
	// repository. Both are left out of a list of one rule.
	First []Finding `json:"first,omitempty"`
	Repos []Count   `json:"repos,omitempty"`
}

// Impact lists what a rename or removal of an item would break.
type Impact struct {
	Paging
	// Direct counts the callers that name the item themselves.
	Direct  int         `json:"direct"`
	Callers []Dependant `json:"callers"`
}

// Dependant is an item that depends on another, with the line that shows it.
type Dependant struct {
	Ref
	// Distance is 1 for a direct caller.
	Distance int  `json:"distance"`
	Edge     Edge `json:"edge"`
}
