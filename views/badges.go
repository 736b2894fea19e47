package views

import (
	"cmp"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/flow"
	"github.com/skillatlas/skillatlas/internal/health"
	"github.com/skillatlas/skillatlas/internal/rivals"
)

// fewestForUsual is the shortest list in which a status can be the usual one.
const fewestForUsual = 3

// withUsualStatus is the frame for the rows of a list. It knows the status that most of them have.
func withUsualStatus[T any](f Frame, rows []T, statusOf func(T) model.Status) Frame {
	f.usual = ""
	counts := map[model.Status]int{}
	for _, row := range rows {
		s := statusOf(row)
		if counts[s]++; len(rows) >= fewestForUsual && 2*counts[s] > len(rows) && !failsToLoad(s) {
			f.usual = s
		}
	}
	return f
}

// needsStatusBadge tells whether a row's status deserves a badge. One that fails always does.
func (f Frame) needsStatusBadge(s model.Status) bool {
	return s != cmp.Or(f.usual, model.Active)
}

func hitStatus(hit index.Hit) model.Status { return hit.Status }

func flowStatus(flow flow.Summary) model.Status { return flow.Status }

func candidateStatus(c rivals.Candidate) model.Status { return c.Status }

func dependantStatus(d flow.Dependant) model.Status { return d.Status }

func loadedStatus(item health.LoadedItem) model.Status { return item.Status }
