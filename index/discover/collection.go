package discover

import (
	"path"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/model"
)

func (s *extensionScanner) findOrAddCollection(dir string) *Root {
	if s.collections[dir] == nil {
		s.collections[dir] = s.newRoot(Root{Type: model.CollectionContext, Dir: dir})
	}
	return s.collections[dir]
}

// scanLooseSkill adds a SKILL.md that belongs to no project or plugin.
func (s *extensionScanner) scanLooseSkill(dir, repo string) {
	for _, entry := range s.tree.ListEnding(dir, skillFile) {
		if !strings.EqualFold(entry.Name, skillFile) {
			continue
		}
		file, found := s.findFile(resolvedPathOfRealDir(dir), entry.Name)
		if !found || s.claimed[file.real] || entry.Name != skillFile && !s.frontmatterKeys(file)["name"] {
			continue
		}
		if s.linksToAgentOrCommand(file, repo) {
			continue
		}
		if project := s.owningProject(dir); project != nil {
			s.addSkill(project, file).Verdict = explainMisplacedSkill(project, dir)
		} else {
			s.addSkill(s.findOrAddCollection(collectionDirOfSkill(dir)), file)
		}
	}
}

// linksToAgentOrCommand reports whether a SKILL.md is a symbolic link to the file of an agent or a command. The linked file
// then stays an agent or a command, and is not listed as a skill.
func (s *extensionScanner) linksToAgentOrCommand(file resolvedPath, repo string) bool {
	dir, name := path.Dir(file.real), path.Base(file.real)
	if strings.EqualFold(name, skillFile) || path.Ext(name) != ".md" {
		return false
	}
	kind, _, _ := findEnclosingCollection(dir, repo)
	return kind != "" && !s.isInsideSkillFolder(dir) && s.owningProject(dir) == nil && frontmatterSuggestsKind(kind, s.frontmatterKeys(file))
}

func explainMisplacedSkill(project *Root, dir string) *Verdict {
	config := path.Join(project.Dir, ".claude")
	folder, _, _ := strings.Cut(strings.TrimPrefix(dir, config+"/"), "/")
	// A folder such as archive/ is a way to switch a skill off on purpose.
	rule := fault.NotLoaded
	if dir == config || folder == path.Base(dir) || slices.Contains([]string{"skill", "Skills", "agents", "commands", "plugins"}, folder) {
		rule = fault.Misplaced
	}
	return notLoadedVerdict(rule, "It lies in .claude, but not in its skills folder.", "Move its folder into "+config+"/skills.")
}

// collectionDirOfSkill returns the folder of the collection that a skill belongs to: the parent of the enclosing "skills"
// folder, or else the skill's own parent folder.
func collectionDirOfSkill(skill string) string {
	for dir := path.Dir(skill); dir != "."; dir = path.Dir(dir) {
		if path.Base(dir) == "skills" {
			return path.Dir(dir)
		}
	}
	return path.Dir(skill)
}

// scanCollections finds folders of agents and commands that lie outside any project or plugin. A repository with a name
// such as claude-agents counts as such a folder itself.
func (s *extensionScanner) scanCollections(dirs []string, repo string) {
	for _, dir := range dirs {
		kind, home, below := findEnclosingCollection(dir, repo)
		// Inside a project's .claude, only a folder that is itself named for agents or commands counts.
		project := s.owningProject(dir)
		if kind == "" || s.isInsideSkillFolder(dir) || project != nil && s.owningProject(home) != project {
			continue
		}
		var others []string
		hasDefinitions := false
		for _, entry := range s.tree.ListEnding(dir, ".md") {
			switch file, found := s.findFile(resolvedPathOfRealDir(dir), entry.Name); {
			case !found || s.claimed[file.real] || path.Ext(entry.Name) != ".md":
			case project != nil:
				if frontmatterSuggestsKind(kind, s.frontmatterKeys(file)) {
					s.recordSkippedPath(file.real, "it looks like a definition, and lies in a folder of .claude that Claude Code does not read")
				}
			case frontmatterSuggestsKind(kind, s.frontmatterKeys(file)):
				s.addDefinitionFile(kind, s.findOrAddCollection(home), file, path.Join(below, entry.Name))
				hasDefinitions = true
			default:
				others = append(others, file.real)
			}
		}
		if hasDefinitions {
			for _, file := range others {
				s.recordSkippedPath(file, TakenForDocumentation)
			}
		} else if named, _, _ := findEnclosingCollection(dir, ""); named != "" && slices.ContainsFunc(others, isNotReadme) {
			s.recordSkippedPath(dir, "none of its Markdown files has the frontmatter of a definition, so they were taken for documentation")
		}
	}
}

func isNotReadme(file string) bool { return !strings.EqualFold(path.Base(file), "README.md") }

func findEnclosingCollection(dir, repo string) (kind model.Kind, home, below string) {
	for ; dir != "."; dir, below = path.Dir(dir), path.Join(path.Base(dir), below) {
		switch path.Base(dir) {
		case "agents", "subagents":
			return model.Agent, path.Dir(dir), below
		case "commands", "slash-commands":
			return model.Command, path.Dir(dir), below
		}
	}
	switch name := strings.ToLower(repo); {
	case strings.Contains(name, "agents"):
		return model.Agent, ".", below
	case strings.Contains(name, "commands"):
		return model.Command, ".", below
	}
	return "", "", ""
}

func frontmatterSuggestsKind(kind model.Kind, frontmatter map[string]bool) bool {
	has := func(keys ...string) bool {
		return slices.ContainsFunc(keys, func(key string) bool { return frontmatter[key] })
	}
	isWebPage := has("title", "layout", "sidebar_position", "sidebar_label", "slug", "permalink")
	if kind == model.Agent {
		return has("name") && has("description") && (!isWebPage || has("tools", "model"))
	}
	return has("argument-hint", "allowed-tools") || has("description") && !isWebPage
}
