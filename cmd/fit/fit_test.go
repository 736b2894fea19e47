package fit

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index/tuning"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

// figure is a share: so much of so many.
type figure struct{ sum, count float64 }

// figures holds some shares by name. Those of several pools add up.
type figures map[string]figure

func (f figures) add(name string, value float64) {
	f[name] = figure{f[name].sum + value, f[name].count + 1}
}

func (f figures) count(name string, right bool) {
	f.add(name, map[bool]float64{true: 1}[right])
}

func (f figures) mean(name string) float64 { return f[name].sum / max(f[name].count, 1) }

func (f figures) include(other figures) {
	for name, one := range other {
		f[name] = figure{f[name].sum + one.sum, f[name].count + one.count}
	}
}

func (f figures) String() string {
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(f)) {
		parts = append(parts, fmt.Sprintf("%s %.3f of %.0f", name, f.mean(name), f[name].count))
	}
	return strings.Join(parts, "; ")
}

// task is one group of values, with the figures that they decide.
type task struct {
	group string
	// measure asks all of a pool's questions under the current values.
	measure func(p *pool, showMisses bool) figures
	// goal is what the fit raises.
	goal func(figures) float64
}

// leastGain is what a value must add to the goal to be moved.
const leastGain = 0.001

// run reports the figures with each pool left out of the fit, and on the
// held-out pools after a fit on all the others. The fit stays in effect.
func (k task) run(t *testing.T, pools, heldOut []*pool) {
	f := &fitter{task: k, values: tuning.Group(k.group), known: map[string]figures{}}
	start, leftOut := f.current(), figures{}
	for i, p := range pools {
		f.set(start)
		f.fit(slices.Concat(pools[:i], pools[i+1:]))
		leftOut.include(k.measure(p, *misses))
	}
	f.set(start)
	f.fit(pools)
	fmt.Printf("%s, fitted on all: %v\n%[1]s, each pool left out: %[3]v\n", k.group, f.measureAll(pools), leftOut)
	if len(heldOut) > 0 {
		fmt.Printf("%s, held-out pools: %v\n", k.group, f.measureAll(heldOut))
	}
	for i, value := range f.values {
		if value.Current != start[i] {
			fmt.Printf("%s moves from %v to %v\n", value.Name, start[i], value.Current)
		}
		if *update {
			write(t, value)
		}
	}
}

type fitter struct {
	task
	values []*tuning.Value
	// known holds the figures by pool and values.
	known map[string]figures
}

func (f *fitter) current() (numbers []float64) {
	for _, value := range f.values {
		numbers = append(numbers, value.Current)
	}
	return numbers
}

func (f *fitter) set(numbers []float64) {
	for i, value := range f.values {
		value.Current = numbers[i]
	}
}

func (f *fitter) measureAll(pools []*pool) figures {
	all := figures{}
	for _, p := range pools {
		key := fmt.Sprint(p.name, f.current())
		if f.known[key] == nil {
			f.known[key] = f.measure(p, false)
		}
		all.include(f.known[key])
	}
	return all
}

// fit tries each value's candidates in turn, until none gains.
func (f *fitter) fit(pools []*pool) {
	best := f.goal(f.measureAll(pools))
	for moved := true; moved; {
		moved = false
		for _, value := range f.values {
			kept := value.Current
			for _, value.Current = range value.Candidates {
				if goal := f.goal(f.measureAll(pools)); goal > best+leastGain {
					best, kept, moved = goal, value.Current, true
				}
			}
			value.Current = kept
		}
	}
}

func write(t *testing.T, value *tuning.Value) {
	file := filepath.Join("..", "tuning", value.File)
	text, err := os.ReadFile(file)
	testenv.Must(t, err)
	line := regexp.MustCompile(`(?m)^(` + regexp.QuoteMeta(value.Name) + ` +)\S+`)
	testenv.Must(t, os.WriteFile(file, line.ReplaceAll(text, fmt.Append(nil, "${1}", value.Current)), 0o600))
}
