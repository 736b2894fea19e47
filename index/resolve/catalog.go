// Package resolve turns what was discovered into items: it reads them, names
// them, and works out what loads together and why the rest does not.
package resolve

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/cache"
	"github.com/skillatlas/skillatlas/index/discover"
	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/parse"
	"github.com/skillatlas/skillatlas/index/source"
)

// Catalog holds the items of one repository with their names and load status, and which items load together.
type Catalog struct {
	Repo     string
	Items    []*model.Item
	Contexts []*model.Context
	Faults   fault.List
	// Settings are the valid settings files of every project.
	Settings []*parse.JSONFile
	// Sources holds the masked text of the JSON files, by path.
	Sources map[string]string
	// Aside maps the folder of each project, plugin and collection to the reason why the folder counts as a test fixture or
	// a template, or to "".
	Aside map[string]string
	// InUse lists the assistants that the repository uses.
	InUse []string
	// Unread lists the files and folders that may hold extensions but were skipped.
	Unread []model.Unread

	groups  []*extensionGroup
	markets []*marketplace
}

// extensionGroup is a project, plugin or collection, together with the items in it.
type extensionGroup struct {
	*discover.Root
	contextID string
	// top is the absolute path of the repository that holds this group, with forward slashes.
	top    string
	placed []*placedItem
	// dependencies lists the other plugins that this plugin needs, each as "name" or "name@marketplace".
	dependencies []string
	// slashNames maps each name of a skill or command in this group to an item that has the name.
	slashNames map[string]*model.Item
}

// placedItem is an item as it appears in one project, plugin or collection. Its Placement holds the load status that
// follows from the file and the file's location. Settings and name clashes can later only make the item less certain to
// load.
type placedItem struct {
	model.Placement
	item  *model.Item
	group *extensionGroup
	// owner is the skill, command or agent whose frontmatter declares this hook or MCP server.
	owner *placedItem
	// importers are the instruction files that load this file through an @import. The list is nil if Claude Code reads the
	// file because of its location.
	importers []*placedItem
	// pathName is the name that the file's path gives it.
	pathName string
	synced   bool
	// rule is the id of the lint rule to report, unless the same item is more certain to load from another location.
	rule string
	// outcome is the final name and load status, which are copied to the item's list of placements.
	outcome model.Placement
}

type catalogBuilder struct {
	*Catalog
	tree   *source.Tree
	layout *discover.Layout
	home   *Catalog
	supply Supply
	memo   *cache.Memo
	groups map[*discover.Root]*extensionGroup
	byID   map[string]*model.Item
	placed map[*model.Item][]*placedItem
}

// Build turns the files found in a repository into a Catalog. home, which may be nil, holds the user's personal
// extensions, which load in every project. known caches the files that were parsed before.
func Build(repo string, tree *source.Tree, layout *discover.Layout, home *Catalog, known *cache.Memo) *Catalog {
	return Supply{}.Build(repo, tree, layout, home, known)
}

// Build is like the function Build, but also includes the plugins that the repository enables from other repositories.
func (s Supply) Build(repo string, tree *source.Tree, layout *discover.Layout, home *Catalog, known *cache.Memo) *Catalog {
	b := &catalogBuilder{
		Catalog: &Catalog{Repo: repo, Faults: layout.Faults, Unread: layout.Unread, Sources: map[string]string{}},
		tree:    tree, layout: layout, home: home, supply: s, memo: known,
		groups: map[*discover.Root]*extensionGroup{}, byID: map[string]*model.Item{}, placed: map[*model.Item][]*placedItem{},
	}
	for _, root := range layout.Roots {
		g := &extensionGroup{Root: root, contextID: makeID(cmp.Or(root.Name, root.Dir), repo, string(root.Type), root.Dir, root.Name)}
		g.top = filepath.ToSlash(tree.Dir())
		b.groups[root], b.Catalog.groups = g, append(b.Catalog.groups, g)
		b.Settings = append(b.Settings, root.Settings...)
	}
	for name, file := range layout.Files {
		b.Sources[name] = file.Source
	}
	b.addDefinitionItems()
	b.addItemsDeclaredInJSON()
	b.addImportedFiles()
	b.recordMarketplaces()
	b.buildContexts()
	b.finishItems()
	b.markFixturesAndTemplates()
	b.recordAssistants()
	return b.Catalog
}

