package resolve

import (
	"bytes"
	"cmp"
	"fmt"
	"hash/maphash"
	"path"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/cache"
	"github.com/skillatlas/skillatlas/index/discover"
	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/parallel"
	"github.com/skillatlas/skillatlas/index/parse"
	"github.com/skillatlas/skillatlas/index/source"
	"github.com/skillatlas/skillatlas/index/vocab"
)

// definitionFile is one file, parsed as one kind of item.
type definitionFile struct {
	// The embedded Definition is cached and shared with later runs, so it must not be modified. The field item is this run's own copy.
	*parse.Definition
	item *model.Item
	site *discover.Site
	// unreadable is the error from reading the file, or nil.
	unreadable error
	faults     fault.List
}

func isDefinition(site *discover.Site) bool {
	switch site.Kind {
	case model.Hook, model.MCP, model.Plugin, model.Marketplace:
		return false
	default:
		return site.Place == ""
	}
}

// addDefinitionItems reads each Markdown file once, however often it is reached.
func (b *catalogBuilder) addDefinitionItems() {
	type key struct {
		kind model.Kind
		real string
	}
	var readings []*definitionFile
	byKey := map[key]*definitionFile{}
	for _, site := range b.layout.Sites {
		if k := (key{site.Kind, site.Real}); isDefinition(site) && byKey[k] == nil {
			byKey[k] = &definitionFile{site: site}
			readings = append(readings, byKey[k])
		}
	}
	parallel.Each(len(readings), func(i int) { b.readDefinitionFile(readings[i]) })
	for _, r := range readings {
		b.Faults = append(b.Faults, r.faults...)
	}
	for _, site := range b.layout.Sites {
		if r := byKey[key{site.Kind, site.Real}]; isDefinition(site) && r.isDocumentation(site) {
			b.Unread = append(b.Unread, model.Unread{Path: site.Real, Reason: discover.TakenForDocumentation})
		} else if isDefinition(site) {
			b.addDefinitionItem(site, r)
		}
	}
}

func (b *catalogBuilder) readDefinitionFile(r *definitionFile) {
	kind, file := r.site.Kind, r.site.Real
	defer func() {
		if cause := recover(); cause != nil {
			r.Definition, r.item = &parse.Definition{}, &model.Item{Kind: kind, Path: file, Line: 1}
			r.unreadable = fmt.Errorf("skillatlas failed on it (%T)", cause)
			r.faults.Add(fault.Unreadable, file, 1, "The file cannot be read: %v.", r.unreadable)
		}
	}()
	parsed := b.parseDefinition(kind, r.site.Format, file)
	r.Definition, r.unreadable = parsed.definition, parsed.unreadable
	r.item, r.faults = new(r.Item), slices.Concat(parsed.faults, r.Faults)
	if kind == model.Skill && strings.EqualFold(path.Base(file), "SKILL.md") {
		r.item.Files = b.supportingFiles(file, &r.faults)
	}
	if kind.Callable() {
		r.item.Included = b.includedFiles(file, r.item.Body)
	}
}

// digestSeed is random, so that nobody can craft two texts with the same hash.
var digestSeed = maphash.MakeSeed()

// contentKey identifies a file's content in the cache. It holds a digest and not the text, because the text may still hold
// secrets. The kind is "" for a supporting file.
type contentKey struct {
	kind   model.Kind
	file   string
	digest uint64
}

type parsedDefinition struct {
	key        contentKey
	definition *parse.Definition
	unreadable error
	faults     fault.List
}

// parseDefinition opens a file only if it has been modified since the last run, and parses it only if its text has changed.
func (b *catalogBuilder) parseDefinition(kind model.Kind, format vocab.Format, file string) parsedDefinition {
	parsed := source.Remember(b.tree, file, kind, func() (p parsedDefinition) {
		var text string
		text, p.unreadable = discover.ReadText(b.tree, file, &p.faults)
		p.key = contentKey{kind, file, maphash.String(digestSeed, text)}
		p.definition = cache.Memoize(b.memo, p.key, func() *parse.Definition {
			if format == vocab.TOML {
				return parse.TOML(kind, file, text)
			}
			if kind == model.Workflow {
				return parse.Workflow(file, text)
			}
			return parse.Markdown(kind, file, text)
		})
		if line := p.definition.Rescued; line > 0 {
			if data, _ := b.tree.Read(file); bytes.Contains(data, []byte("---\r\n")) {
				p.faults.Add(fault.LenientCRLF, file, line,
					"This line is not valid YAML, and with Windows line ends Claude Code may not accept it. Put the value in quotes.")
			}
		}
		return p
	})
	cache.Memoize(b.memo, parsed.key, func() *parse.Definition { return parsed.definition }) // marks the cache entry as still in use
	return parsed
}

