package main

import (
	"testing"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

func ownPool(t *testing.T) *labelledPool {
	t.Helper()
	in, err := newPoolInstaller("")
	testenv.Must(t, err)
	t.Cleanup(func() { testenv.Must(t, in.close()) })
	p, err := in.readBundledPool("testdata")
	testenv.Must(t, err)
	return p
}

func wantAtLeast(t *testing.T, got metricsByName, floors map[string]float64) {
	t.Helper()
	for name, floor := range floors {
		if got.mean(name) < floor {
			t.Errorf("%s is below %v: %v", name, floor, got)
		}
	}
}

// The floors are so close to the present values that losing one query fails the test.
func TestOwnPoolSearch(t *testing.T) {
	p := ownPool(t)
	got, err := measureSearch(p, defaultParameters(), false)
	testenv.Must(t, err)
	wantAtLeast(t, got, map[string]float64{
		"MRR": 0.95, "top five": 1, "right hit strong": 0.41, "right hit not denied": 0.96,
		"absent, none strong": 1, "absent, nothing close": 0.87,
	})
	for _, mentioned := range []string{"edit a video", "file my taxes"} {
		results, err := p.snapshot.Search(t.Context(), index.SearchQuery{Text: mentioned})
		testenv.Must(t, err)
		if results.Total == 0 || results.Plausible {
			t.Errorf("%q, which a body only mentions, has %d hits, plausible %v", mentioned, results.Total, results.Plausible)
		}
	}
}

func TestOwnPoolDrafts(t *testing.T) {
	got := metricsByName{}
	testenv.Must(t, ownPool(t).checkDrafts(got, defaultParameters(), asFile, true))
	wantAtLeast(t, got, map[string]float64{"repeat named": 1, "new told new": 0.7, "reuse right": 1})
}

func TestOwnPoolResponds(t *testing.T) {
	got, err := measureResponderRanking(ownPool(t), defaultParameters(), true)
	testenv.Must(t, err)
	wantAtLeast(t, got, map[string]float64{"reached": 0.9, "nobody": 0.85})
}

func TestTuningRepairsABadValue(t *testing.T) {
	params, pools := defaultParameters(), []*labelledPool{ownPool(t)}
	params.Requests.MinScore = 100
	chosen, err := selectFeaturesByName(listTunableFeatures(&params, false), []string{"responds"})
	testenv.Must(t, err)
	f := &parameterTuner{tunableFeature: chosen[0], params: &params, known: map[measurementKey]metricsByName{}}
	if got := f.measurePools(pools, false); got.mean("reached") != 0 {
		t.Fatalf("the bad value has no effect: %v", got)
	}
	f.tuneTaskParameters(f.tasks[0], pools)
	wantAtLeast(t, f.measurePools(pools, false), map[string]float64{"reached": 0.9})
}
