package resolve

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/skillatlas/skillatlas/index/discover"
	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/model"
)

const maxAgentName = 256

// assignName works out the name of an item at one location, before name clashes with other items are resolved.
func (b *catalogBuilder) assignName(p *placedItem, site *discover.Site) {
	if p.pathName == "." { // a repository that is one skill
		p.pathName = cmp.Or(site.Root.Name, b.Repo)
	}
	written := p.item.Fields.Name
	if hasForbiddenNameCharacter(written) && site.Kind == model.Skill {
		b.Faults.Add(fault.RefusedName, p.item.Path, p.item.KeyLine("name"),
			"Claude Code refuses a character in this name, so only the folder's name works.")
		written = ""
	}
	p.Name = cmp.Or(written, p.pathName)
	switch site.Kind {
	case model.Skill:
		// A name with spaces cannot be typed after a slash.
		if strings.Contains(written, " ") {
			p.Name = p.pathName
		}
		p.Aliases = []string{p.pathName, written}
		b.rejectInvalidSlashName(p)
	case model.Command:
		b.rejectInvalidSlashName(p)
	case model.Agent, model.Workflow, model.OutputStyle:
	default:
		return
	}
	if plugin := site.Root.Name; plugin != "" {
		bare := strings.TrimPrefix(p.Name, plugin+":")
		p.Name = plugin + ":" + site.Prefix + bare
		p.Aliases = append(p.Aliases, bare)
		if site.Kind == model.Skill {
			p.Aliases = append(p.Aliases, plugin+":"+p.pathName)
		}
	}
	p.Aliases = otherNames(p.Name, p.Aliases)
}

func (b *catalogBuilder) rejectInvalidSlashName(p *placedItem) {
	if p.group.Type != model.ProjectContext {
		return
	}
	switch name := p.pathName; {
	case hasForbiddenNameCharacter(name):
		p.downgradeStatus(model.Ignored, fault.RefusedName, "Claude Code refuses a character in its file or folder name.",
			"Rename it with letters, digits and hyphens.")
	case p.item.Kind == model.Skill &&
		strings.EqualFold(name, "synced"), name == "anthropic-skills", strings.HasPrefix(name, "anthropic-skills:"):
		p.downgradeStatus(model.Ignored, fault.RefusedName, "The name "+name+" is reserved.", "Rename it.")
	}
}

func hasForbiddenNameCharacter(name string) bool {
	return strings.ContainsFunc(name, func(r rune) bool {
		return r == '<' || r == '>' || r != ' ' && unicode.IsSpace(r) || r > unicode.MaxASCII && unicode.In(r, unicode.Cf, unicode.Co) ||
			unicode.IsControl(r)
	})
}

func otherNames(name string, names []string) []string {
	var others []string
	for _, other := range names {
		if other != "" && other != name && !slices.Contains(others, other) {
			others = append(others, other)
		}
	}
	return others
}

// renamePlacement gives a placement another main name, and keeps the given aliases.
func renamePlacement(p *model.Placement, name string, aliases ...string) {
	p.Name, p.Aliases = name, otherNames(name, aliases)
}
