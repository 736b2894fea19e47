package impact

import (
	"path"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/resolve"
)

// namesOf lists, in lower case, each name and alias of an item, and what its path calls it.
func namesOf(item *model.Item) []string {
	if item.Kind == model.Hook { // A hook has no name to call it by.
		return nil
	}
	var names []string
	for _, p := range item.Placements {
		for name, form := range resolve.NamesOf(item.Kind, &p) {
			if form != resolve.InToolName {
				names = append(names, name)
			}
		}
		switch item.Kind {
		case model.Skill:
			names = append(names, path.Base(path.Dir(p.Path)), path.Base(path.Dir(item.Path)))
		case model.MCP:
			names = append(names, resolve.ToolName(p.Name))
		case model.Plugin, model.Marketplace:
		case model.Instructions:
			names = append(names, path.Base(p.Path))
		default:
			names = append(names, stem(p.Path), stem(item.Path))
		}
	}
	return normalize(names)
}

// exportedNames lists the names by which another repository reaches a plugin or a part of one.
func exportedNames(item *model.Item) (names []string) {
	for _, p := range item.Placements {
		switch {
		case item.Kind == model.Hook:
		case item.Kind == model.Plugin:
			names = append(names, p.Name+":", p.Name+"@")
		case item.Kind == model.Marketplace:
			names = append(names, "@"+p.Name)
		case item.Kind == model.MCP && p.Plugin != "":
			names = append(names, p.Name, resolve.ToolName(p.Name))
		case p.Plugin != "":
			for _, name := range p.Names() {
				names = append(names, p.Plugin+":"+strings.TrimPrefix(name, p.Plugin+":"))
			}
		}
	}
	return normalize(names)
}

// spellings returns hyphenated names as prose and code may write them: with spaces, and with underscores.
func spellings(names []string) (others []string) {
	for _, name := range names {
		if strings.Contains(name, "-") && !strings.Contains(name, ":") {
			others = append(others, strings.ReplaceAll(name, "-", " "), strings.ReplaceAll(name, "-", "_"))
		}
	}
	return others
}

func normalize(names []string) []string {
	for i, name := range names {
		names[i] = string(appendLower(nil, name))
	}
	slices.Sort(names)
	return slices.Clip(slices.DeleteFunc(slices.Compact(names), func(name string) bool { return strings.Trim(name, "._ ") == "" }))
}

func stem(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }

// appendLower lower-cases only ASCII letters, so that byte offsets stay valid for the original text.
func appendLower(to []byte, text string) []byte {
	to = append(to, text...)
	for i, b := range to {
		if b-'A' < 26 {
			to[i] = b + 'a' - 'A'
		}
	}
	return to
}
