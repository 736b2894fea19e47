package main

import (
	"cmp"
	"fmt"
	"slices"
)

// minGain is the smallest improvement in the tuning score for which a new parameter value replaces the current value.
const minGain = 0.001

// parameterTuner measures the quality of one feature, such as search, and tunes the feature's parameters one at a time (coordinate ascent).
type parameterTuner struct {
	tunableFeature
	// params holds the parameter values that are being tried. The tuning tasks hold pointers to the fields of this struct.
	params     *tunableParameters
	showMisses bool
	// known caches the metrics of earlier measurements, since cross-validation repeats most measurements.
	known map[measurementKey]metricsByName
	// err is the first failure of a measurement.
	err error
}

type measurementKey struct {
	pool   *labelledPool
	params tunableParameters
}

// measurePools measures each pool of labelled examples with the current parameter values, and adds up the metrics.
func (f *parameterTuner) measurePools(pools []*labelledPool, showMisses bool) metricsByName {
	all := metricsByName{}
	for _, p := range pools {
		key := measurementKey{p, *f.params}
		if f.known[key] == nil || showMisses {
			measured, err := f.measure(p, *f.params, showMisses)
			f.known[key], f.err = measured, cmp.Or(f.err, err)
		}
		all.addAllSamples(f.known[key])
	}
	return all
}

// printMetrics prints the metrics for the current parameter values. It never lists the wrong answers on held-out data, so that nobody tunes
// the parameters to that data by hand.
func (f *parameterTuner) printMetrics(training, heldOut []*labelledPool) {
	fmt.Printf("%s, training pools: %v\n", f.name, f.measurePools(training, f.showMisses))
	fmt.Printf("%s, held-out pools: %v\n", f.name, f.measurePools(heldOut, false))
}

// tuneAllTasks tunes each group of parameters in turn, and prints the resulting metrics. The tuned values stay in effect for the later
// groups.
func (f *parameterTuner) tuneAllTasks(training, heldOut []*labelledPool) {
	for _, t := range f.tasks {
		start, leftOut := *f.params, metricsByName{}
		for i := range training {
			f.tuneTaskParameters(t, slices.Concat(training[:i], training[i+1:]))
			leftOut.addAllSamples(f.measurePools(training[i:i+1], f.showMisses))
			*f.params = start
		}
		var before []float64
		for _, p := range t.parameters {
			before = append(before, *p.value)
		}
		f.tuneTaskParameters(t, training)
		fmt.Printf("%s, fitted on all: %v\n", t.name, f.measurePools(training, false))
		fmt.Printf("%s, each pool left out: %v\n", t.name, leftOut)
		fmt.Printf("%s, held-out pools: %v\n", t.name, f.measurePools(heldOut, false))
		for i, p := range t.parameters {
			if *p.value != before[i] {
				fmt.Printf("%s: change %s from %v to %v\n", t.name, p.name, before[i], *p.value)
			}
		}
	}
}

// tuneTaskParameters tries each candidate value of each parameter in turn, until no change improves the task's score.
func (f *parameterTuner) tuneTaskParameters(t tuningTask, pools []*labelledPool) {
	best := t.goal(f.measurePools(pools, false))
	for moved := true; moved && f.err == nil; {
		moved = false
		for _, p := range t.parameters {
			kept := *p.value
			for _, candidate := range p.candidates {
				*p.value = candidate
				if goal := t.goal(f.measurePools(pools, false)); goal > best+minGain {
					best, kept, moved = goal, candidate, true
				}
			}
			*p.value = kept
		}
	}
}
