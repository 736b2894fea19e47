package fit

import (
	"fmt"
	"slices"
	"testing"

	"github.com/skillatlas/skillatlas/internal/rivals"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

func hasRequests(p *pool) bool { return len(p.Requests) > 0 }

func respondsGoal(f figures) float64 { return f.mean("reached") + 0.3*f.mean("nobody") }

func TestFitResponds(t *testing.T) {
	fit := task{groupOf("responds"), measureResponds(t), respondsGoal}
	fit.run(t, readPools(t, *poolDir, hasRequests), readPools(t, heldOutDir, hasRequests))
}

func TestOwnPoolResponds(t *testing.T) {
	if got := measureResponds(t)(ownPool(t), true); got.mean("reached") < 0.9 || got.mean("nobody") < 0.85 {
		t.Error(got)
	}
}

func measureResponds(t *testing.T) func(*pool, bool) figures {
	return func(p *pool, showMisses bool) figures {
		f := figures{}
		for _, r := range p.Requests {
			answer, err := rivals.Respond(p.snapshot, r.Request, "")
			testenv.Must(t, err)
			figure, right, first := "nobody", len(answer.Candidates) == 0, "nobody"
			if len(r.Wants) > 0 {
				figure, right = "reached", !right && slices.Contains(r.Wants, p.placeOf[answer.Candidates[0].ID])
			}
			if f.count(figure, right); !right && showMisses {
				if len(answer.Candidates) > 0 {
					first = answer.Candidates[0].Name
				}
				fmt.Printf("%s: %q wants %v, and gets %s\n", p.name, r.Request, r.Wants, first)
			}
		}
		return f
	}
}
