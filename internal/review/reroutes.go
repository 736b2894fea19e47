package review

import (
	"cmp"
	"fmt"
	"path"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/triggers"
)

// reportReroutes reports the tested requests that go to another item after the change, and counts the routes that it makes stale.
func (r *reportBuilder) reportReroutes() {
	type request struct{ repo, folder, path, text string }
	before := map[request]triggers.Result{}
	for _, was := range triggers.Results(r.Before) {
		before[request{was.Repo, was.Folder, r.pathAfter(was.Repo, was.Path), was.Request}] = was
		before[request{was.Repo, was.Folder, "", was.Request}] = was // The test may move to another file.
	}
	for _, now := range triggers.Results(r.After) {
		was, known := before[request{now.Repo, now.Folder, now.Path, now.Request}]
		if !known {
			was, known = before[request{now.Repo, now.Folder, "", now.Request}]
		}
		if !known || r.ctx.Err() != nil {
			continue
		}
		if was.Basis == triggers.Routed && now.Basis != triggers.Routed {
			r.report.StaleRoutes++
		}
		if was.Basis == triggers.Routed && now.Basis == triggers.Routed {
			r.reportMove(was, now, was.Got, now.Got, triggers.Routed)
		} else if was.Listing.Digest != now.Listing.Digest {
			r.reportEstimatedMove(was, now)
		}
	}
}

// reportEstimatedMove estimates both sides, so that an error of the estimate is not taken for an effect of the change. Scores also
// shift with unrelated items, so a move counts only if the change touched the item that loses the request or the one that takes it.
func (r *reportBuilder) reportEstimatedMove(was, now triggers.Result) {
	from, to := estimatedAnswer(r.Before, was), estimatedAnswer(r.After, now)
	letsGo := from != nil && (r.becomes(from) == nil || r.involvement(r.becomes(from)) > 0)
	takes := to != nil && r.involvement(to) > 0
	if r.isSame(from, to) || now.Basis == triggers.Routed && now.Got != to {
		return
	}
	if was.Basis == triggers.Routed && was.Got != from {
		from, letsGo = was.Got, false
	}
	if takes || letsGo {
		r.reportMove(was, now, from, to, triggers.Estimate)
	}
}

// estimatedAnswer returns the item that answers a test by our guess, even if a model has routed it.
func estimatedAnswer(s *index.Snapshot, result triggers.Result) *model.Item {
	if result.Basis == triggers.Estimate {
		return result.Got
	}
	return triggers.EstimateRoute(s, result.Listing, result.Request).Got
}

// becomes is like successor, and gives nil for nobody.
func (r *reportBuilder) becomes(item *model.Item) *model.Item {
	if item == nil {
		return nil
	}
	return r.successor(item.ID)
}

// isSame reports whether an item before the change and one after it are the same item, or are both nobody.
func (r *reportBuilder) isSame(before, after *model.Item) bool {
	return r.becomes(before) == after && (before == nil) == (after == nil)
}

// reportMove reports at a test that its request went from one item to another. Only a known move that fails the test is a warning.
func (r *reportBuilder) reportMove(was, now triggers.Result, from, to *model.Item, basis triggers.Basis) {
	if r.isSame(from, to) {
		return
	}
	format, fails, passes, severity := "“%s” moved from %s to %s.", " Its test fails.", " Its test now passes.", model.Warning
	if basis == triggers.Estimate {
		format, severity = "An estimate: “%s” may move from %s to %s.", model.Note
		fails, passes = " Its test would fail.", " Its test would pass."
	}
	change := Change{
		Type: Reroute, Rule: string(basis), Repo: now.Repo, Path: now.Path, Line: max(now.Line, 1), Name: path.Base(now.Path),
		Message: fmt.Sprintf(format, triggers.Brief(now.Request),
			cmp.Or(was.Listing.NameOf(from), "nobody"), cmp.Or(now.Listing.NameOf(to), "nobody")),
	}
	switch passed := was.Accepts(from); {
	case !now.Accepts(to):
		change.Message += fails
		if passed {
			change.Severity = severity
		} else if basis == triggers.Routed || to != nil {
			change.Severity = model.Note
		}
	case !passed:
		change.Message += passes
	}
	r.add(change)
}
