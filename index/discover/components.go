package discover

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/parse"
)

const skillFile = "SKILL.md"

var misnamedSkillFiles = []string{"SKILL.md.txt", "SKILL.txt", "SKILL.markdown", "SKILLS.md", "SKILL.md.md"}

// componentFolders names the folder that holds each kind of item. The names are the same in a project's .claude folder and in a plugin.
var componentFolders = []struct {
	kind model.Kind
	name string
	// manifestKey is the key of plugin.json that lists files in place of the folder. It is empty for rules, which plugins
	// cannot have.
	manifestKey string
}{
	{model.Command, "commands", "commands"},
	{model.Agent, "agents", "agents"},
	{model.OutputStyle, "output-styles", "outputStyles"},
	{model.Workflow, "workflows", "workflows"},
	{model.Rule, "rules", ""},
}

// scanDefinitionFiles adds every file below a folder as an item of the given kind, such as every agent below .claude/agents.
func (s *extensionScanner) scanDefinitionFiles(kind model.Kind, root *Root, dir resolvedPath, verdict *Verdict) {
	s.visitFilesBelow(dir, func(file resolvedPath, relative string) {
		if site := s.addDefinitionFile(kind, root, file, relative); site != nil {
			site.Verdict = verdict
		}
	})
}

func (s *extensionScanner) addDefinitionFile(kind model.Kind, root *Root, file resolvedPath, relative string) *Site {
	extension := ".md"
	if kind == model.Workflow {
		extension = ".js"
	}
	stem, matches := strings.CutSuffix(relative, extension)
	if !matches || file.baseName() == skillFile {
		s.noteWrongExtension(kind, root, file)
		return nil
	}
	folders, base := path.Split(stem)
	folders = strings.ReplaceAll(folders, "/", ":")
	if kind == model.Command {
		return s.addExtensionSite(kind, root, file, folders+base)
	}
	if kind == model.Rule {
		return s.addExtensionSite(kind, root, file, stem)
	}
	site := s.addExtensionSite(kind, root, file, base)
	if kind == model.Agent && root.Type == model.PluginContext {
		site.Prefix = folders
	}
	return site
}

// noteWrongExtension reports a file that looks like an item's definition, but that an editor saved with the wrong file extension.
func (s *extensionScanner) noteWrongExtension(kind model.Kind, root *Root, file resolvedPath) {
	name := file.baseName()
	nearly := strings.HasSuffix(name, ".md.txt") || slices.Contains([]string{".markdown", ".mdc", ".MD"}, path.Ext(name))
	if nearly && kind != model.Workflow {
		stem, _, _ := strings.Cut(name, ".")
		s.Faults.Add(fault.Misplaced, file.real, 1,
			"Only files that end in .md load from this %s's %s folder. Rename it to %s.md.", root.Type, kind, stem)
	}
	if (nearly || mayHoldDefinition(name)) && kind != model.Workflow && name != skillFile {
		s.recordSkippedPath(file.real, "it lies among definitions, and its name does not end in .md")
	}
}

// scanSkills adds the skills of a skills folder, which Claude Code reads one
// level deep, and whatever looks like a skill but lies at another depth.
func (s *extensionScanner) scanSkills(root *Root, dir resolvedPath, verdict *Verdict) {
	first, withMarkdown := len(s.Sites), map[string]string{}
	s.visitFilesBelow(dir, func(file resolvedPath, relative string) {
		folder, name := path.Split(relative)
		switch depth := strings.Count(folder, "/"); {
		case depth == 1 && name == skillFile:
			s.addSkill(root, file).Verdict = verdict
		case depth == 1 && strings.EqualFold(name, skillFile) && !s.isSkillFolder(path.Dir(file.real)):
			s.addSkill(root, file).Verdict = &Verdict{
				Status: model.Conditional, Rule: fault.FileNameCase, Fix: "Rename it to SKILL.md.",
				Reason: "It is named " + name + ", which is found only where file names ignore case, so not on Linux.",
			}
		case depth == 0 && path.Ext(name) == ".md" && s.looksLikeLooseSkill(root, file):
			stem := strings.TrimSuffix(name, ".md")
			s.addExtensionSite(model.Skill, root, file, stem).Verdict = notLoadedVerdict(fault.Misplaced,
				"A skill needs a folder of its own; a loose file in skills/ is never loaded.",
				"Move it to "+dir.path+"/"+strings.Replace(stem, "SKILL", "NAME", 1)+"/SKILL.md.")
		case depth > 1 && name == skillFile && root.Personal && root.Name == "" && strings.HasPrefix(folder, "synced/"):
			site := s.addSkill(root, file)
			site.Synced, site.Verdict = true, &Verdict{
				Status: model.Conditional, Reason: "It is synced from your account, and loads while you are signed in.",
			}
		case depth > 1 && name == skillFile:
			s.addSkill(root, file).Verdict = s.explainSkillNestedTooDeep(dir, file, folder)
		case depth == 1 && slices.Contains(misnamedSkillFiles, name) && !s.isSkillFolder(path.Dir(file.real)):
			s.addSkill(root, file).Verdict = notLoadedVerdict(fault.Misplaced,
				"A skill's file must be named SKILL.md, and this one is "+name+".", "Rename it.")
		case depth == 0 && path.Ext(name) == ".md":
			s.recordSkippedPath(file.real, TakenForDocumentation)
		case depth == 1 && path.Ext(name) == ".md" && !s.isSkillFolder(path.Dir(file.real)):
			withMarkdown[folder] = path.Dir(file.path)
		}
	})
	for _, site := range s.Sites[first:] {
		top, _, _ := strings.Cut(strings.TrimPrefix(site.Path, dir.path+"/"), "/")
		delete(withMarkdown, top+"/")
	}
	for _, folder := range withMarkdown {
		s.recordSkippedPath(folder, "it lies among skills, and has no SKILL.md")
	}
}

