package model

import (
	"path"
	"slices"
	"strings"
)

// Kind is the sort of extension that an item is.
type Kind string

// The kinds of item. More may follow.
const (
	Command      Kind = "command"
	Agent        Kind = "agent"
	Skill        Kind = "skill"
	Hook         Kind = "hook"
	Plugin       Kind = "plugin"
	Marketplace  Kind = "marketplace"
	MCP          Kind = "mcp"
	Rule         Kind = "rule"
	Instructions Kind = "instructions"
	OutputStyle  Kind = "output-style"
	Workflow     Kind = "workflow"
)

// Kinds lists every kind in the order of display.
func Kinds() []Kind {
	return []Kind{Skill, Agent, Command, Hook, MCP, Rule, Instructions, OutputStyle, Workflow, Plugin, Marketplace}
}

// Callable reports whether items of this kind are started by name.
func (k Kind) Callable() bool { return k == Command || k == Agent || k == Skill }

// Namespace returns the kind whose names this kind competes for. Skills and commands share the
// namespace Skill. It returns "" for a kind whose names may repeat, such as hooks.
func (k Kind) Namespace() Kind {
	switch k {
	case Skill, Command:
		return Skill
	case Agent, MCP, OutputStyle, Workflow:
		return k
	default:
		return ""
	}
}

// Status says whether Claude Code loads an item.
type Status string

// The load statuses of an item. An item with any status other than Active also has a Reason.
const (
	Active      Status = "active"
	Conditional Status = "conditional" // nested folder, paths, or a plugin not known to be enabled
	Degraded    Status = "degraded"    // loads, but its fields are lost
	Shadowed    Status = "shadowed"    // another item holds its name
	Ignored     Status = "ignored"     // in a project or plugin, never loaded
	Library     Status = "library"     // outside any place that Claude Code reads
)

// Statuses lists every status, from the most certain to load to the least.
func Statuses() []Status { return []Status{Active, Conditional, Degraded, Shadowed, Ignored, Library} }

// Usable reports whether an item can run, at least once it is installed.
func (s Status) Usable() bool { return s != Shadowed && s != Ignored }

// Loads reports whether Claude Code loads an item from where it lies, at least in some folder or once its plugin is enabled.
func (s Status) Loads() bool { return s.Usable() && s != Library }

// Item is one Claude Code extension, such as a skill, an agent, a command, a hook or a plugin.
type Item struct {
	// ID identifies the item. It is derived from the repository's name, the file's path and the item's position in the file.
	ID string `json:"id"`
	// StableKey identifies the item within its repository. Unlike ID, it stays the
	// same when the checkout is renamed or a hook is inserted before this one.
	StableKey string `json:"key"`
	Repo      string `json:"repo"`
	// Path is the real file, from the repository root, with forward slashes.
	Path string `json:"path"`
	// Line is the line at which the item starts, if the item's file defines several items.
	Line int  `json:"line"`
	Kind Kind `json:"kind"`
	// Description is the text as Claude Code reads it, without when_to_use.
	Description string `json:"description"`

	// Name, Status, Reason, Fix, Plugin and Root are copies of the fields of the same names in Placements[0].
	Name   string `json:"name"`
	Status Status `json:"status"`
	Reason string `json:"reason,omitempty"`
	Fix    string `json:"fix,omitempty"`
	Plugin string `json:"plugin,omitempty"`
	Root   string `json:"root"`
	// Placements lists every path by which Claude Code can find the item's file. The placement that is most certain to load comes first.
	Placements []Placement `json:"placements"`
	// Aside is the reason why the item is considered a test fixture or a template, and is empty for other items. Such an item is listed,
	// but is left out of conflicts, main flows, warnings and the top search results.
	Aside string `json:"aside,omitempty"`
	// Owners lists the item's owners, taken from CODEOWNERS, or else from the item's metadata or the author of the item's plugin. The slice
	// is never nil.
	Owners []string `json:"owners"`
	// Assistants holds the ids of the coding assistants that read the item. An assistant that the
	// repository has no files for is left out. It is never nil.
	Assistants []string `json:"assistants"`
	// Readings tells at which paths the assistants find the item. It is set only in a repository that uses more than Claude Code.
	Readings []Reading `json:"readings,omitempty"`

	// Fields holds the frontmatter values that take effect for this kind.
	Fields Fields `json:"fields,omitzero"`
	// Frontmatter holds every key as written, unknown ones too.
	Frontmatter []Key `json:"frontmatter,omitempty"`
	// Files holds a skill's supporting files, sorted by path.
	Files []File `json:"files,omitempty"`
	// Included holds the Markdown files that an agent, skill or command attaches with @path.
	Included []File `json:"-"`

	Handler  *Handler  `json:"handler,omitempty"`  // of a hook
	Server   *Server   `json:"server,omitempty"`   // of an MCP server
	Manifest *Manifest `json:"manifest,omitempty"` // of a plugin or marketplace

	// Source is the whole file, with the same lines as on disk.
	Source string `json:"-"`
	// Body is the text after the frontmatter, and starts on line BodyLine. Body is empty for an item that is declared in a JSON file or in
	// another item's frontmatter.
	Body     string `json:"-"`
	BodyLine int    `json:"-"`
}

