package resolve

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/git"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/parse"
)

// marketplace holds what is needed to find the plugins that settings enable from one marketplace.
type marketplace struct {
	name string
	// dir is the folder that holds the marketplace's .claude-plugin folder.
	dir string
	// entries holds the "source" field of each marketplace entry, by plugin name. plugins holds the listed plugins whose
	// files are in this repository.
	entries map[string]*parse.Node
	plugins map[string]*extensionGroup
	renames *parse.Node
	// unfetched has the folder of each entry that lies in a submodule which was not fetched.
	unfetched map[string]string
	// refused is true if Claude Code would refuse to add this marketplace.
	refused bool
}

// Supplier is another indexed repository, which may hold a marketplace or plugin that this one enables.
type Supplier struct {
	Catalog *Catalog
	// Dir is the repository's folder on this machine, and Place is the host and path of its git remote. Either field may be empty.
	Dir, Place string
}

// Supply lists the other repositories in which the repository at Dir may find the plugins that it enables.
type Supply struct {
	Dir       string
	Suppliers []Supplier
}

func (b *catalogBuilder) recordMarketplaces() {
	for _, site := range b.layout.Sites {
		if site.Kind != model.Marketplace {
			continue
		}
		m := &marketplace{
			name: site.Name, dir: path.Dir(path.Dir(site.Path)), entries: map[string]*parse.Node{}, plugins: map[string]*extensionGroup{},
			renames: site.Node.Get("renames"), unfetched: site.Unfetched,
			refused: site.Verdict != nil && site.Verdict.Status == model.Ignored,
		}
		for i, entry := range slices.Backward(site.Node.Get("plugins").Items()) {
			name := entry.Get("name").Text()
			m.entries[name] = entry.Get("source")
			if site.Offers[i] != nil {
				m.plugins[name] = b.groups[site.Offers[i].Root]
			}
		}
		b.markets = append(b.markets, m)
	}
	slices.SortStableFunc(b.markets, func(x, y *marketplace) int { return strings.Count(x.dir, "/") - strings.Count(y.dir, "/") })
}

// currentPluginName returns the current name of a plugin, following the renames that the marketplace declares.
func (m *marketplace) currentPluginName(name string) string {
	for range m.renames.Pairs() {
		if _, listed := m.entries[name]; listed || m.renames.Get(name).Text() == "" {
			break
		}
		name = m.renames.Get(name).Text()
	}
	return name
}

// gitURLOrPathOfSource turns the "source" of a marketplace or plugin into a git URL or a path. It returns "" if the source is not a
// repository.
func gitURLOrPathOfSource(from *parse.Node) string {
	switch url := from.Get("url").Text(); from.Get("source").Text() {
	case "github":
		return "https://github.com/" + from.Get("repo").Text()
	case "directory", "file":
		return strings.TrimSuffix(filepath.ToSlash(from.Get("path").Text()), "/.claude-plugin/marketplace.json")
	case "git", "git-subdir", "url":
		if strings.HasSuffix(url, ".json") {
			return ""
		}
		if !strings.Contains(url, ":") && url != "" {
			return "https://github.com/" + url
		}
		return url
	}
	return ""
}

// isLocatedAt reports whether an address refers to the folder dir of this repository. The address is a git URL, or a path that
// is relative to the folder base.
func (s Supplier) isLocatedAt(address, base, dir string) bool {
	if place := git.PlaceOf(address); place != "" {
		return dir == "." && strings.EqualFold(place, s.Place)
	}
	if address == "" || s.Dir == "" {
		return false
	}
	if !filepath.IsAbs(address) {
		address = filepath.Join(base, address)
	}
	return filepath.Clean(address) == filepath.Join(s.Dir, dir)
}

// findMarketplace finds a marketplace by name. It looks in this repository first, then in the repository at the declared
// address, and then in any other indexed repository.
func (s *pluginFinder) findMarketplace(name, declared string) *marketplace {
	if at := slices.IndexFunc(s.own.markets, func(m *marketplace) bool { return m.name == name }); at >= 0 {
		return s.own.markets[at]
	}
	for _, byName := range []bool{false, true} {
		for _, supplier := range s.Suppliers {
			for _, m := range supplier.Catalog.markets {
				if byName && m.name == name || !byName && supplier.isLocatedAt(declared, s.Dir, m.dir) {
					s.used[supplier.Catalog] = true
					return m
				}
			}
		}
	}
	return nil
}

// findPluginInOtherRepo finds the plugin that a marketplace entry's "source" field points to, when that plugin is in a separate repository.
func (s *pluginFinder) findPluginInOtherRepo(from *parse.Node) *extensionGroup {
	dir := path.Clean(cmp.Or(from.Get("path").Text(), "."))
	for _, supplier := range s.Suppliers {
		if !supplier.isLocatedAt(gitURLOrPathOfSource(from), "", ".") {
			continue
		}
		for _, g := range supplier.Catalog.groups {
			if g.Type == model.PluginContext && g.Dir == dir {
				s.used[supplier.Catalog] = true
				return g
			}
		}
	}
	return nil
}
