// Package detail gathers what an item's page shows: its calls, findings, copies and git history, and for a skill its outline and files.
package detail

import (
	"slices"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/index/verdicts"
	"github.com/skillatlas/skillatlas/internal/rivals"
	"github.com/skillatlas/skillatlas/internal/triggers"
)

// Detail is an item together with its references, findings, copies and the other data that the item's page shows.
type Detail struct {
	Item *model.Item `json:"item"`
	// Out holds the references from this item to other items, and In holds the references to this item.
	Out      []index.Link    `json:"out"`
	In       []index.Link    `json:"in"`
	Rivals   []rivals.Rival  `json:"rivals"`
	Findings []model.Finding `json:"findings"`
	// Tests counts the results of the trigger tests that expect or reject the item.
	Tests []triggers.Tally `json:"tests"`
	// Changed is the date of the last commit that changed the item, if known.
	Changed string `json:"changed,omitempty"`
	// Use is set only if usage records were loaded.
	Use index.ItemUse `json:"use,omitzero"`
	// Broad is the number of items that this item's description overlaps with. It is set only if the description is so general that the
	// number is large.
	Broad int `json:"broad,omitempty"`
	// Family is the set of copies that the item belongs to. It is nil if the item has no copies.
	Family *model.Family `json:"family,omitempty"`
	Copies []model.Ref   `json:"copies,omitempty"`
	// Part is the package, plugin or collection under which the item is listed. It holds no counts.
	Part index.Part `json:"-"`
	// Contents are a plugin's items.
	Contents []model.Ref `json:"contents,omitempty"`
	// Parent is the plugin that contains this item, or the item whose frontmatter declares this item.
	Parent *model.Ref `json:"parent,omitempty"`
	// Winner is the item with the same name that Claude Code loads instead of this item, if any.
	Winner *model.Ref `json:"winner,omitempty"`
	// EnabledBy is set for a plugin and for an item in a plugin. It lists the topmost project of each repository that enables the plugin.
	EnabledBy []*model.Context `json:"enabledBy,omitempty"`
	// Coverage is that of the item's repository.
	Coverage index.Coverage `json:"coverage"`
	// BlankVerdict gives the entry of a verdicts file with which a person can settle one of the edges in Out.
	BlankVerdict func(model.Edge) string `json:"-"`
}

// Of gathers the data that the page of one item shows.
func Of(s *index.Snapshot, id string) (Detail, error) {
	item, err := s.ItemByID(id)
	if err != nil {
		return Detail{}, err
	}
	d := Detail{
		Item: item, Out: []index.Link{}, In: []index.Link{}, Rivals: rivals.Of(s, id), Findings: []model.Finding{},
		Tests: triggers.TalliesOf(s, item),
		Broad: s.Broad(id), Family: s.FamilyOf(id), EnabledBy: EnabledBy(s, id), Use: s.Use(id), Coverage: s.Coverage(item.Repo),
	}
	d.BlankVerdict = func(edge model.Edge) string { return verdicts.InquireCall(item, s.Item(edge.To), edge).Blank() }
	for _, edge := range s.Graph().Out(id) {
		d.Out = append(d.Out, index.Link{Edge: edge, Other: s.Ref(edge.To)})
	}
	for _, edge := range s.Graph().In(id) {
		d.In = append(d.In, index.Link{Edge: edge, Other: s.Ref(edge.From)})
	}
	for _, finding := range findingsByItemID(s)[id] {
		d.Findings = append(d.Findings, *finding)
	}
	slices.SortStableFunc(d.Findings, question.WorstFirst)
	if d.Family != nil {
		for _, member := range d.Family.Members {
			if member != id {
				d.Copies = append(d.Copies, *s.Ref(member))
			}
		}
	}
	addRelatedItems(s, &d)
	return d, nil
}

// findingsByItemID gives each item its findings. A finding about a whole file belongs to every item in that file.
func findingsByItemID(s *index.Snapshot) map[string][]*model.Finding {
	type key struct{}
	return index.Derived(s, key{}, func() map[string][]*model.Finding {
		inFile, byItem := map[[2]string][]string{}, map[string][]*model.Finding{}
		for _, item := range s.Items {
			file := [2]string{item.Repo, item.Path}
			inFile[file] = append(inFile[file], item.ID)
		}
		for _, repo := range s.Repos {
			findings := s.Repo(repo.Name).Findings
			for i := range findings {
				ids := []string{findings[i].Item}
				if findings[i].Item == "" {
					ids = inFile[[2]string{repo.Name, findings[i].Path}]
				}
				for _, id := range ids {
					byItem[id] = append(byItem[id], &findings[i])
				}
			}
		}
		return byItem
	})
}

// membership tells which items of a context lose to another of their name, and which item is the context's plugin, if any.
type membership struct {
	winners map[*model.Item]string
	plugin  *model.Item
}

func membershipOf(s *index.Snapshot, context *model.Context) membership {
	type key struct{ context string }
	return index.Derived(s, key{context.ID}, func() membership {
		m := membership{winners: map[*model.Item]string{}}
		for _, member := range context.Members {
			m.winners[member.Item] = member.Winner
			if member.Item.Kind == model.Plugin && context.Type == model.PluginContext {
				m.plugin = member.Item
			}
		}
		return m
	})
}

func addRelatedItems(s *index.Snapshot, d *Detail) {
	item := d.Item
	if context := s.Context(item.Placements[0].Context); context != nil {
		m := membershipOf(s, context)
		d.Winner = s.Ref(m.winners[item])
		if item.Kind == model.Plugin {
			for _, member := range context.Members {
				if member.Item != item {
					d.Contents = append(d.Contents, member.Item.Ref())
				}
			}
		} else if m.plugin != nil {
			d.Parent = new(m.plugin.Ref())
		}
	}
	d.Changed, d.Part = s.Changed(item), s.PartByContext(s.PartOf(item))
	if item.Handler != nil && item.Handler.Owner != "" {
		d.Parent = s.Ref(item.Handler.Owner)
	}
	if item.Server != nil && item.Server.Owner != "" {
		d.Parent = s.Ref(item.Server.Owner)
	}
}
