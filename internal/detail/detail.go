// Package detail gathers what an item's page shows: its calls, findings, copies and git history, and for a skill its outline and files.
package detail

import (
	"slices"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/internal/rivals"
)

// Detail is an item with all that concerns it.
type Detail struct {
	Item *model.Item `json:"item"`
	// Out and In hold every edge from and to the item.
	Out      []index.Link    `json:"out"`
	In       []index.Link    `json:"in"`
	Rivals   []rivals.Rival  `json:"rivals"`
	Findings []model.Finding `json:"findings"`
	// Changed is the day of its last commit, if known.
	Changed string `json:"changed,omitempty"`
	// Use is set only if usage records were loaded.
	Use index.ItemUse `json:"use,omitzero"`
	// Broad counts its rivals, if its description is so broad that they are many.
	Broad int `json:"broad,omitempty"`
	// Family is set if the item has Copies.
	Family *model.Family `json:"family,omitempty"`
	Copies []model.Ref   `json:"copies,omitempty"`
	// Contents are a plugin's items.
	Contents []model.Ref `json:"contents,omitempty"`
	// Parent is the plugin that it comes in, or the item whose frontmatter declares it.
	Parent *model.Ref `json:"parent,omitempty"`
	// Winner is the item that shadows this one, if any.
	Winner *model.Ref `json:"winner,omitempty"`
	// EnabledBy lists, for a plugin or a part of one, the topmost context of each repository that enables it.
	EnabledBy []*model.Context `json:"enabledBy,omitempty"`
	// Coverage is that of the item's repository.
	Coverage index.Coverage `json:"coverage"`
}

// Of gathers all that concerns one item.
func Of(s *index.Snapshot, id string) (Detail, error) {
	item, err := s.ItemByID(id)
	if err != nil {
		return Detail{}, err
	}
	d := Detail{
		Item: item, Out: []index.Link{}, In: []index.Link{}, Rivals: rivals.Of(s, id), Findings: []model.Finding{},
		Broad: s.Broad(id), Family: s.FamilyOf(id), EnabledBy: enablers(s)[id], Use: s.Use(id), Coverage: s.Coverage(item.Repo),
	}
	for _, edge := range s.Graph().Out(id) {
		d.Out = append(d.Out, index.Link{Edge: edge, Other: s.Ref(edge.To)})
	}
	for _, edge := range s.Graph().In(id) {
		d.In = append(d.In, index.Link{Edge: edge, Other: s.Ref(edge.From)})
	}
	for _, finding := range s.Repo(item.Repo).Findings {
		if finding.Item == id || finding.Item == "" && finding.Path == item.Path {
			d.Findings = append(d.Findings, finding)
		}
	}
	slices.SortStableFunc(d.Findings, question.WorstFirst)
	if d.Family != nil {
		for _, member := range d.Family.Members {
			if member != id {
				d.Copies = append(d.Copies, *s.Ref(member))
			}
		}
	}
	addSurroundings(s, &d)
	return d, nil
}

func addSurroundings(s *index.Snapshot, d *Detail) {
	item := d.Item
	if context := s.Context(item.Placements[0].Context); context != nil {
		for _, member := range context.Members {
			switch {
			case member.Item == item:
				d.Winner = s.Ref(member.Winner)
			case item.Kind == model.Plugin:
				d.Contents = append(d.Contents, member.Item.Ref())
			case member.Item.Kind == model.Plugin && context.Type == model.PluginContext:
				d.Parent = new(member.Item.Ref())
			}
		}
	}
	d.Changed = s.Changed(item)
	if item.Handler != nil && item.Handler.Owner != "" {
		d.Parent = s.Ref(item.Handler.Owner)
	}
	if item.Server != nil && item.Server.Owner != "" {
		d.Parent = s.Ref(item.Server.Owner)
	}
}
