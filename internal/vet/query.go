package vet

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/index/reading"
	"github.com/skillatlas/skillatlas/index/source"
)

// Query asks what installing one of the indexed plugins would do.
type Query struct {
	Plugin string `param:"plugin" doc:"The plugin's name or id."`
	Repo   string `param:"repo" doc:"Its repository, if several have a plugin of that name."`
}

// Answer checks the query, and compares the plugin with the rest of the snapshot.
func (q Query) Answer(_ context.Context, s *index.Snapshot) (Report, error) {
	plugin, err := q.find(s)
	if err != nil {
		return Report{}, err
	}
	return reportOn(pluginSubject(s, plugin), s)
}

func (q Query) find(s *index.Snapshot) (*model.Context, error) {
	if err := s.CheckRepo(q.Repo); err != nil {
		return nil, err
	}
	if q.Plugin == "" {
		return nil, question.Invalid("name a plugin")
	}
	item := s.Item(q.Plugin)
	var found []*model.Context
	var known, places []string
	for _, c := range s.Contexts {
		if c.Type != model.PluginContext || q.Repo != "" && c.Repo != q.Repo {
			continue
		}
		known = append(known, c.Name)
		if c.Name == q.Plugin || c.ID == q.Plugin || item != nil && item.Kind == model.Plugin && item.Placements[0].Context == c.ID {
			found, places = append(found, c), append(places, fmt.Sprintf("%s (%s/%s)", c.ID, c.Repo, c.Dir))
		}
	}
	switch len(found) {
	case 0:
		return nil, index.UnknownName("plugin", q.Plugin, known)
	case 1:
		return found[0], nil
	}
	return nil, question.Invalid("several plugins have that name; give one of these ids: %s", strings.Join(places, ", "))
}

// subject is what would be installed.
type subject struct {
	name     string
	snapshot *index.Snapshot
	repo     *reading.Repo
	contexts []*model.Context
	// marketplaces are those that would be added.
	marketplaces []*model.Item
	// tellsOfOthers is true if the whole repository was asked about, although only a part of it would be installed.
	tellsOfOthers bool
}

func pluginSubject(s *index.Snapshot, plugin *model.Context) subject {
	return subject{name: plugin.Name, snapshot: s, repo: s.Repo(plugin.Repo), contexts: []*model.Context{plugin}}
}

// builder collects the claims about one subject.
type builder struct {
	subject
	report Report
	tree   *source.Tree
	made   map[Claim]bool
	// scripts holds the files that are known to run, and items those that were looked at.
	scripts map[string]bool
	items   map[*model.Item]bool
	// commands holds those that need not be followed again.
	commands map[string]bool
}

func reportOn(what subject, ours *index.Snapshot) (Report, error) {
	tree, err := what.repo.Open()
	if err != nil {
		return Report{}, question.Invalid("%s cannot be read: %v", what.name, source.Cause(err))
	}
	defer tree.Close()
	b := &builder{subject: what, tree: tree, made: map[Claim]bool{}, scripts: map[string]bool{}, items: map[*model.Item]bool{}}
	b.commands = map[string]bool{}
	b.report = Report{
		Schema: 1, Name: what.name,
		Runs: []Claim{}, Allows: []Claim{}, Needs: []Claim{}, Rivals: []Claim{}, Unread: []Claim{}, Names: []Claim{},
	}
	for _, marketplace := range what.marketplaces {
		b.addMarketplace(marketplace)
	}
	for _, c := range what.contexts {
		members := b.membersOf(c)
		for _, m := range members {
			b.addPrograms(c, m)
			b.addGrants(m.Item)
			b.addNeeds(m.Item)
		}
		b.addDeclarations(c)
		for _, m := range members {
			b.addScriptsOnRequest(c, m.Item)
			b.addShownCommands(c, m.Item)
		}
		b.addFiles(c, members)
	}
	if what.tellsOfOthers {
		b.addOthers()
	}
	if b.countTokens(); ours != nil {
		b.compareWith(ours)
	}
	return b.report, tree.Err()
}

// membersOf lists the items of a context that no earlier context had. Test fixtures count too, since a candidate chooses its own names.
func (b *builder) membersOf(c *model.Context) (members []*model.Member) {
	for m := range c.All() {
		if m.Item.Repo == c.Repo && !b.items[m.Item] {
			members, b.items[m.Item] = append(members, m), true
		}
	}
	slices.SortStableFunc(members, func(x, y *model.Member) int {
		return cmp.Or(cmp.Compare(x.Item.Path, y.Item.Path), x.Item.Line-y.Item.Line)
	})
	return members
}

// claim adds a claim to the list that its topic belongs to.
func (b *builder) claim(topic, path string, line int, format string, args ...any) {
	b.add(Claim{Path: path, Line: line, Topic: topic, Message: fmt.Sprintf(format, args...)})
}

func (b *builder) add(c Claim) {
	r := &b.report
	lists := map[string]*[]Claim{
		allows: &r.Allows, needs: &r.Needs, rivals: &r.Rivals, takes: &r.Rivals, hidden: &r.Unread, unread: &r.Unread, names: &r.Names,
	}
	if c.Line = max(c.Line, 1); !b.made[c] {
		list := cmp.Or(lists[c.Topic], &r.Runs)
		*list, b.made[c] = append(*list, c), true
	}
}
