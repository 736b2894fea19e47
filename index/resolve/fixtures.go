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

// fixtureOrTemplateFolder is a folder of test fixtures or of templates. Its zero value means that there is no such folder.
type fixtureOrTemplateFolder struct {
	dir       string
	templates bool
}

func (s fixtureOrTemplateFolder) describeAsReason() string {
	switch {
	case s.dir == "":
		return ""
	case s.templates:
		return "It is a template, in " + s.dir + "."
	}
	return "It is a test fixture, in " + s.dir + "."
}

// findOutermostSampleFolder returns the outermost folder of a path whose name matches the pattern.
func findOutermostSampleFolder(dir string, names *regexp.Regexp) fixtureOrTemplateFolder {
	folders := strings.Split(dir, "/")
	for i, folder := range folders {
		if names.MatchString(folder) && (i == 0 || !slices.Contains(namingFolders, folders[i-1])) {
			return fixtureOrTemplateFolder{path.Join(folders[:i+1]...), names == templateFolder}
		}
	}
	return fixtureOrTemplateFolder{}
}

// enclosingSampleFolder returns the folder of test fixtures or templates that this project or plugin lies in. Only the group's
// own folder and its parents are checked: a subfolder may have any name, and the items there still load.
func (g *extensionGroup) enclosingSampleFolder() fixtureOrTemplateFolder {
	if found := findOutermostSampleFolder(g.Dir, fixtureFolder); found.dir != "" || g.Personal {
		return found
	}
	tests := findOutermostSampleFolder(g.Dir, testFolder)
	if g.Type == model.ProjectContext {
		// A folder with nothing but a CLAUDE.md is not a sample: the file explains how to work on the tests or templates
		// beside it.
		if len(g.placed) > 0 && !slices.ContainsFunc(g.placed, func(p *placedItem) bool { return p.item.Kind != model.Instructions }) {
			return fixtureOrTemplateFolder{}
		}
		if tests.dir == g.Dir || slices.Contains(suiteFolders, strings.TrimPrefix(g.Dir, tests.dir+"/")) {
			tests = fixtureOrTemplateFolder{}
		}
	}
	return cmp.Or(tests, findOutermostSampleFolder(g.Dir, templateFolder))
}

// findSampleFolders finds, for each project, plugin and collection, the folder of test fixtures or templates that it lies
// in. A plugin that a real marketplace offers never counts as a fixture or template.
func (b *catalogBuilder) findSampleFolders() map[*discover.Root]fixtureOrTemplateFolder {
	sampleFolders := make(map[*discover.Root]fixtureOrTemplateFolder, len(b.groups))
	for root, g := range b.groups {
		sampleFolders[root] = g.enclosingSampleFolder()
	}
	for _, site := range b.layout.Sites {
		for _, offer := range site.Offers {
			if offer != nil && sampleFolders[site.Root].dir == "" {
				sampleFolders[offer.Root] = fixtureOrTemplateFolder{}
			}
		}
	}
	return sampleFolders
}

// findSampleFolderOfItem finds the folder of fixtures or templates that holds an item. It finds none if a real project or plugin
// also reaches the file.
func (b *catalogBuilder) findSampleFolderOfItem(
	item *model.Item, sampleFolders map[*discover.Root]fixtureOrTemplateFolder,
) (found fixtureOrTemplateFolder) {
	for _, p := range b.placed[item] {
		at := sampleFolders[p.group.Root]
		if item.Kind == model.Skill && (p.Status == model.Library || p.Status == model.Ignored) {
			// A skill's own test folder may hold further skills as fixtures, so the folders above this item are checked too.
			above := path.Dir(path.Dir(p.Path))
			at = cmp.Or(at, findOutermostSampleFolder(above, fixtureFolder))
		}
		if at.dir == "" {
			return fixtureOrTemplateFolder{}
		}
		found = cmp.Or(found, at)
	}
	return found
}

// markFixturesAndTemplates marks test fixtures and templates. If most of a repository's skills, agents and commands are templates, then
// templates are what it publishes, and they are not marked.
func (b *catalogBuilder) markFixturesAndTemplates() {
	sampleFolders, byItem := b.findSampleFolders(), map[*model.Item]fixtureOrTemplateFolder{}
	templates, own := 0, 0
	for _, item := range b.Items {
		at := b.findSampleFolderOfItem(item, sampleFolders)
		byItem[item] = at
		switch {
		case !item.Kind.Callable():
		case at.templates:
			templates++
		case at.dir == "":
			own++
		}
	}
	reason := func(at fixtureOrTemplateFolder) string {
		if at.templates && templates >= own {
			return ""
		}
		return at.describeAsReason()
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
	return findOutermostSampleFolder(path.Dir(path.Dir(file)), fixtureFolder).describeAsReason()
}