// Placement is one path by which Claude Code finds an item's file: directly, through a symbolic link, or as part of a plugin.
type Placement struct {
	Path string `json:"path"`
	// Name is the name by which the item is invoked, without the leading slash, such as "git:tidy" or "kit:notes".
	Name string `json:"name"`
	// Aliases are the other names by which the item can be invoked, such as the name of the item's folder or, in a plugin, the item's name
	// without the plugin prefix.
	Aliases []string `json:"aliases,omitempty"`
	Status  Status   `json:"status"`
	Reason  string   `json:"reason,omitempty"`
	Fix     string   `json:"fix,omitempty"`
	Plugin  string   `json:"plugin,omitempty"`
	// Barred names the setting that stops Claude from using the item even though the item loads.
	Barred string `json:"barred,omitempty"`
	// Root is the folder of the project, plugin or collection that holds the item. It is "." for the repository root.
	Root string `json:"root"`
	// Context is the id of the context that this placement belongs to.
	Context string `json:"context"`
}

// Names lists the names by which the item can be invoked: Name first, then Aliases.
func (p Placement) Names() []string { return append([]string{p.Name}, p.Aliases...) }

// File is a supporting file of a skill.
type File struct {
	// Path is from the repository root.
	Path string `json:"path"`
	Size int64  `json:"size"`
	// Text is the file's content. It is stored only for Markdown files.
	Text string `json:"-"`
	// Digest is a hash of the content of a file that is not Markdown. It is 0 for one that was not read.
	Digest uint64 `json:"-"`
}

// SameContent reports whether two files are equal. Markdown files are compared as text, ignoring line endings, and other files are compared
// byte by byte.
func (f File) SameContent(other File) bool {
	return f.Text == other.Text && (f.Text != "" || f.Size == other.Size && f.Digest == other.Digest)
}

// SameContent reports whether two items have the same text and the same supporting files.
func (it *Item) SameContent(other *Item) bool {
	inside := func(of *Item, f File) string { return strings.TrimPrefix(f.Path, path.Dir(of.Path)+"/") }
	return it.Source == other.Source && slices.EqualFunc(it.Files, other.Files, func(x, y File) bool {
		return x.SameContent(y) && inside(it, x) == inside(other, y)
	})
}

// Choosable reports whether the model may pick the item from its description.
func (it *Item) Choosable() bool {
	if it.Kind == Command && it.ForOthers() { // only Claude Code is known to pick commands
		return false
	}
	return it.Kind.Callable() && it.Status.Usable() && !it.Fields.DisableModelInvocation && it.Listing() != ""
}

// DefaultListingChars is the length at which Claude Code cuts a skill's or
// command's entry in the model's listing, unless a setting says otherwise.
const DefaultListingChars = 1536

// Trigger returns the text from which the model decides to use the item: the description followed by when_to_use, not truncated.
func (it *Item) Trigger() string {
	if it.Fields.WhenToUse == "" || it.Description == "" {
		return it.Description + it.Fields.WhenToUse
	}
	return it.Description + " " + it.Fields.WhenToUse
}

// Listing returns the item's description as the model sees it when choosing which item to use.
func (it *Item) Listing() string {
	if it.Kind == Agent {
		return it.Trigger()
	}
	shown, _ := cutAfter(it.Trigger(), DefaultListingChars)
	return shown
}

// KeyLine returns the line of a frontmatter key, or the item's first line.
func (it *Item) KeyLine(name string) int {
	if key, ok := it.Key(name); ok {
		return key.Line
	}
	return it.Line
}

// Key looks up a frontmatter key by its exact spelling.
func (it *Item) Key(name string) (Key, bool) {
	for _, key := range it.Frontmatter {
		if key.Name == name {
			return key, true
		}
	}
	return Key{}, false
}
