// Package detail gathers what an item's page shows: its calls, findings, copies and git history, and for a skill its outline and files.
package detail

import (
	"slices"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/internal/rivals"
)

// Of gathers all that concerns one item.
func Of(s *index.Snapshot, id string) (Detail, error) {
	item, err := s.ItemByID(id)
	if err != nil {
		return Detail{}, err
	}
	d := Detail{
		Item: item, Out: []index.Link{}, In: []index.Link{}, Rivals: rivals.Of(s, id), Findings: []model.Finding{},
		Broad: s.Broad(id), Family: s.FamilyOf(id), EnabledBy: enablers(s)[id], Use: s.Use(id),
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
