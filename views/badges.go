package views

import (
	"cmp"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/flow"
	"github.com/skillatlas/skillatlas/internal/health"
	"github.com/skillatlas/skillatlas/internal/triggers"
)

// A list needs at least this many rows before its most common status is treated as the default, which gets no badge.
const fewestForUsual = 3

// withUsualStatus returns a copy of f that records the status that most of the rows have. Rows with that status get no badge.
func withUsualStatus[T any](f Frame, rows []T, statusOf func(T) model.Status) Frame {
	f.usual = ""
	counts := map[model.Status]int{}
	for _, row := range rows {
		s := statusOf(row)
		counts[s]++
		if len(rows) >= fewestForUsual && 2*counts[s] > len(rows) && !failsToLoad(s) {
			f.usual = s
		}
	}
	return f
}

// needsStatusBadge reports whether a row needs a badge because its status differs from the list's most common status. A failing status
// always gets a badge.
func (f Frame) needsStatusBadge(s model.Status) bool {
	return s != cmp.Or(f.usual, model.Active)
}

func hitStatus(hit index.Hit) model.Status { return hit.Status }

func flowStatus(flow flow.Summary) model.Status { return flow.Status }

func candidateStatus(c triggers.Candidate) model.Status { return c.Status }

func dependantStatus(d flow.Dependant) model.Status { return d.Status }

func loadedStatus(item health.LoadedItem) model.Status { return item.Status }
