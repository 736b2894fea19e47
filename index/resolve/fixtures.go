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

	// A folder directly inside one of these is named after an extension or a package. So skills/templates is a skill, not a
	// folder of templates.
	namingFolders = []string{"skills", "agents", "commands", "plugins", "packages", "apps"}
	// These folders hold real test suites that people work in, so a .claude folder there is in use and is not a fixture.
	suiteFolders = []string{"e2e", "unit", "integration", "acceptance", "functional", "performance"}
)

// sampleFolder is a folder of test fixtures or of templates. Its zero value means that there is no such folder.
type sampleFolder struct {
	dir       string
	templates bool
}

func (s sampleFolder) reason() string {
	switch {
	case s.dir == "":
		return ""
	case s.templates:
		return "It is a template, in " + s.dir + "."
	}
	return "It is a test fixture, in " + s.dir + "."
}

// sampleFolderAbove returns the outermost folder of a path whose name matches the pattern.
func sampleFolderAbove(dir string, names *regexp.Regexp) sampleFolder {
	folders := strings.Split(dir, "/")
	for i, folder := range folders {
		if names.MatchString(folder) && (i == 0 || !slices.Contains(namingFolders, folders[i-1])) {
			return sampleFolder{path.Join(folders[:i+1]...), names == templateFolder}
		}
	}
	return sampleFolder{}
}

// sampleFolder looks only at the group's own folder and those above it. A folder further down may have any name, and what is
// in it still loads.
func (g *group) sampleFolder() sampleFolder {
	if found := sampleFolderAbove(g.Dir, fixtureFolder); found.dir != "" || g.Personal {
		return found
	}
	tests := sampleFolderAbove(g.Dir, testFolder)
	if g.Type == model.ProjectContext {
		// A folder with nothing but a CLAUDE.md is not a sample: the file explains how to work on the tests or templates
		// beside it.
		if len(g.placed) > 0 && !slices.ContainsFunc(g.placed, func(p *placed) bool { return p.item.Kind != model.Instructions }) {
			return sampleFolder{}
		}
		if tests.dir == g.Dir || slices.Contains(suiteFolders, strings.TrimPrefix(g.Dir, tests.dir+"/")) {
			tests = sampleFolder{}
		}
	}
	return cmp.Or(tests, sampleFolderAbove(g.Dir, templateFolder))
}

// sampleFolders finds the folder of fixtures or templates that each root lies in. A plugin that a real marketplace offers is
// never a sample, wherever it lies.
func (b *builder) sampleFolders() map[*discover.Root]sampleFolder {
	sampleFolders := make(map[*discover.Root]sampleFolder, len(b.groups))
	for root, g := range b.groups {
		sampleFolders[root] = g.sampleFolder()
	}
	for _, site := range b.layout.Sites {
		for _, offer := range site.Offers {
			if offer != nil && sampleFolders[site.Root].dir == "" {
				sampleFolders[offer.Root] = sampleFolder{}
			}
		}
	}
	return sampleFolders
}

// sampleFolderOf finds the folder of fixtures or templates that holds an item. It finds none if a real project or plugin
// also reaches the file.
func (b *builder) sampleFolderOf(item *model.Item, sampleFolders map[*discover.Root]sampleFolder) (found sampleFolder) {
	for _, p := range b.placed[item] {
		at := sampleFolders[p.group.Root]
		if item.Kind == model.Skill && (p.Status == model.Library || p.Status == model.Ignored) {
			// A skill's own tests may hold skills.
			above := path.Dir(path.Dir(p.Path))
			at = cmp.Or(at, sampleFolderAbove(above, fixtureFolder))
		}
		if at.dir == "" {
			return sampleFolder{}
		}
		found = cmp.Or(found, at)
	}
	return found
}

// setAside marks test fixtures and templates. If most of a repository's skills, agents and commands are templates, then
// templates are what it publishes, and they are not marked.
func (b *builder) setAside() {
	sampleFolders, byItem := b.sampleFolders(), map[*model.Item]sampleFolder{}
	templates, own := 0, 0
	for _, item := range b.Items {
		at := b.sampleFolderOf(item, sampleFolders)
		byItem[item] = at
		switch {
		case !item.Kind.Callable():
		case at.templates:
			templates++
		case at.dir == "":
			own++
		}
	}
	reason := func(at sampleFolder) string {
		if at.templates && templates >= own {
			return ""
		}
		return at.reason()
	}
	for item, at := range byItem {
		if item.Aside = reason(at); item.Aside != "" {
			b.Unread = append(b.Unread, model.Unread{Path: at.dir, Reason: "it holds test fixtures or templates, which are listed but set aside"})
		}
	}
	b.Aside = map[string]string{}
	for _, root := range b.layout.Roots {
		if known, seen := b.Aside[root.Dir]; !seen || known != "" {
			b.Aside[root.Dir] = reason(sampleFolders[root])
		}
	}
}

// AsideAt says why a file that holds no item is taken for a fixture or a template, or returns "". The nearest project,
// plugin or collection above it decides.
func (c *Catalog) AsideAt(file string) string {
	for dir := path.Dir(file); dir != "." && dir != "/"; dir = path.Dir(dir) {
		if reason, isRoot := c.Aside[dir]; isRoot {
			return reason
		}
	}
	return sampleFolderAbove(path.Dir(path.Dir(file)), fixtureFolder).reason()
}
