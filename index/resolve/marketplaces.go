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

// market holds what is needed to find the plugins that settings enable from one marketplace.
type market struct {
	name string
	// dir is the folder that holds its .claude-plugin folder.
	dir string
	// entries has the source of each entry, and plugins the entries whose files are in this repository.
	entries map[string]*parse.Node
	plugins map[string]*group
	renames *parse.Node
	// unfetched has the folder of each entry that lies in a submodule which was not fetched.
	unfetched map[string]string
	// refused marks one that Claude Code cannot add.
	refused bool
}

// Supplier is another indexed repository, which may hold a marketplace or plugin that this one enables.
type Supplier struct {
	Catalog *Catalog
	// Dir is its folder on this machine, and Place the host and path of its remote. Either may be empty.
	Dir, Place string
}

// Supply is where the repository in Dir may find the plugins that it enables.
type Supply struct {
	Dir       string
	Suppliers []Supplier
}

func (b *builder) recordMarketplaces() {
	for _, site := range b.layout.Sites {
		if site.Kind != model.Marketplace {
			continue
		}
		m := &market{
			name: site.Name, dir: path.Dir(path.Dir(site.Path)), entries: map[string]*parse.Node{}, plugins: map[string]*group{},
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
	slices.SortStableFunc(b.markets, func(x, y *market) int { return strings.Count(x.dir, "/") - strings.Count(y.dir, "/") })
}

// renamed follows a marketplace's renames to the name that an entry has today.
func (m *market) renamed(name string) string {
	for range m.renames.Pairs() {
		if _, listed := m.entries[name]; listed || m.renames.Get(name).Text() == "" {
			break
		}
		name = m.renames.Get(name).Text()
	}
	return name
}

// address turns the "source" of a marketplace or plugin into a git URL or a path. It returns "" if the source is not a
// repository.
func address(from *parse.Node) string {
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

// isAt tells whether an address, which may be a path from the folder base, leads to a folder of a supplier.
func (s Supplier) isAt(address, base, dir string) bool {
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

// market finds a marketplace. It prefers the repository's own, then the supplier at the declared address, and then any
// supplier's marketplace of that name.
func (s *pluginFinder) market(name, declared string) *market {
	if at := slices.IndexFunc(s.own.markets, func(m *market) bool { return m.name == name }); at >= 0 {
		return s.own.markets[at]
	}
	for _, byName := range []bool{false, true} {
		for _, supplier := range s.Suppliers {
			for _, m := range supplier.Catalog.markets {
				if byName && m.name == name || !byName && supplier.isAt(declared, s.Dir, m.dir) {
					s.used[supplier.Catalog] = true
					return m
				}
			}
		}
	}
	return nil
}

// pluginAt finds the files of an entry that lie in a repository of their own.
func (s *pluginFinder) pluginAt(from *parse.Node) *group {
	dir := path.Clean(cmp.Or(from.Get("path").Text(), "."))
	for _, supplier := range s.Suppliers {
		if !supplier.isAt(address(from), "", ".") {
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
