package pages

import (
	"slices"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/index/vocab"
	"github.com/skillatlas/skillatlas/internal/copies"
	"github.com/skillatlas/skillatlas/internal/rivals"
	"github.com/skillatlas/skillatlas/views/link"
)

// isEmpty reports whether the page at a route has nothing to show under any filter. It is worked out once for each snapshot.
func isEmpty(s *index.Snapshot, route string) bool {
	type key struct{ route string }
	return index.Derived(s, key{route}, func() bool { return !hasContent(s, route) })
}

func hasContent(s *index.Snapshot, route string) bool {
	switch route {
	case link.HealthPage:
		return len(s.Findings) > 0
	case link.LoadsPage, link.CostPage, link.TriggersPage, link.MapPage:
		return len(s.Contexts) > 0
	case link.HooksPage:
		return slices.ContainsFunc(s.Items, func(item *model.Item) bool { return item.Kind == model.Hook })
	case link.AssistantsPage:
		return slices.ContainsFunc(s.Repos, usesOtherAssistant)
	case link.UsagePage:
		return s.Usage() != nil
	case link.UnreadPage:
		return len(s.Unread) > 0
	case link.FlowsPage:
		return slices.ContainsFunc(s.Edges, func(edge model.Edge) bool { return edge.Type.Call() })
	case link.OverlapsPage:
		return len(s.Overlaps) > 0 || len(rivals.Misrouted(s)) > 0 || len(rivals.VerdictFaults(s, "")) > 0
	case link.FamiliesPage:
		return len(s.Families) > 0
	case link.RepeatedFilesPage:
		return copies.ListRepeatedFiles(s, question.Page{}).Total > 0
	}
	return true
}

func usesOtherAssistant(repo model.Repo) bool {
	return slices.ContainsFunc(vocab.AssistantIDs(), func(id string) bool { return id != model.ClaudeCode && repo.Uses(id) })
}
