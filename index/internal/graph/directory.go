package graph

import (
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
)

// space is a set of namespaces. Skills and commands share one.
type space uint8

const (
	agents space = 1 << iota
	skills
	servers
	plugins
	callables = agents | skills
)

func spaceOf(kind model.Kind) space {
	switch kind {
	case model.Agent:
		return agents
	case model.Skill, model.Command:
		return skills
	case model.MCP:
		return servers
	case model.Plugin:
		return plugins
	default:
		return 0
	}
}

// address is a name within a scope: a context's id, or a folder.
type address struct {
	scope, name string
	space       space
}

// claim is the best holder of an address so far.
type claim struct {
	member *model.Member
	rank   int
}

// directory resolves names. Every lookup costs a few map reads, however many
// copies share the name.
type directory struct {
	names     *nameTable
	inContext map[address]claim
	below     map[address]claim // the best copy anywhere below a folder
	byPath    map[string]*model.Member
	byID      map[string]*model.Item
	hooksOf   map[string][]*model.Item
	contexts  map[string]*model.Context
	plugins   map[string]bool
}

func newDirectory(items []*model.Item, contexts []*model.Context) *directory {
	d := &directory{
		names: &nameTable{spaces: map[string]space{}}, inContext: map[address]claim{}, below: map[address]claim{},
		byPath: map[string]*model.Member{}, byID: map[string]*model.Item{}, hooksOf: map[string][]*model.Item{},
		contexts: map[string]*model.Context{}, plugins: map[string]bool{},
	}
	for _, context := range contexts {
		d.contexts[context.ID] = context
		for i := range context.Members {
			d.enter(d.inContext, &context.Members[i], context.ID)
		}
	}
	for _, item := range items {
		d.byID[item.ID] = item
		if item.Handler != nil && item.Handler.Owner != "" {
			d.hooksOf[item.Handler.Owner] = append(d.hooksOf[item.Handler.Owner], item)
		}
		for _, placement := range item.Placements {
			member := &model.Member{Item: item, Placement: placement}
			d.plugins[strings.ToLower(placement.Plugin)] = true
			d.enter(d.below, member, slices.Collect(folders(placement.Path))...)
			if item.Kind.Callable() || item.Kind == model.Instructions || item.Kind == model.Rule {
				for _, file := range []string{placement.Path, item.Path} {
					if d.byPath[file] == nil {
						d.byPath[file] = member
					}
				}
			}
		}
	}
	return d
}

// enter records a member's names in each of the scopes.
func (d *directory) enter(table map[address]claim, member *model.Member, scopes ...string) {
	in := spaceOf(member.Item.Kind)
	if in == 0 {
		return
	}
	for i, name := range namesOf(member) {
		name = strings.ToLower(name)
		if in&callables != 0 {
			d.names.add(name, in)
		}
		rank := rankOf(member, i > 0)
		for _, scope := range scopes {
			at := address{scope, name, in}
			if held, ok := table[at]; !ok || rank < held.rank {
				table[at] = claim{member, rank}
			}
		}
	}
}

// namesOf lists the names that reach a member, its own first.
func namesOf(member *model.Member) []string {
	names := append([]string{member.Name}, member.Aliases...)
	if member.Plugin == "" && member.Item.Kind != model.MCP {
		return names
	}
	bare := member.Name[strings.LastIndexByte(member.Name, ':')+1:]
	if member.Item.Kind == model.MCP && member.Plugin != "" {
		names = append(names, toolName("plugin_"+member.Plugin+"_"+bare))
	}
	return append(names, bare, toolName(bare))
}

// toolName spells a server's name as it stands in the names of its tools.
func toolName(server string) string {
	return strings.Map(func(r rune) rune {
		if r == '-' || r < 128 && isWordByte(byte(r)) {
			return r
		}
		return '_'
	}, server)
}

// rankOf orders the claims to a name: what runs before what does not, a name
// before an alias, then the surer status.
func rankOf(member *model.Member, alias bool) int {
	statuses := model.Statuses()
	rank := slices.Index(statuses, member.Status)
	if alias {
		rank += len(statuses)
	}
	if !member.Status.Usable() {
		rank += 2 * len(statuses)
	}
	return rank
}

// folders yields the folders that hold file, from the nearest to ".".
func folders(file string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for {
			cut := strings.LastIndexByte(file, '/')
			if cut <= 0 {
				yield(".")
				return
			}
			if file = file[:cut]; !yield(file) {
				return
			}
		}
	}
}

// pick returns the holder of a name in one scope. Where an agent and a skill
// both answer, the one that runs wins, and then the one that is not the caller.
func pick(table map[address]claim, scope, name string, in space, from *model.Item) *model.Member {
	var best *model.Member
	for _, one := range [...]space{agents, skills, servers, plugins} {
		if in&one == 0 {
			continue
		}
		member := table[address{scope, name, one}].member
		if member != nil && (best == nil || best.Item == from || !best.Status.Usable() && member.Status.Usable()) {
			best = member
		}
	}
	return best
}

// search returns the first usable holder of a name in the scopes, or failing
// that the first that does not load.
func search(table map[address]claim, scopes iter.Seq[string], name string, in space, from *model.Item) *model.Member {
	name = strings.ToLower(name)
	var unusable *model.Member
	for scope := range scopes {
		switch member := pick(table, scope, name, in, from); {
		case member == nil:
		case member.Status.Usable():
			return member
		case unusable == nil:
			unusable = member
		}
	}
	return unusable
}

// near finds a name among what loads with the item: its plugin or project.
func (d *directory) near(from *model.Item, name string, in space) *model.Member {
	return search(d.inContext, func(yield func(string) bool) {
		for _, placement := range from.Placements {
			if !yield(placement.Context) {
				return
			}
		}
	}, name, in, from)
}

// far finds the copy whose path is nearest to the item's, in the repository.
func (d *directory) far(from *model.Item, name string, in space) *model.Member {
	return search(d.below, folders(from.Path), name, in, from)
}

// find looks near the item, then in the whole repository.
func (d *directory) find(from *model.Item, name string, in space) *model.Member {
	if member := d.near(from, name, in); member != nil {
		return member
	}
	return d.far(from, name, in)
}

// atPath finds the item that a path in file points at. Authors write paths
// from the file's folder, the plugin's or the project's, so each is tried.
func (d *directory) atPath(file, written string) *model.Member {
	for folder := range folders(file) {
		if member := d.byPath[path.Join(folder, written)]; member != nil {
			return member
		}
	}
	return nil
}
