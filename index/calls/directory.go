package calls

import (
	"path"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/vocab"
)

// space is a set of namespaces. Skills and commands share one.
type space uint8

const (
	agents space = 1 << iota
	skills
	servers
	plugins
	agentFiles // the stems of agents' files, which prose uses and Claude Code does not
	callables  = agents | skills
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

// address is a name in a namespace and, outside a context, below a folder.
type address struct {
	folder, name string
	space        space
}

// claim is the best holder of an address so far.
type claim struct {
	member *model.Member
	rank   int
}

// directory resolves names. Every lookup costs a few map reads, however many
// copies share the name.
type directory struct {
	names    *nameTable
	contexts map[string]*scope
	below    map[address]claim // the best copy anywhere below a folder
	byPath   map[string]*model.Member
	byID     map[string]*model.Item
	hooksOf  map[string][]*model.Item
	plugins  map[string]bool // those whose files are known: the repository's own, and those that it enables
}

func newDirectory(items []*model.Item, contexts []*model.Context) *directory {
	n := len(items)
	d := &directory{
		names: &nameTable{spaces: make(map[string]space, n)}, contexts: map[string]*scope{}, below: make(map[address]claim, 4*n),
		byPath: make(map[string]*model.Member, n), byID: make(map[string]*model.Item, n), hooksOf: map[string][]*model.Item{},
		plugins: map[string]bool{},
	}
	known := map[*model.Context]*scope{}
	for _, context := range contexts {
		d.contexts[context.ID] = d.scopeOf(context, known)
	}
	for _, item := range items {
		d.byID[item.ID] = item
		if item.Handler != nil && item.Handler.Owner != "" {
			d.hooksOf[item.Handler.Owner] = append(d.hooksOf[item.Handler.Owner], item)
		}
		for _, placement := range item.Placements {
			member := &model.Member{Item: item, Placement: placement}
			d.plugins[strings.ToLower(placement.Plugin)] = true
			d.enter(member, func(at address, bid claim) {
				if item.ForOthers() && item.Kind != model.Skill {
					return // only its own folder calls it by name, whereas skills are shared
				}
				for at.folder = range folders(placement.Path) {
					offer(d.below, at, bid)
				}
			})
			if item.Kind == model.Agent && !item.ForOthers() {
				d.enterFile(member)
			}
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

// scope holds the names of one context, or of a part that several inherit.
type scope struct {
	inherited *scope
	claims    map[address][]claim
	items     map[*model.Item]bool
}

func (d *directory) scopeOf(context *model.Context, known map[*model.Context]*scope) *scope {
	if context == nil || known[context] != nil {
		return known[context]
	}
	s := &scope{d.scopeOf(context.Inherited, known), map[address][]claim{}, map[*model.Item]bool{}}
	for i := range context.Members {
		s.items[context.Members[i].Item], d.plugins[strings.ToLower(context.Members[i].Plugin)] = true, true
		d.enter(&context.Members[i], func(at address, bid claim) { s.claims[at] = append(s.claims[at], bid) })
	}
	known[context] = s
	return s
}

// holder returns the best claimant of a name, or nil.
func (s *scope) holder(at address) *model.Member {
	var best claim
	for part := s; part != nil; part = part.inherited {
		for _, bid := range part.claims[at] {
			if (best.member == nil || bid.rank < best.rank) && !s.replaces(bid.member.Item, part) {
				best = bid
			}
		}
	}
	return best.member
}

// replaces reports whether an item of an inherited part is also in a nearer one.
func (s *scope) replaces(item *model.Item, part *scope) bool {
	return s != part && (s.items[item] || s.inherited.replaces(item, part))
}

// enter records each of a member's names.
func (d *directory) enter(member *model.Member, record func(address, claim)) {
	in := spaceOf(member.Item.Kind)
	if in == 0 {
		return
	}
	for i, name := range namesOf(member) {
		name = strings.ToLower(name)
		if in&callables != 0 {
			d.names.add(name, in)
		}
		record(address{name: name, space: in}, claim{member, rankOf(member, i > 0)})
	}
}

// enterFile records the stem of an agent's file, unless it is an everyday word.
func (d *directory) enterFile(member *model.Member) {
	stem := strings.ToLower(strings.TrimSuffix(path.Base(member.Path), ".md"))
	if !strings.Contains(stem, "-") {
		return
	}
	d.names.add(stem, agents)
	for folder := range folders(member.Path) {
		offer(d.below, address{folder, stem, agentFiles}, claim{member, rankOf(member, false)})
	}
}

func offer(table map[address]claim, at address, bid claim) {
	if held, ok := table[at]; !ok || bid.rank < held.rank {
		table[at] = bid
	}
}

// namesOf lists the names that reach a member, its own first.
func namesOf(member *model.Member) []string {
	names := append([]string{member.Name}, member.Aliases...)
	if member.Plugin == "" && member.Item.Kind != model.MCP {
		return names
	}
	bare := vocab.BareName(member.Name)
	if member.Item.Kind == model.MCP && member.Plugin != "" {
		names = append(names, toolName("plugin_"+member.Plugin+"_"+bare))
	}
	return slices.Compact(append(names, bare, toolName(bare)))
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
