package review

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/vocab"
	"github.com/skillatlas/skillatlas/internal/detail"
	"github.com/skillatlas/skillatlas/internal/drafts"
)

// maxDraftChecks is how many new or reworded items of a change get the draft check, which compares one item with all others.
const maxDraftChecks = 100

func (p pair) needsDraftCheck() bool { return p.reworded() && p.after.Aside == "" }

// chooseDraftChecks returns the items that get the draft check. Those with a copy or a conflict come first, since only they can earn
// a remark from it.
func (r *reportBuilder) chooseDraftChecks() map[*model.Item]bool {
	inConflict := map[string]bool{}
	for _, o := range r.After.Overlaps {
		if o.Level == model.Conflict {
			inConflict[o.A], inConflict[o.B] = true, true
		}
	}
	var first, rest []*model.Item
	for _, p := range r.pairs {
		switch {
		case !p.needsDraftCheck():
		case inConflict[p.after.ID] || r.After.FamilyOf(p.after.ID) != nil:
			first = append(first, p.after)
		default:
			rest = append(rest, p.after)
		}
	}
	chosen := map[*model.Item]bool{}
	for _, item := range slices.Concat(first, rest)[:min(len(first)+len(rest), maxDraftChecks)] {
		chosen[item] = true
	}
	return chosen
}

// addVerdict says whether a new or reworded item does what another does, or that it was not chosen for that check.
func (r *reportBuilder) addVerdict(change *Change, p pair, isChosen bool) {
	if !p.needsDraftCheck() || r.ctx.Err() != nil {
		return
	}
	if !isChosen {
		r.report.Unchecked++
		change.Message += " Whether it repeats another item was not looked at, since the change is so large."
		return
	}
	var was drafts.Result
	if p.before != nil {
		was = drafts.CheckItem(r.Before, p.before)
	}
	r.describeNearest(change, p, was, drafts.CheckItem(r.After, p.after))
}

// describeNearest adds to a change what the draft check found closest to the item, unless it found the same before the change.
func (r *reportBuilder) describeNearest(change *Change, p pair, was, checked drafts.Result) {
	change.Verdict = checked.Verdict
	if checked.Verdict == drafts.Write || len(checked.Nearest) == 0 {
		change.Message += textIf(p.before == nil, " Nothing is close to it.")
		return
	}
	nearest := r.After.Item(checked.Nearest[0].ID)
	if slices.ContainsFunc(was.Nearest, func(n drafts.Neighbour) bool { return r.successor(n.ID) == nearest }) &&
		(was.Verdict == checked.Verdict || was.Verdict == drafts.Reuse) {
		return
	}
	detail, _ := detail.Of(r.After, p.after.ID)
	isNearest := func(link index.Link) bool {
		return link.Type.Call() && link.Other != nil && link.Other.ID == nearest.ID
	}
	isCopy := slices.ContainsFunc(detail.Copies, func(other model.Ref) bool { return other.ID == nearest.ID })
	switch {
	case slices.ContainsFunc(slices.Concat(detail.In, detail.Out), isNearest): // One calls the other, so they are not duplicates.
	case !isCopy && strings.Contains(vocab.BareName(nearest.Name), "-") && strings.Contains(p.after.Trigger(), vocab.BareName(nearest.Name)):
		// The description names the other item, which tells the two apart.
	case isCopy && (p.before != nil || vocab.BareName(nearest.Name) == vocab.BareName(p.after.Name)):
		change.Message += fmt.Sprintf(" It is a copy of %s.", location(r.Repo, nearest.Repo, nearest.Path))
	case isCopy && r.loadTogether(p.after, nearest):
		r.remark(model.Note, changeTo(Conflict, p.after, p.after.KeyLine("description"),
			"It is a duplicate of %s (%s), which loads beside it.", r.label(nearest), nearest.Path))
	case checked.Verdict == drafts.Reuse && p.before != nil: // The item is not new, and any conflict is reported separately.
		change.Message += fmt.Sprintf(" It now reads much like %s.", r.label(nearest))
	case checked.Verdict == drafts.Reuse && r.predecessor(nearest.ID) != nil:
		// Items on one subject often have similar bodies, so this becomes a remark only if the descriptions conflict too.
		change.Message += fmt.Sprintf(" It reads much like %s (%s), and may repeat it.", r.label(nearest), nearest.Path)
		if isCopy || checked.Nearest[0].Level == model.Conflict {
			change.Severity = model.Note
		}
	case p.before == nil:
		change.Message += fmt.Sprintf(" The closest to it is %s.", r.label(nearest))
	}
}

