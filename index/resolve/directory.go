package resolve

import (
	"iter"
	"path"
	"strings"
	"sync"
	"unicode"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/vocab"
)

// Namespaces is a bit set of the namespaces in which a name is looked up. Skills and commands share one namespace.
type Namespaces uint8

// These are the namespaces in which the names of items are looked up.
const (
	Agents Namespaces = 1 << iota
	Skills
	Servers
	Plugins
	Workflows
	// AgentFiles holds the file names of agents, without ".md". Authors use them in prose, but Claude Code does not know them.
	AgentFiles
)

// NamespaceOf returns the namespace of a kind, or 0 if items of that kind are not looked up by name.
func NamespaceOf(kind model.Kind) Namespaces {
	switch kind {
	case model.Agent:
		return Agents
	case model.Skill, model.Command:
		return Skills
	case model.MCP:
		return Servers
	case model.Plugin:
		return Plugins
	case model.Workflow:
		return Workflows
	default:
		return 0
	}
}

// NameForm tells how a name relates to the item that it stands for.
type NameForm uint8

// These are the ways in which a name can refer to an item.
const (
	MainName   NameForm = iota
	Alias               // another name that Claude Code accepts
	Unprefixed          // the main name without the prefix of its plugin or folder
	InToolName          // as it is spelt inside the name of a tool, with _ for spaces and punctuation
	FileName            // an agent's file name without ".md"
)

// NamesOf yields every name by which an item of the given kind can be referred to at one location, starting with the main name.
func NamesOf(kind model.Kind, p *model.Placement) iter.Seq2[string, NameForm] {
	return func(yield func(string, NameForm) bool) {
		if !yield(p.Name, MainName) {
			return
		}
		for _, alias := range p.Aliases {
			if !yield(alias, Alias) {
				return
			}
		}
		bare := vocab.BareName(p.Name)
		if bare != p.Name && !yield(bare, Unprefixed) || kind != model.MCP && p.Plugin == "" {
			return
		}
		if kind == model.MCP && p.Plugin != "" && !yield(ToolName("plugin_"+p.Plugin+"_"+bare), InToolName) {
			return
		}
		if spelt := ToolName(bare); spelt != bare {
			yield(spelt, InToolName)
		}
	}
}

// ToolName returns an MCP server's name as it is spelled inside the names of the server's tools.
func ToolName(server string) string {
	return strings.Map(func(r rune) rune {
		if r == '-' || r <= unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
			return r
		}
		return '_'
	}, server)
}

// Claim records that a name can refer to an item. Several items may claim the same name.
type Claim struct {
	*model.Member
	// Written is the name in its original letter case, and Folded is the name in lower case.
	Written, Folded string
	Namespace       Namespaces
	Form            NameForm
	// part is the context (a project, a plugin, or what they inherit) that lists the item under this name. It is nil if the
	// name comes from the item itself.
	part *model.Context
}

// Callable reports whether a call may use this name. A command in a folder is only called with the folder as its prefix.
func (c *Claim) Callable() bool {
	return c.Form != Unprefixed || c.Plugin != "" || c.Namespace == Servers
}

// precedenceRank orders the items that have the same name, with the lowest rank preferred: an item that loads beats one that does
// not, then a main name beats an alias, and then the item that is more certain to load wins.
func (c *Claim) precedenceRank() int {
	order := statusRank(c.Status)
	if c.Form != MainName && c.Form != FileName {
		order += len(statusOrder)
	}
	if !c.Status.Usable() {
		order += 2 * len(statusOrder)
	}
	return order
}

// Directory answers which items a name stands for. Letter case is ignored. It is safe for concurrent use.
type Directory struct {
	items    []*model.Item
	contexts []*model.Context
	claims   []Claim
	// plugins holds the names of the plugins whose files are known. prefixes holds the name prefixes of plugins and command
	// folders, for the method Prefix.
	plugins, prefixes map[string]bool
	// The indexes are built on first use, since each user of a directory needs only one.
	byName func() map[nameKey][]*Claim
	scoped func() *scopedIndex
}

// NewDirectory builds a lookup by name for the given items, and for the items that the given contexts load, which may
// come from other repositories.
func NewDirectory(items []*model.Item, contexts []*model.Context) *Directory {
	d := &Directory{
		items: items, contexts: contexts, claims: make([]Claim, 0, 3*len(items)), plugins: map[string]bool{}, prefixes: map[string]bool{},
	}
	d.byName, d.scoped = sync.OnceValue(d.indexByName), sync.OnceValue(d.indexByScope)
	for _, item := range items {
		for _, placement := range item.Placements {
			member := &model.Member{Item: item, Placement: placement}
			d.addMemberNames(member, nil, false)
			if item.Kind != model.Agent || item.ForOthers() {
				continue
			}
			// A file name of one word is too likely to be an everyday word.
			if stem := strings.TrimSuffix(path.Base(placement.Path), ".md"); strings.Contains(stem, "-") {
				d.claims = append(d.claims, Claim{member, stem, strings.ToLower(stem), AgentFiles, FileName, nil})
			}
		}
	}
	seen := map[*model.Context]bool{}
	for _, context := range contexts {
		for part := context; part != nil && !seen[part]; part = part.Inherited {
			seen[part] = true
			for i := range part.Members {
				d.addMemberNames(&part.Members[i], part, context.Type == model.ProjectContext)
			}
		}
	}
	return d
}

func (d *Directory) addMemberNames(member *model.Member, part *model.Context, inProject bool) {
	kind := member.Item.Kind
	d.plugins[strings.ToLower(member.Plugin)] = true
	if prefix, _, prefixed := strings.Cut(member.Name, ":"); kind == model.Plugin || prefixed && kind.Callable() {
		prefix = strings.ToLower(prefix)
		d.prefixes[prefix] = d.prefixes[prefix] || inProject && member.Plugin != "" && member.Status == model.Active
	}
	if in := NamespaceOf(kind); in != 0 {
		for name, form := range NamesOf(kind, &member.Placement) {
			d.claims = append(d.claims, Claim{member, name, strings.ToLower(name), in, form, part})
		}
	}
}

// All returns every name in the directory, each with the item that it refers to. Callers must not modify the list.
func (d *Directory) All() []Claim { return d.claims }

// Claims returns the items that a name can refer to in one namespace.
func (d *Directory) Claims(name string, in Namespaces) []*Claim {
	return d.byName()[nameKey{name: strings.ToLower(name), namespace: in}]
}

func (d *Directory) indexByName() map[nameKey][]*Claim {
	index := make(map[nameKey][]*Claim, len(d.claims))
	for i := range d.claims {
		at := nameKey{name: d.claims[i].Folded, namespace: d.claims[i].Namespace}
		index[at] = append(index[at], &d.claims[i])
	}
	return index
}

// MainNames maps each lower-case name or alias in the given namespaces to the main name of the first item that has that name or alias.
func (d *Directory) MainNames(in Namespaces) map[string]string {
	names := map[string]string{}
	for _, claim := range d.claims {
		if claim.Namespace&in != 0 && claim.Form != InToolName && names[claim.Folded] == "" {
			names[claim.Folded] = claim.Name
		}
	}
	return names
}

// HasPlugin reports whether a plugin's files are known, because the repository holds or enables it.
func (d *Directory) HasPlugin(name string) bool { return d.plugins[strings.ToLower(name)] }

// Prefix reports whether a plugin or a folder of commands has this name, and whether it is a plugin that loads in a project.
func (d *Directory) Prefix(name string) (known, loads bool) {
	loads, known = d.prefixes[strings.ToLower(name)]
	return known, loads
}
