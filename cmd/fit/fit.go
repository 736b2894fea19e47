package main

import (
	"cmp"
	"fmt"
	"slices"
)

// minGain is how much a candidate must raise the goal to replace the present value.
const minGain = 0.001

// fitter measures one subject, and tunes its parameters by coordinate ascent.
type fitter struct {
	subject
	// params holds the values being tried. The subject's tasks point into it.
	params     *parameters
	showMisses bool
	// known holds the results of earlier trials, since cross-validation repeats most of them.
	known map[trial]metrics
	// err is the first failure of a measurement.
	err error
}

type trial struct {
	pool   *pool
	params parameters
}

// measureAll adds up the metrics of some pools under the values being tried.
func (f *fitter) measureAll(pools []*pool, showMisses bool) metrics {
	all := metrics{}
	for _, p := range pools {
		key := trial{p, *f.params}
		if f.known[key] == nil || showMisses {
			measured, err := f.measure(p, *f.params, showMisses)
			f.known[key], f.err = measured, cmp.Or(f.err, err)
		}
		all.include(f.known[key])
	}
	return all
}

// report prints the metrics of the present values. It shows no held-out miss, so that nobody fits to those by hand.
func (f *fitter) report(training, heldOut []*pool) {
	fmt.Printf("%s, training pools: %v\n", f.name, f.measureAll(training, f.showMisses))
	fmt.Printf("%s, held-out pools: %v\n", f.name, f.measureAll(heldOut, false))
}

// tune fits each task in turn, and prints its metrics. The fitted values stay in effect for the tasks that follow.
func (f *fitter) tune(training, heldOut []*pool) {
	for _, t := range f.tasks {
		start, leftOut := *f.params, metrics{}
		for i := range training {
			f.fit(t, slices.Concat(training[:i], training[i+1:]))
			leftOut.include(f.measureAll(training[i:i+1], f.showMisses))
			*f.params = start
		}
		var before []float64
		for _, p := range t.parameters {
			before = append(before, *p.value)
		}
		f.fit(t, training)
		fmt.Printf("%s, fitted on all: %v\n", t.name, f.measureAll(training, false))
		fmt.Printf("%s, each pool left out: %v\n", t.name, leftOut)
		fmt.Printf("%s, held-out pools: %v\n", t.name, f.measureAll(heldOut, false))
		for i, p := range t.parameters {
			if *p.value != before[i] {
				fmt.Printf("%s: change %s from %v to %v\n", t.name, p.name, before[i], *p.value)
			}
		}
	}
}

// fit tries the candidates of each parameter in turn, until none raises the goal.
func (f *fitter) fit(t task, pools []*pool) {
	best := t.goal(f.measureAll(pools, false))
	for moved := true; moved && f.err == nil; {
		moved = false
		for _, p := range t.parameters {
			kept := *p.value
			for _, candidate := range p.candidates {
				*p.value = candidate
				if goal := t.goal(f.measureAll(pools, false)); goal > best+minGain {
					best, kept, moved = goal, candidate, true
				}
			}
			*p.value = kept
		}
	}
}
