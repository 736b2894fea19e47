// Package discover tells which files of a tree are extensions, of which kind,
// and in which project, plugin or bare collection.
package discover

import (
	"slices"

	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/parse"
	"github.com/skillatlas/skillatlas/index/source"
	"github.com/skillatlas/skillatlas/index/vocab"
)

// Layout is all that was found in one tree.
type Layout struct {
	Roots []*Root
	Sites []*Site
	// Files holds the JSON files that were read, by real path.
	Files  map[string]*parse.JSONFile
	Faults fault.List
	Others Others
	// Unread holds what lies among definitions and was not taken for one.
	Unread []model.Unread
}

// Root is a project, plugin or bare collection.
type Root struct {
	Type model.ContextType
	Dir  string
	// Personal marks the home folder, and the plugins installed there.
	Personal bool
	// Settings are a project's valid settings files. A later one overrides an earlier one.
	Settings []*parse.JSONFile
	// Rejected are its files of settings, hooks or servers of which Claude Code uses nothing.
	Rejected []model.RejectedFile

	// Name is a plugin's prefix.
	Name string
	// Keys are a plugin's keys in enabledPlugins.
	Keys []string
	// OnByDefault marks a plugin that is known to be installed, and that loads unless a setting switches it off. If Host is
	// set, it loads only in that project.
	OnByDefault bool
	Host        *Root
	// OptIn marks a plugin whose defaultEnabled is false.
	OptIn bool
}

// Verdict says why a site does not load, or loads only sometimes.
type Verdict struct {
	Status model.Status
	// Rule is the finding to raise if nothing else loads the file; "" for none.
	Rule        string
	Reason, Fix string
}

// Site is a place that holds an extension, or for hooks and MCP servers a
// group of them.
type Site struct {
	Kind model.Kind
	Root *Root
	// Path is how Claude Code reaches the file, and Real where it lies.
	Path, Real string
	// Name is what the path calls it. Prefix holds a plugin agent's subfolders.
	Name, Prefix string
	Verdict      *Verdict
	// Synced marks a skill that is synced from the user's account. Any other item of the same name takes precedence.
	Synced bool
	// ForOthers marks a file that only other assistants read, and Format is the format that they expect.
	ForOthers bool
	Format    vocab.Format

	// Node is the part of a JSON file that declares it, and Place identifies that part within the file.
	Node  *parse.Node
	Place string
	// InSettings marks the hooks of a settings file.
	InSettings bool
	// Replaced holds the verdicts on the events or servers of Node that a later declaration takes over.
	Replaced map[string]*Verdict
	// Entry is a plugin's entry in its marketplace.
	Entry *parse.Node
	// Offers lists a marketplace's plugins in the order of its entries; nil
	// stands for one whose files are elsewhere.
	Offers []*Site
	// Unfetched maps the name of each entry that lies in a submodule which was not fetched to its folder.
	Unfetched map[string]string
}

// Every project, plugin or marketplace holds at least one of rootMarkers. Most folders hold none, and are skipped quickly.
var rootMarkers = append([]string{".claude", ".claude-plugin", ".mcp.json"}, instructionFiles...)

// Scan finds the extensions of a repository.
func Scan(tree *source.Tree, name string) *Layout {
	s := newScanner(tree)
	dirs := tree.Walk(&s.Faults)
	candidates := slices.DeleteFunc(slices.Clone(dirs), func(dir string) bool { return !tree.HoldsAny(dir, rootMarkers) })
	for _, dir := range candidates {
		s.scanMarketplace(dir)
	}
	for _, dir := range candidates {
		s.scanProject(dir)
	}
	s.scanPlugins(candidates)
	s.findAssistantFiles(dirs)
	s.addAssistantFiles(false)
	for _, dir := range dirs {
		s.scanLooseSkill(dir, name)
	}
	s.scanCollections(dirs, name)
	s.addAssistantFiles(true)
	return s.finish()
}

func ignored(rule, reason, fix string) *Verdict {
	return &Verdict{Status: model.Ignored, Rule: rule, Reason: reason, Fix: fix}
}
