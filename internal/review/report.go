package review

import (
	"cmp"
	"slices"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/drafts"
)

// Type says what kind of change a Change is.
type Type string

// The types of change, in the order in which they are listed for one item.
const (
	Added      Type = "added"
	Removed    Type = "removed"
	Renamed    Type = "renamed"
	Changed    Type = "changed"
	Conflict   Type = "conflict"
	Boundary   Type = "boundary"    // A description no longer says what the item is not for.
	Reroute    Type = "reroute"     // A tested request goes elsewhere. It is reported at the test.
	BrokenCall Type = "broken-call" // It is reported at the caller.
	Grant      Type = "grant"       // Something is newly allowed, run or hidden.
	Status     Type = "status"
	Version    Type = "version" // A plugin changes, and its pinned version does not.
	Finding    Type = "finding"
	Settled    Type = "settled"
	Fixed      Type = "fixed"
)

var typeOrder = []Type{
	Added, Removed, Renamed, Changed, Conflict, Boundary, Reroute, BrokenCall, Grant, Status, Version, Finding, Settled, Fixed,
}

// WorkingTree is the value of Report.Head when uncommitted files are reviewed.
const WorkingTree = "working tree"

// Report is what a change does to one repository's extensions.
type Report struct {
	// Schema changes only if a field is renamed or removed.
	Schema int    `json:"schema"`
	Repo   string `json:"repo"`
	// Base is the commit of the merge base. Head is a commit or WorkingTree. BaseName and HeadName are the revisions as the
	// user wrote them.
	Base     string `json:"base"`
	Head     string `json:"head"`
	BaseName string `json:"baseName"`
	HeadName string `json:"headName"`
	// Tokens estimates what is always loaded by a session in the top folder, plus the repository's plugins that it does not enable.
	Tokens Amount `json:"tokens"`
	// Folders holds the subfolders whose always-loaded tokens change by another amount than those of the top folder.
	Folders []Folder `json:"folders"`
	// Listings holds the listings of skills and commands whose size changes.
	Listings []Listing `json:"listings"`
	Changes  []Change  `json:"changes"`
	// Unread lists what the review could not look at, though the change touches it or may break it.
	Unread []model.Unread `json:"unread"`
	// StaleRoutes counts the tests whose route was current before the change, and is not after it.
	StaleRoutes int `json:"staleRoutes"`
	// Excluded counts the changed files that .skillatlas.yaml excludes.
	Excluded int `json:"excluded"`
	// Unchecked counts the new or reworded items that did not get the draft check, since the change is so large.
	Unchecked int `json:"unchecked"`
}

// Amount is an estimated number of tokens before and after the change.
type Amount struct {
	Before int `json:"before"`
	After  int `json:"after"`
}

// Folder is what a session that starts in one folder always loads.
type Folder struct {
	Path string `json:"path"`
	Amount
}

// Listing is the size of one context's listing, against its budget.
type Listing struct {
	Name string `json:"name"`
	Amount
	Budget int `json:"budget"`
}

// Change is one effect of the reviewed change. Its texts quote the repository, and are untrusted.
type Change struct {
	Type Type   `json:"type"`
	Repo string `json:"repo"`
	// Path and Line are those after the change, except for what is removed or fixed.
	Path string `json:"path"`
	Line int    `json:"line"`
	// Name is the name of the item, or of the file if the change concerns no item.
	Name string     `json:"name"`
	Kind model.Kind `json:"kind,omitempty"`
	// Item is the id of the item after the change, if there is one.
	Item    string `json:"item,omitempty"`
	Message string `json:"message"`
	// Severity is set for a remark, which a reviewer should look at. A change without one is only informative.
	Severity model.Severity `json:"severity,omitempty"`
	// Rule is the id of a finding's rule. For a Grant it is Allows, Runs or Hides. For a Reroute it is routed or estimate.
	Rule string `json:"rule,omitempty"`
	// Verdict says whether a new or reworded item repeats an existing one.
	Verdict drafts.Verdict `json:"verdict,omitempty"`
	// Description is the description of a new item, or a word diff of a reworded one.
	Description []DiffSpan `json:"description,omitempty"`
}

// The values of Change.Rule for a Grant.
const (
	Allows = "allows"
	Runs   = "runs"
	Hides  = "hides"
)

// Cost is the value of Change.Rule for a large growth in what is always loaded.
const Cost = "cost"

// DiffSpan is a run of words in a description that is kept, added or removed.
type DiffSpan struct {
	Text    string `json:"text"`
	Added   bool   `json:"added,omitempty"`
	Removed bool   `json:"removed,omitempty"`
}

// Subject is an item or a file with all its changes. The first change gives its name and path.
type Subject struct {
	// Severity is the worst severity among its changes.
	Severity model.Severity
	Changes  []Change
}

func (c Change) subject() [3]string { return [3]string{c.Repo, c.Path, c.Name} }

// Subjects groups the changes. The remarks are the subjects that a reviewer should look at, the worst first.
func (r Report) Subjects() (remarks, rest []Subject) {
	var all []Subject
	at := map[[3]string]int{}
	for _, change := range r.Changes {
		key := change.subject()
		if _, known := at[key]; !known {
			at[key], all = len(all), append(all, Subject{})
		}
		subject := &all[at[key]]
		subject.Changes = append(subject.Changes, change)
		if change.Severity.Rank() < subject.Severity.Rank() {
			subject.Severity = change.Severity
		}
	}
	slices.SortStableFunc(all, func(a, b Subject) int { return a.Severity.Rank() - b.Severity.Rank() })
	quiet := slices.IndexFunc(all, func(s Subject) bool { return s.Severity == "" })
	if quiet < 0 {
		return all, nil
	}
	return all[:quiet], all[quiet:]
}

// Count tells how many subjects have a change of a type.
func (r Report) Count(of Type) int {
	subjects := map[[3]string]bool{}
	for _, change := range r.Changes {
		if change.Type == of {
			subjects[change.subject()] = true
		}
	}
	return len(subjects)
}

// Fails reports whether some remark is at least as severe as on or, if onConflict is set, is a conflict.
func (r Report) Fails(on model.Severity, onConflict bool) bool {
	return slices.ContainsFunc(r.Changes, func(c Change) bool {
		return c.Severity != "" && (c.Severity.AtLeast(on) || onConflict && c.Type == Conflict)
	})
}

func (r *Report) sort() {
	ownFirst := func(c Change) string {
		if c.Repo == r.Repo {
			return ""
		}
		return c.Repo
	}
	slices.SortStableFunc(r.Changes, func(a, b Change) int {
		return cmp.Or(cmp.Compare(ownFirst(a), ownFirst(b)), cmp.Compare(a.Path, b.Path),
			slices.Index(typeOrder, a.Type)-slices.Index(typeOrder, b.Type), a.Line-b.Line)
	})
}

func worstFirst(a, b Change) int { return a.Severity.Rank() - b.Severity.Rank() }

// location gives the path of a file, with the name of its repository in front unless that is the reviewed one.
func location(reviewed, repo, path string) string {
	if repo != reviewed {
		return repo + "/" + path
	}
	return path
}
