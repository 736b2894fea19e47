package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// runningMean is a mean, kept as its sum and its number of samples.
type runningMean struct{ sum, count float64 }

// metricsByName holds metrics by name. The metrics of several pools can be added together.
type metricsByName map[string]runningMean

func (f metricsByName) addSample(name string, value float64) {
	f[name] = runningMean{f[name].sum + value, f[name].count + 1}
}

func (f metricsByName) addYesNoSample(name string, right bool) {
	f.addSample(name, map[bool]float64{true: 1}[right])
}

func (f metricsByName) mean(name string) float64 { return f[name].sum / max(f[name].count, 1) }

func (f metricsByName) addAllSamples(other metricsByName) {
	for name, one := range other {
		f[name] = runningMean{f[name].sum + one.sum, f[name].count + one.count}
	}
}

func (f metricsByName) String() string {
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(f)) {
		parts = append(parts, fmt.Sprintf("%s %.3f of %.0f", name, f.mean(name), f[name].count))
	}
	return strings.Join(parts, "; ")
}
