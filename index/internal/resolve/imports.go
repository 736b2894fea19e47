package resolve

import (
	"path"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/internal/discover"
	"github.com/skillatlas/skillatlas/index/internal/fault"
	"github.com/skillatlas/skillatlas/index/internal/parse"
	"github.com/skillatlas/skillatlas/index/internal/source"
	"github.com/skillatlas/skillatlas/index/model"
)

// maxImportHops is how far Claude Code follows @imports.
const maxImportHops = 4

// placeImports decides which instruction files load, and adds the Markdown
// files that they import.
func (b *builder) placeImports() {
	for _, g := range b.Catalog.groups {
		var level []*placed
		for _, p := range g.placed {
			if p.item.Kind != model.Instructions {
				continue
			}
			if rival := b.claudeFileAbove(g.Dir); path.Base(p.Path) == "AGENTS.md" && rival != "" {
				p.lower(model.Ignored, fault.NotLoaded, "AGENTS.md is read only where there is no CLAUDE.md, and "+rival+" exists.",
					"Import it from a CLAUDE.md with @AGENTS.md.")
				continue
			}
			level = append(level, p)
		}
		for hop := 1; len(level) > 0; hop++ {
			var next []*placed
			for _, importer := range level {
				next = append(next, b.followImports(importer, hop)...)
			}
			level = next
		}
	}
}

func (b *builder) claudeFileAbove(dir string) string {
	for ; ; dir = path.Dir(dir) {
		for _, name := range []string{"CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md"} {
			if name = source.Join(dir, name); !b.tree.Missing(name) && !b.tree.Excluded(name, false) {
				return name
			}
		}
		if dir == "." {
			return ""
		}
	}
}

func (b *builder) followImports(importer *placed, hop int) (added []*placed) {
	from := importer.item
	for _, imported := range parse.Imports(from.Body) {
		name := path.Join(path.Dir(from.Path), imported.Target)
		if rest, inHome := strings.CutPrefix(imported.Target, "~/"); inHome && importer.group.Personal && importer.group.Dir != "." {
			name = rest
		} else if inHome || path.IsAbs(imported.Target) {
			continue
		}
		real, isDir, err := b.tree.Resolve(name)
		switch {
		case err != nil:
			// @scope/package and @someone are not imports that anyone meant.
			meant := path.Ext(name) == ".md" || strings.HasPrefix(imported.Target, "./")
			if meant && b.tree.Missing(name) && !strings.Contains(name, ".local.") && !b.tree.MayBeBuilt(name, from.Path) {
				b.Faults.AddAbout(fault.BrokenImport, imported.Target, from.Path, imported.Line, "@%s imports nothing: %s does not exist.",
					imported.Target, name)
			}
		case isDir || path.Ext(real) != ".md" || b.tree.Excluded(real, false) || b.loadsIn(importer.group, real):
		case hop > maxImportHops:
			b.Faults.AddAbout(fault.BrokenImport, imported.Target, from.Path, imported.Line,
				"@%s is not read: imports are followed for %d hops only.", imported.Target, maxImportHops)
		default:
			site := &discover.Site{Kind: model.Instructions, Root: importer.group.Root, Path: name, Real: real, Name: name}
			r := &reading{site: site}
			b.read(r)
			b.Faults = append(b.Faults, r.faults...)
			p := b.newPlacement(site, b.register(r.item, ""))
			b.place(p)
			added = append(added, p)
		}
	}
	return added
}

// loadsIn reports whether a group's standing text already holds a file.
func (b *builder) loadsIn(g *group, real string) bool {
	return slices.ContainsFunc(g.placed, func(p *placed) bool {
		return p.item.Path == real && p.Status.Usable() && (p.item.Kind == model.Instructions || p.item.Kind == model.Rule)
	})
}