// registerItem assigns an id to a new item. If an item with that id already exists, the existing item is returned instead.
func (b *catalogBuilder) registerItem(item *model.Item, place string) *model.Item {
	label := idLabelFromPath(item.Path)
	item.Repo, item.ID = b.Repo, makeID(label, b.Repo, item.Path, string(item.Kind), place)
	item.StableKey = makeID(label, item.Path, string(item.Kind), place)
	if known := b.byID[item.ID]; known != nil {
		return known
	}
	b.byID[item.ID], b.Items = item, append(b.Items, item)
	return item
}

func idLabelFromPath(file string) string {
	label := strings.TrimSuffix(file, path.Ext(file))
	if strings.EqualFold(path.Base(label), "skill") {
		label = path.Dir(label)
	}
	if strings.HasSuffix(path.Dir(label), ".claude-plugin") {
		label = path.Dir(path.Dir(label))
	}
	return label
}

// makeID builds an item id from a readable label, which helps people who see the id in a URL, and a hash of the given parts.
func makeID(label string, parts ...string) string {
	words := strings.FieldsFunc(strings.ToLower(path.Base(label)), func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < '0' || r > '9')
	})
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return strings.Join(append(words[:min(len(words), 6)], hex.EncodeToString(sum[:6])), "-")
}

// addPlacement adds an item to its project, plugin or collection. A plugin may reach one file twice, as through its manifest
// and through its default folder. The placement that is more certain to load is then kept.
func (b *catalogBuilder) addPlacement(p *placedItem) {
	p.Plugin, p.Root, p.Context = p.group.Name, p.group.Dir, p.group.contextID
	for _, known := range b.placed[p.item] {
		if known.group == p.group && known.Path == p.Path &&
			(known.Name == p.Name || known.Status == model.Ignored || p.Status == model.Ignored) {
			if statusRank(p.Status) < statusRank(known.Status) {
				*known = *p
			}
			return
		}
	}
	b.placed[p.item] = append(b.placed[p.item], p)
	p.group.placed = append(p.group.placed, p)
}

var statusOrder = model.Statuses()

func statusRank(status model.Status) int { return slices.Index(statusOrder, status) }

// downgradeStatus sets a placement's status, but only if the new one is less certain to load. It reports whether it did.
func downgradeStatus(p *model.Placement, status model.Status, reason, fix string) bool {
	// The status Library is the least certain to load, so no other status ever replaces it.
	if statusRank(status) <= statusRank(p.Status) {
		return false
	}
	p.Status, p.Reason, p.Fix = status, reason, fix
	return true
}

func (b *catalogBuilder) finishItems() {
	for _, item := range b.Items {
		all := b.placed[item]
		slices.SortStableFunc(all, func(x, y *placedItem) int { return statusRank(x.outcome.Status) - statusRank(y.outcome.Status) })
		for _, p := range all {
			item.Placements = append(item.Placements, p.outcome)
		}
		best := all[0].outcome
		item.Name, item.Status, item.Reason, item.Fix = best.Name, best.Status, best.Reason, best.Fix
		item.Plugin, item.Root = best.Plugin, best.Root
		if rule := all[0].rule; rule != "" {
			b.Faults = append(b.Faults, fault.Fault{
				Rule: rule, Path: item.Path, Line: item.Line, Item: item.ID, Message: strings.TrimSpace(all[0].Reason + " " + all[0].Fix),
			})
		}
		if item.Kind == model.Agent && !slices.ContainsFunc(all, func(p *placedItem) bool { return p.Plugin == "" }) {
			item.Fields.PermissionMode, item.Fields.MCPServers, item.Fields.InitialPrompt = "", nil, ""
		}
	}
	slices.SortStableFunc(b.Items, func(x, y *model.Item) int {
		return cmp.Or(strings.Compare(x.Path, y.Path), x.Line-y.Line)
	})
}