// loadTogether reports whether Claude can choose between two items in some context after the change.
func (r *reportBuilder) loadTogether(a, b *model.Item) bool {
	if r.choosableIn == nil {
		r.choosableIn = map[*model.Item][]int{}
		for i, context := range r.After.Contexts {
			for member := range context.All() {
				if member.Choosable() {
					r.choosableIn[member.Item] = append(r.choosableIn[member.Item], i)
				}
			}
		}
	}
	return slices.ContainsFunc(r.choosableIn[a], func(context int) bool {
		_, found := slices.BinarySearch(r.choosableIn[b], context)
		return found
	})
}

// competes reports whether an overlap is a conflict that the check command would report.
func competes(o model.Overlap) bool {
	return o.Level == model.Conflict && o.Scope != model.Across && o.Dismissed == "" && o.Relation == ""
}

// reportConflicts reports the conflicts that the change introduces or resolves. Scores also shift when unrelated items change,
// so a pair counts only if the change touched one of its two items.
func (r *reportBuilder) reportConflicts() {
	before := map[[2]string]model.Overlap{}
	for _, o := range r.Before.Overlaps {
		if a, b := r.successor(o.A), r.successor(o.B); a != nil && b != nil {
			before[model.PairKey(a.ID, b.ID)] = o
		} else if (a == nil) != (b == nil) && competes(o) {
			r.reportResolved(o, false)
		}
	}
	after, neighbours := map[[2]string]model.Overlap{}, map[*model.Item][]string{}
	for _, o := range r.After.Overlaps {
		a, b := r.After.Item(o.A), r.After.Item(o.B)
		if r.involvement(b) > r.involvement(a) {
			a, b = b, a
		}
		was, known := before[model.PairKey(o.A, o.B)]
		after[model.PairKey(o.A, o.B)] = o
		switch joined := known && was.Scope == model.Across && o.Scope == model.SameContext; {
		case competes(o) && !competes(was) && (r.involvement(a) > 0 || joined || !known && a.Repo != b.Repo):
			r.remark(model.Note, changeTo(Conflict, a, a.KeyLine("description"), "%s", r.competition(o, b)))
		case o.Scope != model.Across && o.Level == model.Near && o.Relation == "" && o.Dismissed == "":
			neighbours[a], neighbours[b] = append(neighbours[a], b.Name), append(neighbours[b], a.Name)
		}
	}
	for _, o := range r.Before.Overlaps {
		if a, b := r.successor(o.A), r.successor(o.B); competes(o) && a != nil && b != nil && r.involvement(a)+r.involvement(b) > 0 {
			if now := after[model.PairKey(a.ID, b.ID)]; !competes(now) && now.Dismissed == "" {
				r.reportResolved(o, o.Judged != nil && now.Judged == nil && r.loadTogether(a, b))
			}
		}
	}
	for _, p := range r.pairs {
		r.reportBroadClaim(p, neighbours[p.after])
	}
	r.reportPastedDescriptions()
}

// involvement tells how much the change affects what the model sees of an item: 2 if the item is new, 1 if it is altered, and otherwise 0.
func (r *reportBuilder) involvement(item *model.Item) int {
	switch was := r.predecessor(item.ID); {
	case was == nil:
		return 2
	case pair{was, item}.reworded(), was.Name != item.Name, was.Choosable() != item.Choosable(), was.Status != item.Status:
		return 1
	}
	return 0
}

