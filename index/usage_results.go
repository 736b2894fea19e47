package index

import "github.com/skillatlas/skillatlas/index/model"

// Usage summarises the usage records that the user gave.
type Usage struct {
	// Format is "csv", "opentelemetry" or "transcripts".
	Format string `json:"format"`
	// From and To are the first and last day in the records, as 2006-01-02 in UTC. A CSV may have none.
	From string `json:"from,omitempty"`
	To   string `json:"to,omitempty"`
	// Matched counts the uses that went to some item, and Builtin those of Claude Code's own.
	Matched int `json:"matched"`
	Builtin int `json:"builtin"`
	// Unmatched lists the names that no item answers to, the most used first. It is never nil.
	Unmatched []UsedName `json:"unmatched"`
	// UnmatchedNames counts those names. A shared server gives this count and an empty list, since the names may be personal.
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

// UsedName is a name in the records.
type UsedName struct {
	Name string `json:"name"`
	// Kind is Agent, Skill for a skill or command, or empty where the records do not tell.
	Kind  model.Kind `json:"kind,omitempty"`
	Count int        `json:"uses"`
	Last  string     `json:"lastUsed,omitempty"`
}

// ItemUse is what the records say of one item.
type ItemUse struct {
	// Known is false without records, and for an item that they cannot show.
	Known bool `json:"-"`
	Count int  `json:"uses"`
	// Last is the day of the last use, if the records date it.
	Last string `json:"lastUsed,omitempty"`
	// Unused is true only where "not used in this period" may be said.
	Unused bool `json:"unused,omitempty"`
	// Shared counts the other items that the same uses were counted for.
	Shared int `json:"sharedWith,omitempty"`
	// Remark says why a count of 0 does not mean unused, or that the count is shared.
	Remark string `json:"remark,omitempty"`
}

// The orders of a Query that need records of use.
const (
	MostUsed  = "most-used"
	LeastUsed = "least-used"
	LastUsed  = "last-used"
)

// ExportedUse is an ItemUse among the other fields of an exported item.
type ExportedUse struct {
	Uses       *int   `json:"uses,omitempty"`
	LastUsed   string `json:"lastUsed,omitempty"`
	Unused     bool   `json:"unused,omitempty"`
	SharedWith int    `json:"sharedWith,omitempty"`
	UsesRemark string `json:"usesRemark,omitempty"`
}

// Exported is empty where nothing is known.
func (u ItemUse) Exported() ExportedUse {
	if !u.Known {
		return ExportedUse{}
	}
	return ExportedUse{&u.Count, u.Last, u.Unused, u.Shared, u.Remark}
}