// isDocumentation recognises a README among a project's agents, which Claude Code skips on purpose.
func (r *definitionFile) isDocumentation(site *discover.Site) bool {
	stem := strings.ToUpper(site.Name)
	unloaded := site.Root.Type == model.ProjectContext || site.Verdict != nil && !site.ForOthers
	return site.Kind == model.Agent && unloaded && r.item.Fields.Name == "" && (stem == "README" || stem == "CLAUDE" || stem == "AGENTS")
}

func (b *catalogBuilder) addDefinitionItem(site *discover.Site, r *definitionFile) {
	p := b.newPlacement(site, b.registerItem(r.item, ""))
	if site.Node != nil { // a command that the plugin's manifest describes
		p.item.Description = cmp.Or(site.Node.Get("description").Text(), p.item.Description)
	}
	b.assignName(p, site)
	if site.ForOthers {
		// A skill, or an agent in TOML, is known by the name written inside it. In other files that name may be only a
		// label, so the file's name is used.
		if site.Kind != model.Skill && (site.Kind != model.Agent || site.Format != vocab.TOML) {
			p.Name = site.Name
		}
		b.addPlacement(p)
		return
	}
	switch {
	case r.unreadable != nil:
		p.downgradeStatus(model.Ignored, "", fmt.Sprintf("The file cannot be read: %v.", r.unreadable), "")
	case site.Kind == model.Agent && site.Root.Type == model.ProjectContext:
		checkProjectAgent(p, r)
	case r.Lost != "":
		p.downgradeStatus(model.Degraded, "", r.Lost, "Correct the frontmatter.")
	case len(p.item.Fields.Paths) > 0:
		p.downgradeStatus(model.Conditional, "",
			"It loads only while files that match "+strings.Join(p.item.Fields.Paths, ", ")+" are in play.", "")
	}
	b.addPlacement(p)
	b.addFrontmatterHooksAndServers(p, r.Definition)
}

// newPlacement records that an item appears in a project or plugin, with the load status that follows from the file's location alone.
func (b *catalogBuilder) newPlacement(site *discover.Site, item *model.Item) *placedItem {
	p := &placedItem{item: item, group: b.groups[site.Root], pathName: site.Name, synced: site.Synced}
	p.Path, p.Name, p.Status = site.Path, site.Name, model.Active
	if verdict := site.Verdict; verdict != nil {
		p.downgradeStatus(verdict.Status, verdict.Rule, verdict.Reason, verdict.Fix)
	} else if site.Root.Type == model.CollectionContext {
		p.Status, p.Reason = model.Library, "It lies outside any place that Claude Code reads."
		p.Fix = "To use it, copy or link it into .claude/" + string(site.Kind) + "s."
	}
	return p
}

func (p *placedItem) downgradeStatus(status model.Status, rule, reason, fix string) {
	if downgradeStatus(&p.Placement, status, reason, fix) {
		p.rule = rule
	}
}

// checkProjectAgent applies the rules for an agent outside a plugin, which is skipped unless it has both a name and a
// description.
func checkProjectAgent(p *placedItem, r *definitionFile) {
	switch name := p.item.Fields.Name; {
	case r.Lost != "":
		p.downgradeStatus(model.Ignored, "", r.Lost+" An agent without fields is skipped.", "Correct the frontmatter.")
	case name == "" && p.item.Description == "":
		rule := fault.Misplaced
		if p.pathName == strings.ToUpper(p.pathName) || strings.HasPrefix(p.pathName, "_") {
			rule = fault.NotLoaded // named like documentation
		}
		p.downgradeStatus(model.Ignored, rule, "It has no name or description, so it is taken for documentation and skipped.",
			"Give it both in frontmatter, or move it out of agents/.")
	case name == "":
		p.downgradeStatus(model.Ignored, fault.IncompleteAgent, "It has no name, so it is taken for documentation and skipped.",
			"Add name: "+p.pathName+".")
	case p.item.Description == "":
		p.downgradeStatus(model.Ignored, fault.IncompleteAgent, "It has no description, so it is skipped.",
			"Add a description that says when to delegate to it.")
	case strings.Contains(name, ":") || strings.HasPrefix(name, "-") || len([]rune(name)) > maxAgentName || hasForbiddenNameCharacter(name):
		p.downgradeStatus(model.Ignored, fault.RefusedName, "Claude Code refuses its name, so it is skipped.",
			"Use letters, digits and hyphens, with no colon.")
	}
}
