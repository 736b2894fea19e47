package discover

import (
	"path"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/model"
)

func (s *scanner) collection(dir string) *Root {
	if s.collections[dir] == nil {
		s.collections[dir] = s.newRoot(Root{Type: model.CollectionContext, Dir: dir})
	}
	return s.collections[dir]
}

// scanLooseSkill adds a SKILL.md that belongs to no project or plugin.
func (s *scanner) scanLooseSkill(dir, repo string) {
	for _, entry := range s.tree.ListEnding(dir, skillFile) {
		if !strings.EqualFold(entry.Name, skillFile) {
			continue
		}
		file, found := s.file(realFolder(dir), entry.Name)
		if !found || s.claimed[file.real] || entry.Name != skillFile && !s.frontmatterKeys(file)["name"] {
			continue
		}
		if s.leadsToDefinition(file, repo) {
			continue
		}
		if project := s.owningProject(dir); project != nil {
			s.addSkill(project, file).Verdict = misplacedInProject(project, dir)
		} else {
			s.addSkill(s.collection(collectionOf(dir)), file)
		}
	}
}

// leadsToDefinition reports whether a SKILL.md is a link to an agent or a command of a
// collection. That file keeps its kind, whatever another tool takes it for.
func (s *scanner) leadsToDefinition(file location, repo string) bool {
	dir, name := path.Dir(file.real), path.Base(file.real)
	if strings.EqualFold(name, skillFile) || path.Ext(name) != ".md" {
		return false
	}
	kind, _, _ := collectionAbove(dir, repo)
	return kind != "" && !s.insideSkill(dir) && s.owningProject(dir) == nil && looksLike(kind, s.frontmatterKeys(file))
}

func misplacedInProject(project *Root, dir string) *Verdict {
	config := path.Join(project.Dir, ".claude")
	folder, _, _ := strings.Cut(strings.TrimPrefix(dir, config+"/"), "/")
	// A folder such as archive/ is a way to switch a skill off on purpose.
	rule := fault.NotLoaded
	if dir == config || folder == path.Base(dir) || slices.Contains([]string{"skill", "Skills", "agents", "commands", "plugins"}, folder) {
		rule = fault.Misplaced
	}
	return ignored(rule, "It lies in .claude, but not in its skills folder.", "Move its folder into "+config+"/skills.")
}

// collectionOf picks the folder that holds a skill's "skills" folder, or else
// the skill's own parent.
func collectionOf(skill string) string {
	for dir := path.Dir(skill); dir != "."; dir = path.Dir(dir) {
		if path.Base(dir) == "skills" {
			return path.Dir(dir)
		}
	}
	return path.Dir(skill)
}

// scanCollections finds bare folders of agents and commands. A repository
// named for them, such as claude-agents, is such a folder itself.
func (s *scanner) scanCollections(dirs []string, repo string) {
	for _, dir := range dirs {
		kind, home, below := collectionAbove(dir, repo)
		// Inside a project's .claude, only a folder that is itself named for agents or commands counts.
		project := s.owningProject(dir)
		if kind == "" || s.insideSkill(dir) || project != nil && s.owningProject(home) != project {
			continue
		}
		var others []string
		hasDefinitions := false
		for _, entry := range s.tree.ListEnding(dir, ".md") {
			switch file, found := s.file(realFolder(dir), entry.Name); {
			case !found || s.claimed[file.real] || path.Ext(entry.Name) != ".md":
			case project != nil:
				if looksLike(kind, s.frontmatterKeys(file)) {
					s.skip(file.real, "it looks like a definition, and lies in a folder of .claude that Claude Code does not read")
				}
			case looksLike(kind, s.frontmatterKeys(file)):
				s.addFile(kind, s.collection(home), file, path.Join(below, entry.Name))
				hasDefinitions = true
			default:
				others = append(others, file.real)
			}
		}
		if hasDefinitions {
			for _, file := range others {
				s.skip(file, TakenForDocumentation)
			}
		} else if named, _, _ := collectionAbove(dir, ""); named != "" && slices.ContainsFunc(others, isNoReadme) {
			s.skip(dir, "none of its Markdown files has the frontmatter of a definition, so they were taken for documentation")
		}
	}
}

func isNoReadme(file string) bool { return !strings.EqualFold(path.Base(file), "README.md") }

func collectionAbove(dir, repo string) (kind model.Kind, home, below string) {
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

func looksLike(kind model.Kind, frontmatter map[string]bool) bool {
	has := func(keys ...string) bool {
		return slices.ContainsFunc(keys, func(key string) bool { return frontmatter[key] })
	}
	isWebPage := has("title", "layout", "sidebar_position", "sidebar_label", "slug", "permalink")
	if kind == model.Agent {
		return has("name") && has("description") && (!isWebPage || has("tools", "model"))
	}
	return has("argument-hint", "allowed-tools") || has("description") && !isWebPage
}
