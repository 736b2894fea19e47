// Package discover tells which files of a repository are extensions, of which kind, and to which project, plugin or collection they
// belong. A collection is a folder of extensions outside any project or plugin.
package discover

import (
	"slices"

	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/parse"
	"github.com/skillatlas/skillatlas/index/source"
	"github.com/skillatlas/skillatlas/index/vocab"
)

// Layout lists the projects, plugins and extension files that a scan found in one repository.
type Layout struct {
	Roots []*Root
	Sites []*Site
	// Files holds the JSON files that were read, by real path.
	Files  map[string]*parse.JSONFile
	Faults fault.List
	Others Others
	// Folders lists the folders that were scanned.
	Folders []string
	// Unread lists the files that lie in a folder of extensions but were skipped.
	Unread []model.Unread
}

// Root is a folder that holds extensions: a project, a plugin, or a collection outside any project or plugin.
type Root struct {
	Type model.ContextType
	Dir  string
	// Personal marks the home folder, and the plugins installed there.
	Personal bool
	// Settings are a project's valid settings files. A later file overrides an earlier file.
	Settings []*parse.JSONFile
	// Rejected are its files of settings, hooks or servers of which Claude Code uses nothing.
	Rejected []model.RejectedFile

	// Name is the plugin's name, which is also the prefix of the names of the plugin's items.
	Name string
	// Keys are the keys, such as "name@marketplace", under which the enabledPlugins setting can refer to this plugin.
	Keys []string
	// OnByDefault marks a plugin that is known to be installed, and that loads unless a setting switches it off. If Host is
	// set, it loads only in that project.
	OnByDefault bool
	Host        *Root
	// OptIn marks a plugin whose defaultEnabled is false.
	OptIn bool
}

// Verdict says why Claude Code does not load an extension file, or loads the file only sometimes.
type Verdict struct {
	Status model.Status
	// Rule is the id of the lint rule to report if the file is not loaded in any other way, or "" to report nothing.
	Rule        string
	Reason, Fix string
}

// Site is a file, or a part of a JSON file, that defines one extension or a group of hooks or MCP servers.
type Site struct {
	Kind model.Kind
	Root *Root
	// Path is the path by which Claude Code reaches the file. Real is the same path with symbolic links resolved.
	Path, Real string
	// Name is the item's name as derived from the file's path. Prefix holds the subfolders in which a plugin's agent lies.
	Name, Prefix string
	Verdict      *Verdict
	// Synced marks a skill that is synced from the user's account. Any other item of the same name takes precedence.
	Synced bool
	// ForOthers marks a file that only other assistants read, and Format is the format that they expect.
	ForOthers bool
	Format    vocab.Format

	// Node is the JSON value that declares the extension, and Place identifies that value within its file.
	Node  *parse.Node
	Place string
	// InSettings marks the hooks of a settings file.
	InSettings bool
	// Replaced gives, for each hook event or MCP server in Node that a later declaration overrides, the reason why it does not load.
	Replaced map[string]*Verdict
	// Entry is a plugin's entry in its marketplace.
	Entry *parse.Node
	// Offers lists a marketplace's plugins in the order of the marketplace's entries. A nil element stands for a plugin
	// whose files are not in this repository.
	Offers []*Site
	// Unfetched maps a plugin's name to the plugin's folder, for each marketplace entry that lies in a git submodule which was not fetched.
	Unfetched map[string]string
}

// Every project, plugin or marketplace holds at least one of rootMarkers. Most folders hold none, and are skipped quickly.
var rootMarkers = append([]string{".claude", ".claude-plugin", ".mcp.json"}, instructionFiles...)

// Scan finds the extensions of a repository.
func Scan(tree *source.Tree, name string) *Layout {
	s := newScanner(tree)
	dirs := tree.Walk(&s.Faults)
	s.Folders = dirs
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
	return s.finishLayout()
}

func notLoadedVerdict(rule, reason, fix string) *Verdict {
	return &Verdict{Status: model.Ignored, Rule: rule, Reason: reason, Fix: fix}
}
