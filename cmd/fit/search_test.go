package fit

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

func hasQueries(p *pool) bool { return len(p.Queries) > 0 }

func measureSearch(t *testing.T) func(*pool, bool) figures {
	return func(p *pool, showMisses bool) figures {
		all := figures{}
		for _, q := range p.Queries {
			results, err := p.snapshot.Search(t.Context(), index.SearchQuery{Text: q.Query, Page: question.Page{Limit: 10}})
			testenv.Must(t, err)
			hits := results.Hits[:min(len(results.Hits), 10)]
			at := slices.IndexFunc(hits, func(hit index.Hit) bool { return slices.Contains(q.Relevant, p.placeOf[hit.ID]) })
			if showMisses && (len(q.Relevant) > 0 && at != 0 || results.Strong != (len(q.Relevant) > 0) || results.Plausible != results.Strong) {
				fmt.Printf("%s: %q (%s) has rank %d, strong %v, plausible %v\n",
					p.name, q.Query, q.Type, at+1, results.Strong, results.Plausible)
			}
			if len(q.Relevant) == 0 {
				all.count("absent, none strong", !results.Strong)
				all.count("absent, nothing close", !results.Plausible)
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
			if at >= 0 && at < 3 {
				all.count("right hit not denied", results.Plausible)
			}
		}
		return all
	}
}

func rankingGoal(f figures) float64 { return f.mean("MRR") }

// strongGoal counts a false "it exists" as worse than a right hit that is only plausible.
func strongGoal(f figures) float64 {
	return f.mean("right hit strong") + 2*f.mean("absent, none strong")
}

// plausibleGoal counts "nothing is close" above the right hit as far worse than a doubt about a wrong one.
func plausibleGoal(f figures) float64 {
	return f.mean("absent, nothing close") + 20*f.mean("right hit not denied")
}

// verdictGoal is for values that move both verdicts.
func verdictGoal(f figures) float64 { return strongGoal(f) + plausibleGoal(f) }

// TestFitSearch fits the values for words, or with -model those for meaning. The
// order comes first, since the verdicts rest on it.
func TestFitSearch(t *testing.T) {
	pools, measure := append(readPools(t, *poolDir, hasQueries), ownPool(t)), measureSearch(t)
	tasks := []task{{"search", measure, rankingGoal}, {"strong", measure, strongGoal}, {"plausible", measure, plausibleGoal}}
	if *modelDir != "" {
		tasks = []task{{"fusion", measure, rankingGoal}, {"nearness", measure, verdictGoal}, {"doubt", measure, plausibleGoal}}
	}
	for _, k := range tasks {
		k.run(t, pools, nil)
	}
}

// TestMeasureSearch gives the figures for the values as they stand.
func TestMeasureSearch(t *testing.T) {
	for _, dir := range []string{*poolDir, heldOutDir} {
		t.Run(filepath.Base(dir), func(t *testing.T) {
			all := figures{}
			for _, p := range readPools(t, dir, hasQueries) {
				all.include(measureSearch(t)(p, *misses && dir != heldOutDir))
			}
			fmt.Printf("search, %s: %v\n", filepath.Base(dir), all)
		})
	}
}

// TestOwnPoolSearch holds each figure where it stands, so that one query lost fails it.
func TestOwnPoolSearch(t *testing.T) {
	floors := map[string]float64{
		"MRR": 0.95, "top five": 1, "right hit strong": 0.67, "right hit not denied": 0.96,
		"absent, none strong": 1, "absent, nothing close": 0.87,
	}
	if *modelDir != "" {
		floors = map[string]float64{"MRR": 0.97, "right hit not denied": 1, "absent, none strong": 0.87}
	}
	p := ownPool(t)
	got := measureSearch(t)(p, *misses)
	for name, floor := range floors {
		if got.mean(name) < floor {
			t.Errorf("%s is below %v: %v", name, floor, got)
		}
	}
	for _, mentioned := range []string{"edit a video", "file my taxes"} {
		results, err := p.snapshot.Search(t.Context(), index.SearchQuery{Text: mentioned})
		testenv.Must(t, err)
		if results.Total == 0 || results.Plausible {
			t.Errorf("%q, which a body only mentions, has %d hits, plausible %v", mentioned, results.Total, results.Plausible)
		}
	}
}
