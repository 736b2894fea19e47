package flows

import (
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/internal/snapshot"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/vocab"
)

// Main returns the richest orchestrations, with one for each set of copies.
func Main(s *snapshot.Snapshot, limit int) []model.FlowSummary {
	main := []model.FlowSummary{}
	var shown []outline
	for _, entry := range s.EntryPoints() {
		if len(main) == limit || !entry.Orchestrates {
			break
		}
		if vocab.IsPaperwork(s.Item(entry.Item)) {
			continue
		}
		if next := outlineOf(s, entry.Item); !slices.ContainsFunc(shown, next.resembles) {
			main, shown = append(main, summaryOf(s, entry)), append(shown, next)
		}
	}
	return main
}

func summaryOf(s *snapshot.Snapshot, entry model.EntryPoint) model.FlowSummary {
	return model.FlowSummary{Ref: *s.Ref(entry.Item), Summary: entry.Summary, Size: entry.Size, Problems: entry.Problems}
}

// outline is what stays of a flow when it is copied to another place.
type outline struct {
	name, family string
	callees      map[string]bool
}

func outlineOf(s *snapshot.Snapshot, id string) outline {
	o := outline{name: baseName(s.Item(id).Name), family: s.FamilyOrSelf(id), callees: map[string]bool{}}
	for _, edge := range s.Graph().Out(id) {
		if edge.Type.Call() {
			o.callees[baseName(edge.Target)] = true
		}
	}
	return o
}

// resembles reports whether two flows are copies, or share most of their callees.
func (a outline) resembles(b outline) bool {
	shared := 0
	for name := range a.callees {
		if b.callees[name] {
			shared++
		}
	}
	return a.family == b.family || a.name == b.name && shared > 0 || 3*shared > len(a.callees)+len(b.callees)
}

func baseName(name string) string {
	return strings.ToLower(name[strings.LastIndexAny(name, ":/@")+1:])
}
