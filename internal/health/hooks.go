package health

import (
	"context"
	"slices"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/index/vocab"
)

// Timeline lists a context's hooks by event.
type Timeline struct {
	Context *model.Context `json:"context,omitempty"`
	// Events holds every event, in the order in which a session meets them.
	Events []HookEvent `json:"events"`
}

// HookEvent is one hook event.
type HookEvent struct {
	Event string `json:"event"`
	Phase string `json:"phase"`
	When  string `json:"when"`
	// Blocks is true if a hook on this event can block the action that triggered the event.
	Blocks bool `json:"blocks"`
	// Count is the number of hooks on the event, and Hooks holds the first few.
	Count int         `json:"count"`
	Hooks []TimedHook `json:"hooks"`
}

// TimedHook is a hook on the timeline.
type TimedHook struct {
	LoadedItem
	Handler  model.Handler `json:"handler"`
	CanBlock bool          `json:"canBlock"`
	// Owner is the item whose frontmatter declares the hook, if any.
	Owner *model.Ref `json:"owner,omitempty"`
	// Problems is the number of errors and warnings that the lint rules report for the hook.
	Problems int `json:"problems,omitempty"`
}

// hooksPerEvent limits the hooks that the timeline shows for one event. The Browse page lists them all.
const hooksPerEvent = 12

// Answer lists the hooks of a context by event.
func (q HooksQuery) Answer(_ context.Context, s *index.Snapshot) (Timeline, error) {
	context, err := s.ContextByID(q.Context)
	timeline := Timeline{Context: context, Events: []HookEvent{}}
	if context == nil {
		return timeline, err
	}
	for _, event := range vocab.Events {
		timeline.Events = append(timeline.Events,
			HookEvent{Event: event.Name, Phase: event.Phase, When: event.When, Blocks: event.Blocks, Hooks: []TimedHook{}})
	}
	in, problems := cachedContextSummary(s, context), question.Tally{}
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
		at := slices.IndexFunc(timeline.Events, func(event HookEvent) bool { return event.Event == handler.Event })
		if at < 0 {
			at = len(timeline.Events)
			timeline.Events = append(timeline.Events,
				HookEvent{Event: handler.Event, Phase: "Unknown events", When: "Not an event of " + vocab.AsOf})
		}
		event := &timeline.Events[at]
		event.Count++
		if len(event.Hooks) < hooksPerEvent {
			event.Hooks = append(event.Hooks, TimedHook{
				LoadedItem: describeMember(s, in, member), Handler: *handler, Owner: s.Ref(handler.Owner),
				CanBlock: event.Blocks && !handler.Async && member.Status.Usable() && !dead[member.Item.ID],
				Problems: problems[member.Item.ID],
			})
		}
	}
	return timeline, nil
}
