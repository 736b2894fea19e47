package resolve

import (
	"cmp"
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/discover"
	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/parse"
	"github.com/skillatlas/skillatlas/index/source"
)

// maxImportHops is how far Claude Code follows @imports.
const maxImportHops = 4

// placeImports decides which instruction files load, and adds the text
// files that they import.
func (b *builder) placeImports() {
	for _, g := range b.Catalog.groups {
		var level []*placed
		for _, p := range g.placed {
			if p.item.Kind != model.Instructions || g.Type == model.CollectionContext {
				continue
			}
			if rival := b.claudeFileAbove(g.Dir); p.isFallback() && rival != "" {
				p.downgrade(model.Ignored, fault.NotLoaded, displacedBy(rival), "Import it from a CLAUDE.md with @AGENTS.md.")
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
			name = source.Join(dir, name)
			if !b.tree.Missing(name) && !b.tree.Excluded(name, false) {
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
			meant := parse.IsProse(from.Path) && (path.Ext(name) == ".md" || strings.HasPrefix(imported.Target, "./"))
			if meant && b.tree.Missing(name) && !strings.Contains(name, ".local.") && !b.tree.MayBeBuilt(name, from.Path) {
				b.Faults.AddAbout(fault.BrokenImport, imported.Target, from.Path, imported.Line, "@%s imports nothing: %s does not exist.",
					imported.Target, name)
			}
		case isDir || b.tree.Excluded(real, false):
		case importer.group.alwaysLoaded(real) != nil:
			if known := importer.group.alwaysLoaded(real); known.importers != nil {
				known.importers = append(known.importers, importer)
			}
		case hop > maxImportHops:
			b.Faults.AddAbout(fault.BrokenImport, imported.Target, from.Path, imported.Line,
				"@%s is not read: imports are followed for %d hops only.", imported.Target, maxImportHops)
		default:
			site := &discover.Site{Kind: model.Instructions, Root: importer.group.Root, Path: name, Real: real, Name: name}
			r := &definitionFile{site: site}
			b.read(r)
			if errors.Is(r.unreadable, source.ErrBinary) && path.Ext(real) != ".md" {
				continue // an image adds no text
			}
			b.Faults = append(b.Faults, r.faults...)
			p := b.newPlacement(site, b.register(r.item, ""))
			p.importers = []*placed{importer}
			b.place(p)
			added = append(added, cmp.Or(importer.group.alwaysLoaded(real), p))
		}
	}
	return added
}

// alwaysLoaded returns the placement through which a group loads a file as instructions or as a rule, or nil.
func (g *group) alwaysLoaded(real string) *placed {
	for _, p := range g.placed {
		if p.item.Path == real && p.Status.Usable() && (p.item.Kind == model.Instructions || p.item.Kind == model.Rule) {
			return p
		}
	}
	return nil
}

// loadsDespite reports whether some chain of imports reaches a placement without passing a file that is left out.
func (p *placed) loadsDespite(leftOut func(*placed) bool) bool {
	queue := []*placed{p}
	for i := 0; i < len(queue); i++ {
		if leftOut(queue[i]) {
			continue
		}
		if queue[i].importers == nil {
			return true
		}
		for _, importer := range queue[i].importers {
			if !slices.Contains(queue, importer) {
				queue = append(queue, importer)
			}
		}
	}
	return false
}

// isFallback reports whether a placement is an AGENTS.md that is read only because there is no CLAUDE.md.
func (p *placed) isFallback() bool {
	return p.item.Kind == model.Instructions && p.importers == nil && path.Base(p.Path) == "AGENTS.md"
}

func displacedBy(rival string) string {
	return "AGENTS.md is read only where there is no CLAUDE.md, and " + rival + " exists."
}

// displaced lists the inherited AGENTS.md files, and their imports, that a project does not load because it has a CLAUDE.md.
func (b *builder) displaced(project *group, below *layer) (candidates []candidate) {
	for under := range below.downwards() {
		candidates = append(candidates, under.fallbacks...)
	}
	if len(candidates) == 0 {
		return nil
	}
	rival := b.claudeFileAbove(project.Dir)
	if rival == "" {
		return nil
	}
	for i := range candidates {
		candidates[i].leftOut = displacedBy(rival)
		if !candidates[i].isFallback() {
			candidates[i].leftOut = "It is imported only through an AGENTS.md. " + candidates[i].leftOut
		}
	}
	return candidates
}
