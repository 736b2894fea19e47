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

// name works out what a placement is called, before any clash with another.
func (b *builder) name(p *placed, site *discover.Site) {
	if p.pathName == "." { // a repository that is one skill
		p.pathName = cmp.Or(site.Root.Name, b.Repo)
	}
	written := p.item.Fields.Name
	if refused(written) && site.Kind == model.Skill {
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
		b.refuseSlashName(p)
	case model.Command:
		b.refuseSlashName(p)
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

func (b *builder) refuseSlashName(p *placed) {
	if p.group.Type != model.ProjectContext {
		return
	}
	switch name := p.pathName; {
	case refused(name):
		p.downgrade(model.Ignored, fault.RefusedName, "Claude Code refuses a character in its file or folder name.",
			"Rename it with letters, digits and hyphens.")
	case p.item.Kind == model.Skill &&
		strings.EqualFold(name, "synced"), name == "anthropic-skills", strings.HasPrefix(name, "anthropic-skills:"):
		p.downgrade(model.Ignored, fault.RefusedName, "The name "+name+" is reserved.", "Rename it.")
	}
}

func refused(name string) bool {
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

// rename gives a placement another main name, and keeps the given aliases.
func rename(p *model.Placement, name string, aliases ...string) {
	p.Name, p.Aliases = name, otherNames(name, aliases)
}
