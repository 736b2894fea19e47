package resolve

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/discover"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/parse"
)

// addManifestItem adds a plugin or a marketplace as an item. A field that the manifest lacks is taken from the plugin's
// marketplace entry, or from the marketplace's "metadata" key.
func (b *catalogBuilder) addManifestItem(site *discover.Site) *model.Item {
	get := func(key string) *parse.Node {
		return cmp.Or(site.Node.Get(key), site.Entry.Get(key), site.Node.Get("metadata").Get(key))
	}
	author := cmp.Or(get("author"), get("owner"))
	manifest := &model.Manifest{
		Version: get("version").Text(), Author: cmp.Or(author.Get("name").Text(), author.Text()),
		License: get("license").Text(), Homepage: get("homepage").Text(), Keywords: get("keywords").Texts(),
	}
	for _, dependency := range slices.Concat(site.Node.Get("dependencies").Items(), site.Entry.Get("dependencies").Items()) {
		if name := cmp.Or(dependency.Text(), dependency.Get("name").Text()); name != "" && !slices.Contains(manifest.Dependencies, name) {
			manifest.Dependencies = append(manifest.Dependencies, name)
			g := b.groups[site.Root]
			g.dependencies = append(g.dependencies, strings.TrimSuffix(name+"@"+dependency.Get("marketplace").Text(), "@"))
		}
	}
	item := &model.Item{
		Kind: site.Kind, Path: site.Real, Line: 1, Source: b.Sources[site.Real], Manifest: manifest, Description: get("description").Text(),
	}
	if site.Place != "" {
		item.Line = site.Node.Line
	}
	p := b.newPlacement(site, b.registerItem(item, site.Place))
	if p.Name == "" || p.Name == "." {
		p.Name = path.Base(path.Join(b.Repo, site.Root.Dir))
	}
	if p.Status == model.Library {
		p.Status, p.Reason, p.Fix = model.Conditional, "Its plugins are on offer once someone adds the marketplace.",
			"Run /plugin marketplace add with this repository."
	}
	b.addPlacement(p)
	return p.item
}

func (b *catalogBuilder) addMarketplaceItem(site *discover.Site, plugins map[*discover.Site]*model.Item) {
	manifest := b.addManifestItem(site).Manifest
	for i, node := range site.Node.Get("plugins").Items() {
		from := node.Get("source")
		address := cmp.Or(from.Get("repo"), from.Get("url"), from.Get("package"), from.Get("command"), from).Text()
		entry := model.Entry{
			Name: node.Get("name").Text(), Description: node.Get("description").Text(), Version: node.Get("version").Text(),
			Source: strings.TrimSpace(from.Get("source").Text() + " " + address), Line: node.Line,
			Category: node.Get("category").Text(),
		}
		if plugin := plugins[site.Offers[i]]; plugin != nil {
			entry.Item, entry.Version = plugin.ID, cmp.Or(plugin.Manifest.Version, entry.Version)
		}
		manifest.Entries = append(manifest.Entries, entry)
	}
}
