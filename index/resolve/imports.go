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

// addImportedFiles decides which instruction files load, and adds the text
// files that they import.
func (b *catalogBuilder) addImportedFiles() {
	for _, g := range b.Catalog.groups {
		var level []*placedItem
		for _, p := range g.placed {
			if p.item.Kind != model.Instructions || g.Type == model.CollectionContext {
				continue
			}
			if rival := findClaudeMdAbove(g.Dir, b.hasFile); p.isFallbackAgentsMd() && rival != "" {
				p.downgradeStatus(model.Ignored, fault.NotLoaded, explainDisplacedAgentsMd(rival), "Import it from a CLAUDE.md with @AGENTS.md.")
				continue
			}
			level = append(level, p)
		}
		for hop := 1; len(level) > 0; hop++ {
			var next []*placedItem
			for _, importer := range level {
				next = append(next, b.followImports(importer, hop)...)
			}
			level = next
		}
	}
}

func findClaudeMdAbove(dir string, hasFile func(string) bool) string {
	for ; ; dir = path.Dir(dir) {
		for _, name := range []string{"CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md"} {
			name = source.Join(dir, name)
			if hasFile(name) {
				return name
			}
		}
		if dir == "." {
			return ""
		}
	}
}

func (b *catalogBuilder) followImports(importer *placedItem, hop int) (added []*placedItem) {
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
			// Text such as @scope/package or @someone looks like an import, but the author did not mean it as one.
			meant := parse.IsProse(from.Path) && (path.Ext(name) == ".md" || strings.HasPrefix(imported.Target, "./"))
			if meant && b.tree.Missing(name) && !strings.Contains(name, ".local.") && !b.tree.MayBeBuilt(name, from.Path) {
				b.Faults.AddAbout(fault.BrokenImport, imported.Target, from.Path, imported.Line, "@%s imports nothing: %s does not exist.",
					imported.Target, name)
			}
		case isDir || b.tree.Excluded(real, false):
		case importer.group.findAlwaysLoadedFile(real) != nil:
			if known := importer.group.findAlwaysLoadedFile(real); known.importers != nil {
				known.importers = append(known.importers, importer)
			}
		case hop > maxImportHops:
			b.Faults.AddAbout(fault.BrokenImport, imported.Target, from.Path, imported.Line,
				"@%s is not read: imports are followed for %d hops only.", imported.Target, maxImportHops)
		default:
			site := &discover.Site{Kind: model.Instructions, Root: importer.group.Root, Path: name, Real: real, Name: name}
			r := &definitionFile{site: site}
			b.readDefinitionFile(r)
			if errors.Is(r.unreadable, source.ErrBinary) && path.Ext(real) != ".md" {
				continue // an image adds no text
			}
			b.Faults = append(b.Faults, r.faults...)
			p := b.newPlacement(site, b.registerItem(r.item, ""))
			p.importers = []*placedItem{importer}
			b.addPlacement(p)
			added = append(added, cmp.Or(importer.group.findAlwaysLoadedFile(real), p))
		}
	}
	return added
}

// findAlwaysLoadedFile returns the entry by which this project or plugin loads a file as instructions or as a rule, or nil if
// it does not load the file that way.
func (g *extensionGroup) findAlwaysLoadedFile(real string) *placedItem {
	for _, p := range g.placed {
		if p.item.Path == real && p.Status.Usable() && (p.item.Kind == model.Instructions || p.item.Kind == model.Rule) {
			return p
		}
	}
	return nil
}

// isImportedDespiteExclusions reports whether this file is still loaded through some chain of @imports that avoids every file for
// which leftOut returns true.
func (p *placedItem) isImportedDespiteExclusions(leftOut func(*placedItem) bool) bool {
	queue := []*placedItem{p}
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

// isFallbackAgentsMd reports whether a placement is an AGENTS.md that is read only because there is no CLAUDE.md.
func (p *placedItem) isFallbackAgentsMd() bool {
	return p.item.Kind == model.Instructions && p.importers == nil && path.Base(p.Path) == "AGENTS.md"
}

func explainDisplacedAgentsMd(rival string) string {
	return "AGENTS.md is read only where there is no CLAUDE.md, and " + rival + " exists."
}

// findDisplacedAgentsMd lists the inherited AGENTS.md files, and their imports, that a project does not load because it has a CLAUDE.md.
func findDisplacedAgentsMd(project *extensionGroup, below *contextLayer, hasFile func(string) bool) (candidates []loadCandidate) {
	for under := range below.selfAndLowerLayers() {
		candidates = append(candidates, under.fallbacks...)
	}
	if len(candidates) == 0 {
		return nil
	}
	rival := findClaudeMdAbove(project.Dir, hasFile)
	if rival == "" {
		return nil
	}
	for i := range candidates {
		candidates[i].leftOut = explainDisplacedAgentsMd(rival)
		if !candidates[i].isFallbackAgentsMd() {
			candidates[i].leftOut = "It is imported only through an AGENTS.md. " + candidates[i].leftOut
		}
	}
	return candidates
}

func (b *catalogBuilder) hasFile(name string) bool {
	return !b.tree.Missing(name) && !b.tree.Excluded(name, false)
}
