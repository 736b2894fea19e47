package index

import (
	"cmp"
	"slices"

	"github.com/skillatlas/skillatlas/index/internal/source"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/vocab"
)

// hooksPerEvent bounds the timeline; Browse lists them all.
const hooksPerEvent = 12

// LoadingFilter picks members of a context. A field that is not set lets all through.
type LoadingFilter struct {
	// Context is its id; without one, the fullest top folder is taken.
	Context string
	Kind    model.Kind
	Status  model.Status
	model.Window
}

var troubleFirst = []model.Status{model.Ignored, model.Shadowed, model.Degraded, model.Conditional, model.Active, model.Library}

// Loading tells what loads in a context, and why the rest does not.
func (s *Snapshot) Loading(filter LoadingFilter) (model.Loading, error) {
	context, err := s.context(filter.Context)
	loading := model.Loading{Context: context, Seats: []model.Seat{}, Below: []model.Part{}}
	if context == nil {
		return loading, err
	}
	statuses, kinds := tally{}, tally{}
	var members []*model.Member
	for i := range context.Members {
		member := &context.Members[i]
		kind, status := allows(filter.Kind, member.Item.Kind), allows(filter.Status, member.Status)
		statuses.addIf(kind, string(member.Status))
		kinds.addIf(status, string(member.Item.Kind))
		if kind && status {
			members = append(members, member)
		}
	}
	kindOrder := model.Kinds()
	slices.SortStableFunc(members, func(a, b *model.Member) int {
		return cmp.Or(slices.Index(troubleFirst, a.Status)-slices.Index(troubleFirst, b.Status),
			slices.Index(kindOrder, a.Item.Kind)-slices.Index(kindOrder, b.Item.Kind), cmp.Compare(a.Name, b.Name))
	})
	members, loading.Paging = model.Cut(members, filter.Window)
	for _, member := range members {
		seat := s.seat(context, member)
		if member.Item.Kind == model.Agent && member.Status.Usable() {
			seat.Reach = new(s.reach(member.Item, context))
		}
		loading.Seats = append(loading.Seats, seat)
	}
	loading.Statuses, loading.Kinds = inOrder(statuses, model.Statuses()...), inOrder(kinds, kindOrder...)
	for _, part := range s.Parts(context.Repo) {
		if context.Type == model.ProjectContext && part.Type == model.ProjectContext && part.Context != context.ID && source.Below(part.Name, context.Dir) {
			loading.Below = append(loading.Below, part)
		}
	}
	return loading, nil
}

func (s *Snapshot) seat(context *model.Context, member *model.Member) model.Seat {
	seat := model.Seat{Ref: memberRef(member), From: member.Root, Reason: member.Reason, Fix: member.Fix, Winner: s.ref(member.Winner)}
	switch {
	case member.Plugin != "":
		seat.From = "plugin " + member.Plugin
	case s.repos[member.Item.Repo].Personal:
		seat.From = "your home folder"
	case member.Root == ".":
		seat.From = "top folder"
	}
	if seat.Reason == "" && member.Override != "" {
		seat.Reason = cannotStart(member)
	}
	for i := range context.Members {
		if other := &context.Members[i]; other.Winner == member.Item.ID {
			seat.Beats = append(seat.Beats, memberRef(other))
		}
	}
	return seat
}

// Timeline lists the hooks of a context by event. contextID may be empty.
func (s *Snapshot) Timeline(contextID string) (model.Timeline, error) {
	context, err := s.context(contextID)
	timeline := model.Timeline{Context: context, Events: []model.Moment{}}
	if context == nil {
		return timeline, err
	}
	for _, event := range vocab.Events {
		timeline.Events = append(timeline.Events, model.Moment{Event: event.Name, Phase: event.Phase, When: event.When, Blocks: event.Blocks, Hooks: []model.TimedHook{}})
	}
	problems := tally{}
	for _, finding := range s.Findings {
		problems.addIf(finding.Severity != model.Note && finding.Silenced == "", finding.Item)
	}
	for i := range context.Members {
		member := &context.Members[i]
		handler := member.Item.Handler
		if handler == nil {
			continue
		}
		at := slices.IndexFunc(timeline.Events, func(moment model.Moment) bool { return moment.Event == handler.Event })
		if at < 0 {
			at = len(timeline.Events)
			timeline.Events = append(timeline.Events, model.Moment{Event: handler.Event, Phase: "Unknown events", When: "Not an event of " + vocab.AsOf})
		}
		moment := &timeline.Events[at]
		if moment.Count++; len(moment.Hooks) < hooksPerEvent {
			moment.Hooks = append(moment.Hooks, model.TimedHook{
				Seat: s.seat(context, member), Handler: *handler, CanBlock: moment.Blocks && !handler.Async, Problems: problems[member.Item.ID],
			})
		}
	}
	return timeline, nil
}
