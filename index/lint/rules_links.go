package lint

import (
	"path"
	"path/filepath"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/source"
)

var linkRules = []rule{{
	id: "broken-link", severity: model.Warning, title: "A skill points to a file that it does not have",
	explanation: "The body links to a file in the skill's own folder, or names one under ´${CLAUDE_SKILL_DIR}´ or " +
		"´${CLAUDE_PLUGIN_ROOT}´, and the file is not there. The model goes on without it. Correct the path, or add the file. " +
		"Code fences, placeholders and git-ignored paths are not checked.",
	failing: skillSaying("Follow [the style guide](references/style.md)."),
	passing: skillSaying("Follow [the style guide](references/style.md).") +
		file(".claude/skills/notes/references/style.md", "Be brief."),
	checkItem: func(c *pass, item *model.Item) { reportBrokenLinks(c, item, true) },
}, {
	id: "unresolved-link", severity: model.Note, title: "A link leads to no file of the repository",
	explanation: "The target exists neither beside the file nor from the top of its project. It may exist where the extension is " +
		"installed. If not, correct the path. Each file gets one note.",
	failing:   command("release", "Follow [the checklist](docs/release.md)."),
	passing:   command("release", "Follow [the checklist](docs/release.md).") + file("docs/release.md", "Tag it."),
	checkItem: func(c *pass, item *model.Item) { reportBrokenLinks(c, item, false) },
}}

// reportBrokenLinks reports links to files that do not exist. If own is true it checks only links to the item's own supporting files, and
// otherwise only the other links.
func reportBrokenLinks(c *pass, item *model.Item, own bool) {
	var others []string
	firstLine, seen := 0, map[string]bool{}
	for _, ref := range c.bodies[item].links() {
		name := c.missingLinkTarget(item, ref)
		if name == "" || seen[name] {
			continue
		}
		seen[name] = true
		dir := path.Dir(item.Path)
		folder := path.Dir(name)
		isOwn := ref.base != ""
		if !isOwn && item.Kind == model.Skill {
			isOwn = isInsideSkillFolder(ref, dir, name, map[string]bool{folder: source.Below(folder, dir) && !c.Tree.Missing(folder)})
		}
		switch {
		case isOwn && own:
			c.reportAbout(name, item, ref.line, "%s does not exist.", name)
		case !isOwn && !own:
			others = append(others, ref.path)
			if firstLine == 0 {
				firstLine = ref.line
			}
		}
	}
	if others != nil {
		c.report(item, firstLine, "No file was found for %s.", formatTruncatedList(others))
	}
}

// missingLinkTarget returns the path of a link's target if the target exists in none of the folders that the link could be relative to. It
// returns "" if the target exists.
func (c *pass) missingLinkTarget(item *model.Item, ref fileLink) string {
	var starts []string
	for _, p := range item.Placements {
		switch {
		case ref.base == "":
			starts = append(starts, path.Dir(item.Path), path.Dir(p.Path), p.Root, ".")
		case ref.base == skillDir && item.Kind == model.Skill:
			starts = append(starts, path.Dir(item.Path), path.Dir(p.Path))
		case ref.base == pluginDir && p.Plugin != "":
			starts = append(starts, p.Root)
		}
	}
	for i, start := range starts {
		// A path that leaves the repository cannot be checked. It counts as found only when it is taken from the item's own
		// folder.
		name := path.Join(start, ref.path)
		if !c.Tree.Missing(name) && (i == 0 || filepath.IsLocal(name)) {
			return ""
		}
	}
	if starts == nil || c.Tree.MayBeBuilt(path.Join(starts[0], ref.path), item.Path) {
		return ""
	}
	return path.Join(starts[0], ref.path)
}
