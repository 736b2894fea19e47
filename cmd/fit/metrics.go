package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// metric is a mean, kept as its sum and its number of samples.
type metric struct{ sum, count float64 }

// metrics holds metrics by name. The metrics of several pools can be added together.
type metrics map[string]metric

func (f metrics) add(name string, value float64) {
	f[name] = metric{f[name].sum + value, f[name].count + 1}
}

func (f metrics) count(name string, right bool) {
	f.add(name, map[bool]float64{true: 1}[right])
}

func (f metrics) mean(name string) float64 { return f[name].sum / max(f[name].count, 1) }

func (f metrics) include(other metrics) {
	for name, one := range other {
		f[name] = metric{f[name].sum + one.sum, f[name].count + one.count}
	}
}

func (f metrics) String() string {
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(f)) {
		parts = append(parts, fmt.Sprintf("%s %.3f of %.0f", name, f.mean(name), f[name].count))
	}
	return strings.Join(parts, "; ")
}
