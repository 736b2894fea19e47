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

// Catalog is the resolved content of one repository.
type Catalog struct {
	Repo     string
	Items    []*model.Item
	Contexts []*model.Context
	Faults   fault.List
	// Settings are the valid settings files of every project.
	Settings []*parse.JSONFile
	// Sources holds the masked text of the JSON files, by path.
	Sources map[string]string
	// Aside holds, by the folder of each project, plugin and collection, why it is a fixture or a template, or "".
	Aside map[string]string
	// InUse lists the assistants that the repository uses.
	InUse []string
	// Unread holds what may hold extensions and was not looked at.
	Unread []model.Unread

	groups  []*group
	markets []*market
}

// group is a project, plugin or collection with what is placed in it.
type group struct {
	*discover.Root
	contextID string
	// top is the absolute path of its repository, with slashes.
	top    string
	placed []*placed
	// dependencies are a plugin's, as "name" or "name@marketplace".
	dependencies []string
	// slashNames maps the names of its skills and commands to one that holds each.
	slashNames map[string]*model.Item
}

// placed is one placement of an item. Its Placement holds the status that follows from the file and its location. A context
// can then only make that status less certain to load.
type placed struct {
	model.Placement
	item  *model.Item
	group *group
	// owner is the placement whose frontmatter declares this hook or server.
	owner *placed
	// importers are the placements whose @imports bring it in; nil if it is read for its own place.
	importers []*placed
	// pathName is the name that the file's path gives it.
	pathName string
	synced   bool
	// rule is the id of the finding to raise if no other placement of the item is more certain to load.
	rule string
	// outcome is the placement as the item shows it.
	outcome model.Placement
}

type builder struct {
	*Catalog
	tree   *source.Tree
	layout *discover.Layout
	home   *Catalog
	supply Supply
	memo   *cache.Memo
	groups map[*discover.Root]*group
	byID   map[string]*model.Item
	placed map[*model.Item][]*placed
}

// Build resolves a repository. home, which may be nil, holds the personal extensions that load beside it. known caches the
// files that were parsed before.
func Build(repo string, tree *source.Tree, layout *discover.Layout, home *Catalog, known *cache.Memo) *Catalog {
	return Supply{}.Build(repo, tree, layout, home, known)
}

// Build resolves a repository with the plugins that it enables from the suppliers.
func (s Supply) Build(repo string, tree *source.Tree, layout *discover.Layout, home *Catalog, known *cache.Memo) *Catalog {
	b := &builder{
		Catalog: &Catalog{Repo: repo, Faults: layout.Faults, Unread: layout.Unread, Sources: map[string]string{}},
		tree:    tree, layout: layout, home: home, supply: s, memo: known,
		groups: map[*discover.Root]*group{}, byID: map[string]*model.Item{}, placed: map[*model.Item][]*placed{},
	}
	for _, root := range layout.Roots {
		g := &group{Root: root, contextID: makeID(cmp.Or(root.Name, root.Dir), repo, string(root.Type), root.Dir, root.Name)}
		g.top = filepath.ToSlash(tree.Dir())
		b.groups[root], b.Catalog.groups = g, append(b.Catalog.groups, g)
		b.Settings = append(b.Settings, root.Settings...)
	}
	for name, file := range layout.Files {
		b.Sources[name] = file.Source
	}
	b.placeDefinitions()
	b.placeDeclared()
	b.placeImports()
	b.recordMarketplaces()
	b.buildContexts()
	b.finishItems()
	b.setAside()
	b.recordAssistants()
	return b.Catalog
}

// register gives a new item its id, or returns the item that already has it.
func (b *builder) register(item *model.Item, place string) *model.Item {
	label := labelOf(item.Path)
	item.Repo, item.ID = b.Repo, makeID(label, b.Repo, item.Path, string(item.Kind), place)
	item.StableKey = makeID(label, item.Path, string(item.Kind), place)
	if known := b.byID[item.ID]; known != nil {
		return known
	}
	b.byID[item.ID], b.Items = item, append(b.Items, item)
	return item
}

func labelOf(file string) string {
	label := strings.TrimSuffix(file, path.Ext(file))
	if strings.EqualFold(path.Base(label), "skill") {
		label = path.Dir(label)
	}
	if strings.HasSuffix(path.Dir(label), ".claude-plugin") {
		label = path.Dir(path.Dir(label))
	}
	return label
}

// makeID joins a readable label, for whoever sees the URL, to a hash of parts.
func makeID(label string, parts ...string) string {
	words := strings.FieldsFunc(strings.ToLower(path.Base(label)), func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < '0' || r > '9')
	})
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return strings.Join(append(words[:min(len(words), 6)], hex.EncodeToString(sum[:6])), "-")
}

// place adds a placement. A root may reach one file twice by the same path, as through its manifest and its default folder.
// The placement that is more certain to load is then kept.
func (b *builder) place(p *placed) {
	p.Plugin, p.Root, p.Context = p.group.Name, p.group.Dir, p.group.contextID
	for _, known := range b.placed[p.item] {
		if known.group == p.group && known.Path == p.Path &&
			(known.Name == p.Name || known.Status == model.Ignored || p.Status == model.Ignored) {
			if rank(p.Status) < rank(known.Status) {
				*known = *p
			}
			return
		}
	}
	b.placed[p.item] = append(b.placed[p.item], p)
	p.group.placed = append(p.group.placed, p)
}

var statusOrder = model.Statuses()

func rank(status model.Status) int { return slices.Index(statusOrder, status) }

// downgrade sets a placement's status, but only if the new one is less certain to load. It reports whether it did.
func downgrade(p *model.Placement, status model.Status, reason, fix string) bool {
	// Library ranks last, so an item that loads nowhere keeps that status.
	if rank(status) <= rank(p.Status) {
		return false
	}
	p.Status, p.Reason, p.Fix = status, reason, fix
	return true
}

func (b *builder) finishItems() {
	for _, item := range b.Items {
		all := b.placed[item]
		slices.SortStableFunc(all, func(x, y *placed) int { return rank(x.outcome.Status) - rank(y.outcome.Status) })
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
		if item.Kind == model.Agent && !slices.ContainsFunc(all, func(p *placed) bool { return p.Plugin == "" }) {
			item.Fields.PermissionMode, item.Fields.MCPServers, item.Fields.InitialPrompt = "", nil, ""
		}
	}
	slices.SortStableFunc(b.Items, func(x, y *model.Item) int {
		return cmp.Or(strings.Compare(x.Path, y.Path), x.Line-y.Line)
	})
}
