package loads

import (
	"slices"

	"github.com/skillatlas/skillatlas/index/internal/ask"
	"github.com/skillatlas/skillatlas/index/internal/snapshot"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/vocab"
)

// hooksPerEvent bounds the timeline; Browse lists them all.
const hooksPerEvent = 12

// Timeline lists the hooks of a context by event. contextID may be empty.
func Timeline(s *snapshot.Snapshot, contextID string) (model.Timeline, error) {
	context, err := ask.Context(s, contextID)
	timeline := model.Timeline{Context: context, Events: []model.HookEvent{}}
	if context == nil {
		return timeline, err
	}
	for _, event := range vocab.Events {
		timeline.Events = append(timeline.Events,
			model.HookEvent{Event: event.Name, Phase: event.Phase, When: event.When, Blocks: event.Blocks, Hooks: []model.TimedHook{}})
	}
	in, problems := sessionIn(s, context), ask.Tally{}
	dead := map[string]bool{}
	for _, finding := range s.Findings {
		if finding.Rule == "hook-cannot-fire" || finding.Rule == "script-not-executable" {
			dead[finding.Item] = true
		}
		problems.AddIf(finding.Severity != model.Note && finding.Silenced == "", finding.Item)
	}
	for member := range context.All() {
		handler := member.Item.Handler
		if handler == nil {
			continue
		}
		at := slices.IndexFunc(timeline.Events, func(event model.HookEvent) bool { return event.Event == handler.Event })
		if at < 0 {
			at = len(timeline.Events)
			timeline.Events = append(timeline.Events,
				model.HookEvent{Event: handler.Event, Phase: "Unknown events", When: "Not an event of " + vocab.AsOf})
		}
		event := &timeline.Events[at]
		if event.Count++; len(event.Hooks) < hooksPerEvent {
			event.Hooks = append(event.Hooks, model.TimedHook{
				Seat: describeMember(s, in, member), Handler: *handler, Owner: s.Ref(handler.Owner),
				CanBlock: event.Blocks && !handler.Async && member.Status.Usable() && !dead[member.Item.ID],
				Problems: problems[member.Item.ID],
			})
		}
	}
	return timeline, nil
}
