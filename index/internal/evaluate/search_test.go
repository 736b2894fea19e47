package evaluate

import (
	"fmt"
	"slices"
	"testing"

	"github.com/skillatlas/skillatlas/index/internal/ask/browse"
	"github.com/skillatlas/skillatlas/index/model"
)

func hasQueries(p *pool) bool { return len(p.Queries) > 0 }

func measureSearch(t *testing.T) func(*pool, bool) figures {
	return func(p *pool, showMisses bool) figures {
		all := figures{}
		for _, q := range p.Queries {
			results, err := browse.Search(t.Context(), p.snapshot, p.finder, model.Query{Text: q.Query, Window: model.Window{Limit: 10}})
			must(t, err)
			hits := results.Hits[:min(len(results.Hits), 10)]
			at := slices.IndexFunc(hits, func(hit model.Hit) bool { return slices.Contains(q.Relevant, p.placeOf[hit.ID]) })
			if showMisses && (len(q.Relevant) > 0 && at != 0 || results.Strong != (len(q.Relevant) > 0)) {
				fmt.Printf("%s: %q (%s) has rank %d, strong %v\n", p.name, q.Query, q.Type, at+1, results.Strong)
			}
			if len(q.Relevant) == 0 {
				all.count("absent, none strong", !results.Strong)
				continue
			}
			reciprocal := 0.0
			if at >= 0 {
				reciprocal = 1 / float64(at+1)
			}
			all.add("MRR", reciprocal)
			all.add("MRR "+q.Type, reciprocal)
			all.count("top five", at >= 0 && at < 5)
			all.count("right hit strong", at >= 0 && hits[at].Strong)
		}
		return all
	}
}

func TestOwnPoolSearch(t *testing.T) {
	if got := measureSearch(t)(ownPool(t), true); got.mean("MRR") < 0.9 {
		t.Error(got)
	}
}
