package review

import (
	"fmt"
	"path"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/vocab"
)

// reportBrokenCalls reports each call that worked before the change and no longer does. The remark is placed at the caller.
func (r *reportBuilder) reportBrokenCalls() {
	// A name may work as a skill's and be broken as an agent's, so the calls that were broken already are kept apart by type.
	worked, wasBroken := map[[2]string]*model.Item{}, map[[3]string]bool{}
	for _, edge := range r.Before.Edges {
		if from := r.successor(edge.From); from != nil && edge.State == model.Resolved && edge.Type.Call() {
			worked[[2]string{from.ID, strings.ToLower(edge.Target)}] = r.Before.Item(edge.To)
		} else if from != nil && edge.State != model.Builtin {
			wasBroken[[3]string{from.ID, edge.Target, string(edge.Type)}] = true
		}
	}
	for _, edge := range r.After.Edges {
		target := worked[[2]string{edge.From, strings.ToLower(edge.Target)}]
		isNew := !wasBroken[[3]string{edge.From, edge.Target, string(edge.Type)}]
		if target != nil && isNew && edge.Type.Call() && edge.State != model.Resolved && edge.State != model.Builtin {
			from, why := r.After.Item(edge.From), r.whatBecameOf(target)
			if edge.State == model.Blocked {
				why = "can no longer be called this way. " + edge.Reason
			}
			severity, verb := model.Warning, "calls"
			if edge.Basis == model.ByWording {
				severity, verb = model.Note, "seems to call"
			}
			r.addBrokenCall(from, edge.Target, Change{
				Repo: from.Repo, Path: edge.Path, Line: edge.Line, Severity: severity,
				Message: fmt.Sprintf("It %s %s, which %s", verb, edge.Target, why),
			})
		}
	}
	r.reportStrandedLines()
}

// whatBecameOf ends a sentence by saying whether the change removes, renames or moves an item.
func (r *reportBuilder) whatBecameOf(item *model.Item) string {
	switch now := r.successor(item.ID); {
	case now == nil:
		return "this change removes."
	case now.Name != item.Name:
		return "this change renames to " + now.Name + "."
	default:
		return "this change moves to " + now.Path + "."
	}
}

// addBrokenCall reports a broken call, at most once for each file and name. The caller may be nil.
func (r *reportBuilder) addBrokenCall(caller *model.Item, name string, change Change) {
	key := strings.Join([]string{string(BrokenCall), change.Repo, change.Path, vocab.BareName(strings.ToLower(name))}, "\x00")
	if r.reported[key] || caller != nil && caller.Aside != "" {
		return
	}
	r.reported[key], change.Type, change.Name = true, BrokenCall, path.Base(change.Path)
	if caller != nil {
		change.Name, change.Kind, change.Item = caller.Name, caller.Kind, caller.ID
	}
	r.add(change)
}
