package resolve

import (
	"cmp"
	"maps"
	"slices"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/parse"
)

// Offer is a marketplace's entry for a plugin.
type Offer struct {
	Marketplace *model.Item
	// Entry is the name to install, which may differ from the plugin's own.
	Entry string
	// Pin is the git ref or commit to which the entry pins a plugin from another repository, or "".
	Pin string
	// Dependencies are written as "name" or "name@marketplace".
	Dependencies []string
}

// Offers finds the entries that install each plugin of some repositories, by the id of the plugin's context.
func Offers(all []Supplier) map[string][]Offer {
	offers := map[string][]Offer{}
	everywhere := &pluginFinder{Supply: Supply{Suppliers: all}, used: map[*Catalog]bool{}}
	for _, supplier := range all {
		for _, m := range supplier.Catalog.markets {
			at := slices.IndexFunc(supplier.Catalog.Items, func(it *model.Item) bool {
				return it.Kind == model.Marketplace && it.Root == m.dir
			})
			if m.refused || at < 0 {
				continue
			}
			for _, name := range slices.Sorted(maps.Keys(m.entries)) {
				from, plugin := m.entries[name], m.plugins[name]
				if from.Is(parse.Map) {
					plugin = everywhere.findPluginInOtherRepo(from)
				}
				if plugin != nil {
					offers[plugin.contextID] = append(offers[plugin.contextID], Offer{
						Marketplace: supplier.Catalog.Items[at], Entry: name, Dependencies: plugin.dependencies,
						Pin: cmp.Or(from.Get("sha"), from.Get("ref")).Text(),
					})
				}
			}
		}
	}
	return offers
}