func (r *reportBuilder) competition(o model.Overlap, other *model.Item) string {
	text := fmt.Sprintf("for the same requests as %s (%s)", r.label(other), other.Path)
	if o.Scope == model.SameRepo {
		text += ", if loaded together"
	}
	if o.Judged != nil {
		return fmt.Sprintf("It competes %s. The judge says: %s", text, quoted(o.Judged.Reason))
	}
	return "It may compete " + text + "."
}

// reportResolved reports that a conflict is gone. The change is placed at the item that was removed or edited.
// If the edit only voided a judge's verdict, the change says so, since a low score does not show that the jobs differ.
func (r *reportBuilder) reportResolved(o model.Overlap, voided bool) {
	a, b := r.Before.Item(o.A), r.Before.Item(o.B)
	if now := r.successor(a.ID); now != nil && (r.successor(b.ID) == nil || r.involvement(now) == 0) {
		a, b = b, a
	}
	change := changeTo(Settled, a, a.KeyLine("description"), "It no longer competes with %s.", r.label(b))
	if voided {
		change.Message = fmt.Sprintf("The verdict that it competes with %s no longer applies. Have the pair judged again.", r.label(b))
	}
	change.Item = ""
	if now := r.successor(a.ID); now != nil {
		change = changeTo(Settled, now, now.KeyLine("description"), "%s", change.Message)
	}
	r.add(change)
}

// reportPastedDescriptions remarks on each description that another item has word for word, even if their names and bodies differ.
func (r *reportBuilder) reportPastedDescriptions() {
	byTrigger, reported := map[string][]*model.Item{}, map[string]bool{}
	for _, item := range r.After.Items {
		byTrigger[item.Trigger()] = append(byTrigger[item.Trigger()], item)
	}
	for _, c := range r.report.Changes {
		reported[c.Item] = reported[c.Item] || c.Type == Conflict
	}
	for _, p := range r.pairs {
		if !p.needsDraftCheck() || !p.after.Choosable() || reported[p.after.ID] {
			continue
		}
		for _, other := range byTrigger[p.after.Trigger()] {
			if !reported[other.ID] && vocab.BareName(other.Name) != vocab.BareName(p.after.Name) && r.loadTogether(p.after, other) {
				reported[p.after.ID] = true
				r.remark(model.Note, changeTo(Conflict, p.after, p.after.KeyLine("description"),
					"It has the same description as %s (%s), which loads beside it.", r.label(other), other.Path))
				break
			}
		}
	}
}

// broadClaim matches wording that claims a whole class of requests, such as "all database tasks".
var broadClaim = regexp.MustCompile(`(?i)\b(?:(?:any|every|all)\b[\w ,/-]{0,40}\b(?:requests?|tasks?|questions?|prompts?)|` +
	`(?:for|on|about) (?:anything|everything)|always (?:use|invoke|trigger)|any ?time)\b|(?:任何|所有)\p{Han}{0,8}(?:请求|任务|问题)`)

// unlimitedClaim matches wording that claims every request, such as "any task."
var unlimitedClaim = regexp.MustCompile(`(?i)\b(?:any|every|all) (?:user )?(?:request|task|question|prompt)s?(?:[.,;!]|$)`)

// reportBroadClaim remarks on a description that newly claims a whole class of requests.
func (r *reportBuilder) reportBroadClaim(p pair, neighbours []string) {
	if !p.reworded() || !p.after.Choosable() || p.before != nil && broadClaim.MatchString(p.before.Trigger()) {
		return
	}
	of, claim, format := Changed, broadClaim.FindString(p.after.Trigger()), "The description now claims %q."
	if p.before == nil {
		// New items often claim all of their own subject. That is harmless unless another item is close, or the claim has no limit.
		of, format = Added, "The description claims %q."
		claim = textIf(p.after.Aside == "" && (len(neighbours) > 0 || unlimitedClaim.MatchString(p.after.Trigger())), claim)
	}
	if claim != "" {
		change := changeTo(of, p.after, p.after.KeyLine("description"), format, claim)
		if len(neighbours) > 0 {
			change.Type = Conflict
			change.Message += " That may take requests from " + listed(neighbours) + "."
		}
		r.remark(model.Note, change)
	}
}
