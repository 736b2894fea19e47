package resolve

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/discover"
	"github.com/skillatlas/skillatlas/index/model"
)

var (
	fixtureFolder  = regexp.MustCompile(`(?i)^[._]*(?:(?:\w+[-_])?fixtures?|test[-_]?data)_*$`)
	testFolder     = regexp.MustCompile(`(?i)^[._]*tests?_*$`)
	templateFolder = regexp.MustCompile(`(?i)^[._]*templates?_*$`)

	// A folder in one of these bears the name of an extension or a package, whatever that name is.
	namingFolders = []string{"skills", "agents", "commands", "plugins", "packages", "apps"}
	// People work in these, so a .claude folder there is their own.
	suiteFolders = []string{"e2e", "unit", "integration", "acceptance", "functional", "performance"}
)

// shelf is a folder of test fixtures or of templates. Its zero value stands for none.
type shelf struct {
	dir       string
	templates bool
}

func (s shelf) reason() string {
	switch {
	case s.dir == "":
		return ""
	case s.templates:
		return "It is a template, in " + s.dir + "."
	}
	return "It is a test fixture, in " + s.dir + "."
}

// shelfAbove finds the first folder of a path that has one of these names.
func shelfAbove(dir string, names *regexp.Regexp) shelf {
	folders := strings.Split(dir, "/")
	for i, folder := range folders {
		if names.MatchString(folder) && (i == 0 || !slices.Contains(namingFolders, folders[i-1])) {
			return shelf{path.Join(folders[:i+1]...), names == templateFolder}
		}
	}
	return shelf{}
}

// shelf goes by the group's own folder: what lies below that is named by its author, and loads.
func (g *group) shelf() shelf {
	if found := shelfAbove(g.Dir, fixtureFolder); found.dir != "" || g.Personal {
		return found
	}
	tests := shelfAbove(g.Dir, testFolder)
	if g.Type == model.ProjectContext {
		// A CLAUDE.md alone tells how to work on the tests or templates beside it.
		if len(g.placed) > 0 && !slices.ContainsFunc(g.placed, func(p *placed) bool { return p.item.Kind != model.Instructions }) {
			return shelf{}
		}
		if tests.dir == g.Dir || slices.Contains(suiteFolders, strings.TrimPrefix(g.Dir, tests.dir+"/")) {
			tests = shelf{}
		}
	}
	return cmp.Or(tests, shelfAbove(g.Dir, templateFolder))
}

// shelves leaves out the plugins that a real marketplace offers, wherever they lie.
func (b *builder) shelves() map[*discover.Root]shelf {
	shelves := make(map[*discover.Root]shelf, len(b.groups))
	for root, g := range b.groups {
		shelves[root] = g.shelf()
	}
	for _, site := range b.layout.Sites {
		for _, offer := range site.Offers {
			if offer != nil && shelves[site.Root].dir == "" {
				shelves[offer.Root] = shelf{}
			}
		}
	}
	return shelves
}

// shelfOf finds none for a file that a real project or plugin reaches as well.
func (b *builder) shelfOf(item *model.Item, shelves map[*discover.Root]shelf) (found shelf) {
	for _, p := range b.placed[item] {
		at := shelves[p.group.Root]
		if item.Kind == model.Skill && (p.Status == model.Library || p.Status == model.Ignored) {
			// A skill's own tests may hold skills.
			above := path.Dir(path.Dir(p.Path))
			at = cmp.Or(at, shelfAbove(above, fixtureFolder))
		}
		if at.dir == "" {
			return shelf{}
		}
		found = cmp.Or(found, at)
	}
	return found
}

// setAside marks test fixtures and templates. Where most skills, agents and
// commands are templates, they are the product, and are not set aside.
func (b *builder) setAside() {
	shelves, byItem := b.shelves(), map[*model.Item]shelf{}
	templates, own := 0, 0
	for _, item := range b.Items {
		at := b.shelfOf(item, shelves)
		switch byItem[item] = at; {
		case !item.Kind.Callable():
		case at.templates:
			templates++
		case at.dir == "":
			own++
		}
	}
	reason := func(at shelf) string {
		if at.templates && templates >= own {
			return ""
		}
		return at.reason()
	}
	for item, at := range byItem {
		item.Aside = reason(at)
	}
	b.Aside = map[string]string{}
	for _, root := range b.layout.Roots {
		if known, seen := b.Aside[root.Dir]; !seen || known != "" {
			b.Aside[root.Dir] = reason(shelves[root])
		}
	}
}

// AsideAt is model.Item.Aside for a file that holds no item. The nearest project, plugin or collection decides.
func (c *Catalog) AsideAt(file string) string {
	for dir := path.Dir(file); dir != "." && dir != "/"; dir = path.Dir(dir) {
		if reason, isRoot := c.Aside[dir]; isRoot {
			return reason
		}
	}
	return shelfAbove(path.Dir(path.Dir(file)), fixtureFolder).reason()
}
