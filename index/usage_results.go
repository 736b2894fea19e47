package index

import "github.com/skillatlas/skillatlas/index/model"

// Usage summarises the usage records that the user gave.
type Usage struct {
	// Format is "csv", "opentelemetry" or "transcripts".
	Format string `json:"format"`
	// From and To are the first and last day in the records, as 2006-01-02 in UTC. A CSV may have none.
	From string `json:"from,omitempty"`
	To   string `json:"to,omitempty"`
	// Matched counts the uses that were attributed to an indexed item. Builtin counts the uses of Claude Code's built-in
	// commands, skills and agents.
	Matched int `json:"matched"`
	Builtin int `json:"builtin"`
	// Unmatched lists the names in the usage records that match no item, the most used first. It is never nil.
	Unmatched []UsedName `json:"unmatched"`
	// UnmatchedNames counts the recorded names that match no item. A shared server gives only this count and not the names,
	// since the names may be personal.
	UnmatchedNames int `json:"unmatchedNames"`
	// Caveats say what these records cannot show.
	Caveats []string `json:"caveats,omitempty"`
}

// Period describes the days that the records cover, such as "from 2026-01-01 to 2026-01-31", for use in a sentence.
func (u *Usage) Period() string {
	switch u.From {
	case "":
		return "in a period that the records do not date"
	case u.To:
		return "on " + u.From
	}
	return "from " + u.From + " to " + u.To
}

// UsedName is the name of a skill, command or agent as it appears in the usage records.
type UsedName struct {
	Name string `json:"name"`
	// Kind is Agent, Skill for a skill or command, or empty where the records do not tell.
	Kind  model.Kind `json:"kind,omitempty"`
	Count int        `json:"uses"`
	Last  string     `json:"lastUsed,omitempty"`
}

// ItemUse says how often and how recently one item was used, according to the usage records.
type ItemUse struct {
	// Known is false if there are no usage records, or if the records cannot show uses of this item.
	Known bool `json:"-"`
	Count int  `json:"uses"`
	// Last is the day on which the item was last used, if the usage records have dates.
	Last string `json:"lastUsed,omitempty"`
	// Unused is true only if the usage records prove that the item was not used in the period that they cover.
	Unused bool `json:"unused,omitempty"`
	// Shared counts the other items that have the same name, and so were credited with the same uses.
	Shared int `json:"sharedWith,omitempty"`
	// Remark is a note for the user: why a count of 0 does not prove the item unused, or that other items share the count.
	Remark string `json:"remark,omitempty"`
}

// These sort orders of a SearchQuery need usage records.
const (
	MostUsed  = "most-used"
	LeastUsed = "least-used"
	LastUsed  = "last-used"
)

// ExportedUse holds an item's usage counts in the form that the JSON export uses.
type ExportedUse struct {
	Uses       *int   `json:"uses,omitempty"`
	LastUsed   string `json:"lastUsed,omitempty"`
	Unused     bool   `json:"unused,omitempty"`
	SharedWith int    `json:"sharedWith,omitempty"`
	UsesRemark string `json:"usesRemark,omitempty"`
}

// Exported converts the usage counts to their form in the JSON export. The result is empty if the item's usage is unknown.
func (u ItemUse) Exported() ExportedUse {
	if !u.Known {
		return ExportedUse{}
	}
	return ExportedUse{&u.Count, u.Last, u.Unused, u.Shared, u.Remark}
}
