// Package owners finds the owners of each item, in CODEOWNERS or else in the item's own metadata.
package owners

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/skillatlas/skillatlas/index/cache"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/source"
)

// Assign sets each item's owners: those in CODEOWNERS, else those in its own
// metadata, else its plugin's author. Items may share one list. It returns a function that looks up any other file in CODEOWNERS.
func Assign(tree *source.Tree, above Above, items []*model.Item, known *cache.Memo) (ofFile func(path string) []string) {
	file := above.file
	if file.text == "" {
		file, above.prefix = findCodeownersFile(tree), ""
	}
	rules := cache.Memoize(known, file, file.parseRules)
	type plugin struct{ root, name string }
	authors, stated := map[plugin]string{}, map[string]string{}
	for _, item := range items {
		if item.Kind == model.Plugin && item.Manifest != nil {
			for _, p := range item.Placements {
				authors[plugin{p.Root, p.Plugin}] = item.Manifest.Author
			}
		}
		// The key is the path, so that hooks and servers declared in the same frontmatter get the same owner.
		if owner := ownerFromFrontmatter(item); owner != "" {
			stated[item.Path] = owner
		}
	}
	for _, item := range items {
		if item.Owners = rules.ownersOf(above.prefix + item.Path); len(item.Owners) > 0 {
			continue
		}
		item.Owners = cleanOwnerNames(strings.Split(stated[item.Path], ",")...)
		if len(item.Owners) == 0 && item.Manifest != nil {
			item.Owners = cleanOwnerNames(item.Manifest.Author)
		}
		for i := 0; len(item.Owners) == 0 && i < len(item.Placements); i++ {
			item.Owners = cleanOwnerNames(authors[plugin{item.Placements[i].Root, item.Placements[i].Plugin}])
		}
	}
	return func(path string) []string { return rules.ownersOf(above.prefix + path) }
}

// ownerFromFrontmatter returns metadata.owner from an item's frontmatter, even for a kind of item in which Claude Code does not read
// "metadata".
func ownerFromFrontmatter(item *model.Item) string {
	key, found := item.Key("metadata")
	if !found || key.Known {
		return item.Fields.Metadata["owner"]
	}
	var one struct{ Owner string }
	var several struct{ Owner []string }
	_, _ = yaml.Unmarshal([]byte(key.Value), &one), yaml.Unmarshal([]byte(key.Value), &several)
	return strings.Join(append(several.Owner, one.Owner), ",")
}

// cleanOwnerNames turns free-text author or owner fields into a list of names, which is never nil.
func cleanOwnerNames(texts ...string) []string {
	const longest = 100
	list := []string{}
	for _, text := range texts {
		if name := model.ShortLine(text, longest); name != "" && !slices.Contains(list, name) {
			list = append(list, name)
		}
	}
	return list
}
