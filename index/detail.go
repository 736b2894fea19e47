package index

import (
	"slices"

	"github.com/skillatlas/skillatlas/index/model"
)

func (s *Snapshot) item(id string) (*model.Item, error) {
	if item := s.items[id]; item != nil {
		return item, nil
	}
	return nil, notFound("no item has the id %q; its file may have been moved or deleted", model.Shorten(id, 80))
}

// Detail gathers all that concerns one item.
func (s *Snapshot) Detail(id string) (model.Detail, error) {
	item, err := s.item(id)
	if err != nil {
		return model.Detail{}, err
	}
	d := model.Detail{
		Item: item, Out: []model.Link{}, In: []model.Link{}, Rivals: s.rivals(id), Findings: []model.Finding{},
		Broad: s.analysis.Broad[id], Family: s.families[id],
	}
	for _, edge := range s.graph.Out(id) {
		d.Out = append(d.Out, model.Link{Edge: edge, Other: s.ref(edge.To)})
	}
	for _, edge := range s.graph.In(id) {
		d.In = append(d.In, model.Link{Edge: edge, Other: s.ref(edge.From)})
	}
	for _, finding := range s.repos[item.Repo].findings {
		if finding.Item == id || finding.Item == "" && finding.Path == item.Path {
			d.Findings = append(d.Findings, finding)
		}
	}
	slices.SortStableFunc(d.Findings, worstFirst)
	if d.Family != nil {
		for _, member := range d.Family.Members {
			if member != id {
				d.Copies = append(d.Copies, *s.ref(member))
			}
		}
	}
	s.addSurroundings(&d)
	return d, nil
}

func (s *Snapshot) addSurroundings(d *model.Detail) {
	item := d.Item
	if context := s.contexts[item.Placements[0].Context]; context != nil {
		for _, member := range context.Members {
			switch {
			case member.Item == item:
				d.Winner = s.ref(member.Winner)
			case item.Kind == model.Plugin:
				d.Contents = append(d.Contents, member.Item.Ref())
			case member.Item.Kind == model.Plugin && context.Type == model.PluginContext:
				d.Parent = new(member.Item.Ref())
			}
		}
	}
	if item.Handler != nil && item.Handler.Owner != "" {
		d.Parent = s.ref(item.Handler.Owner)
	}
	if item.Server != nil && item.Server.Owner != "" {
		d.Parent = s.ref(item.Server.Owner)
	}
}