func (s *extensionScanner) addSkill(root *Root, file resolvedPath) *Site {
	return s.addExtensionSite(model.Skill, root, file, path.Base(path.Dir(file.path)))
}

func (s *extensionScanner) explainSkillNestedTooDeep(skills, file resolvedPath, folder string) *Verdict {
	fix := "Move its folder to " + skills.path + "/" + path.Base(path.Dir(file.path)) + "."
	if s.isInsideSkillFolder(path.Dir(path.Dir(file.real))) {
		// A SKILL.md inside another skill is often a template or a part that the outer skill reads on purpose.
		return notLoadedVerdict(fault.NotLoaded, "It lies inside another skill's folder, so it is not a skill of its own.", fix)
	}
	rule := fault.Misplaced
	if group, _, _ := strings.Cut(folder, "/"); disabledFolder.MatchString(group) {
		rule = fault.NotLoaded
	}
	return notLoadedVerdict(rule, "Skills are read one level below skills/, and this one lies deeper.", fix)
}

// disabledFolder matches the name of a folder that switches its skills off on purpose.
var disabledFolder = regexp.MustCompile(`(?i)^[._]|^(?:archive|disabled|deprecated|draft|backup|template|example|in-?progress|old$|wip$)`)

func (s *extensionScanner) looksLikeLooseSkill(root *Root, file resolvedPath) bool {
	if s.frontmatterKeys(file)["description"] {
		return true
	}
	// Without frontmatter, a name in capitals or with a leading underscore marks documentation.
	stem := strings.TrimSuffix(file.baseName(), ".md")
	return root.Type == model.ProjectContext &&
		stem != strings.ToUpper(stem) && !strings.HasPrefix(stem, "_") && !strings.EqualFold(stem, "readme")
}

func (s *extensionScanner) isSkillFolder(dir string) bool {
	_, found := s.tree.Lookup(dir, skillFile)
	return found
}

// isInsideSkillFolder reports whether a folder is a skill's folder, or lies below a skill's folder.
func (s *extensionScanner) isInsideSkillFolder(dir string) bool {
	for ; dir != "."; dir = path.Dir(dir) {
		if path.Base(dir) == ".claude" {
			break
		}
		// A SKILL.md directly in skills/ does not make that whole folder one skill.
		if path.Base(dir) != "skills" && s.isSkillFolder(dir) {
			return true
		}
	}
	return false
}

func (s *extensionScanner) addSiteDeclaredInJSON(
	kind model.Kind, root *Root, file resolvedPath, node *parse.Node, place string, verdict *Verdict,
) {
	if node != nil {
		site := s.addExtensionSite(kind, root, file, "")
		site.Node, site.Place, site.Verdict = node, place, verdict
	}
}

// addServerFile reads a file of MCP servers. Only a plugin's file may list them without the "mcpServers" key around them.
func (s *extensionScanner) addServerFile(root *Root, file resolvedPath, verdict *Verdict) {
	parsed := s.readJSON(file, fault.InvalidSettings, "none of its servers loads")
	parse.Misspelt(file.real, parsed.Root, &s.Faults, "mcpServers")
	servers := parsed.Root.Get("mcpServers")
	if servers == nil {
		servers = parsed.Root
	}
	if verdict == nil {
		verdict = verdictForInvalidJSON(parsed)
		root.noteRejected(parsed)
	}
	if verdict == nil && servers == parsed.Root && len(servers.Keys()) > 0 && root.Type == model.ProjectContext {
		verdict = notLoadedVerdict(fault.InvalidServer,
			`A project's servers are read only from "mcpServers", and this file has no such key.`, `Wrap them in {"mcpServers": {…}}.`)
	}
	if other := servers.Get("servers"); other != nil && other.Get("command") == nil && other.Get("url") == nil {
		servers, verdict = other, notLoadedVerdict(fault.InvalidServer,
			`Claude Code reads MCP servers from "mcpServers", and "servers" is VS Code's key.`, "Rename the key.")
	}
	s.addSiteDeclaredInJSON(model.MCP, root, file, servers, "", verdict)
}
