package calls_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index/calls"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/resolve/resolvetest"
)

// labelledFile is one line of the labels in testdata. A target that it lacks is not called.
type labelledFile struct {
	Repo, From string
	Edges      []struct {
		To, Label string
		// Lines are those that call, where the labeller gave them.
		Lines []int
	}
}

type labelledRepo struct {
	name   string
	sample calls.Sample
	byID   map[string]*model.Item
	files  map[*model.Item]labelledFile
	bags   []bag
}

// identity lets the copies of one target count alike.
func identity(file string) string {
	if path.Base(file) == "SKILL.md" {
		return "skill " + path.Base(path.Dir(file))
	}
	return fmt.Sprint(strings.Contains("/"+file, "/agents/"), " ", path.Base(file))
}

func (f labelledFile) labelOf(target string) (label string, lines []int) {
	for _, edge := range f.Edges {
		if identity(edge.To) == target && label != "call" && (label == "" || edge.Label != "mention") {
			label, lines = edge.Label, edge.Lines
		}
	}
	return label, lines
}

func readLabels(t *testing.T, name string) (repos []*labelledRepo) {
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	byRepo := map[string][]labelledFile{}
	for line := range strings.Lines(string(data)) {
		var file labelledFile
		if err := json.Unmarshal([]byte(line), &file); err != nil {
			t.Fatal(err)
		}
		byRepo[file.Repo] = append(byRepo[file.Repo], file)
	}
	for _, name := range slices.Sorted(maps.Keys(byRepo)) {
		catalog, err := resolvetest.Dir(filepath.Join(*corpus, name))
		if err != nil {
			t.Fatal(err)
		}
		repo := &labelledRepo{name, calls.NewSample(catalog.Items, catalog.Contexts), map[string]*model.Item{}, map[*model.Item]labelledFile{},
			nil}
		for _, item := range catalog.Items {
			repo.byID[item.ID] = item
		}
		for _, item := range catalog.Items {
			at := slices.IndexFunc(byRepo[name], func(file labelledFile) bool { return file.From == item.Path })
			if at >= 0 && item.Kind.Callable() {
				repo.files[item] = byRepo[name][at]
				repo.addBags(item, byRepo[name][at])
			}
		}
		repos = append(repos, repo)
	}
	return repos
}

func (r *labelledRepo) addBags(item *model.Item, file labelledFile) {
	byTarget := map[string][]calls.Sighting{}
	for _, seen := range r.sample.Sightings(item) {
		byTarget[identity(seen.To.Path)] = append(byTarget[identity(seen.To.Path)], seen)
	}
	for _, edge := range r.sample.Edges(item, new(calls.Weights)) {
		if edge.Declared && edge.Type.Call() && edge.To != "" {
			delete(byTarget, identity(r.byID[edge.To].Path))
		}
	}
	for _, target := range slices.Sorted(maps.Keys(byTarget)) {
		label, lines := file.labelOf(target)
		all := byTarget[target]
		if calling := slices.DeleteFunc(slices.Clone(all),
			func(s calls.Sighting) bool { return !slices.Contains(lines, s.Line) }); len(calling) > 0 {
			all = calling
		}
		// One long table must not outweigh many files.
		next := bag{call: label == "call", weight: min(1, 2/math.Sqrt(float64(len(byTarget))))}
		for _, seen := range all {
			next.sightings = append(next.sightings, seen.Signals)
		}
		if label != "unsure" {
			r.bags = append(r.bags, next)
		}
	}
}

// ownWordings makes a repository of the bodies that the tests hold.
func ownWordings() *labelledRepo {
	own := &labelledRepo{}
	for _, want := range slices.Sorted(maps.Keys(wordings)) {
		for _, body := range wordings[want] {
			items, contexts := project(body)
			for _, seen := range calls.NewSample(items, contexts).Sightings(items[0]) {
				call := strings.Contains(want, "invoke "+seen.To.Name) || strings.Contains(want, "dispatch "+seen.To.Name)
				own.bags = append(own.bags, bag{[][]int{seen.Signals}, call, 3})
			}
		}
	}
	return own
}

type tally struct {
	right, wrong, missed, doubtful, doubtfulCalls int
	loss                                          float64
}

func (a tally) plus(b tally) tally {
	return tally{a.right + b.right, a.wrong + b.wrong, a.missed + b.missed, a.doubtful + b.doubtful, a.doubtfulCalls + b.doubtfulCalls,
		a.loss + b.loss}
}

func (a tally) f1() float64 { return float64(2*a.right) / float64(2*a.right+a.wrong+a.missed) }

func (a tally) String() string {
	return fmt.Sprintf("precision %.3f, recall %.3f of %d calls; %d of %d doubtful are calls",
		float64(a.right)/float64(a.right+a.wrong),
		float64(a.right)/float64(a.right+a.missed), a.right+a.missed, a.doubtfulCalls, a.doubtful)
}

func (r *labelledRepo) measure(weights *calls.Weights, show bool) (counts tally) {
	for item, file := range r.files {
		drawn := map[string]model.Edge{}
		for _, edge := range file.Edges {
			drawn[identity(edge.To)] = model.Edge{}
		}
		for _, edge := range r.sample.Edges(item, weights) {
			if to := r.byID[edge.To]; to != nil && to.Kind.Callable() && !drawn[identity(to.Path)].Type.Call() {
				drawn[identity(to.Path)] = edge
			}
		}
		for target, edge := range drawn {
			label, lines := file.labelOf(target)
			one, called := tally{}, label == "call"
			switch {
			case label == "unsure", edge.Declared && edge.Type.Call(): // frontmatter needs no judging
				continue
			case edge.Type.Call() && called:
				one.right = 1
			case edge.Type.Call():
				one.wrong = 1
			case called:
				one.missed = 1
			}
			if edge.Doubtful {
				one.doubtful, one.doubtfulCalls = 1, one.missed
			}
			counts = counts.plus(one)
			if show && one.wrong+one.missed > 0 {
				r.showMiss(item, target, called, edge, lines)
			}
		}
	}
	return counts
}

func (r *labelledRepo) showMiss(item *model.Item, target string, called bool, edge model.Edge, lines []int) {
	sentence, signals := edge.Sentence, ""
	for _, seen := range r.sample.Sightings(item) {
		if identity(seen.To.Path) == target && (slices.Contains(lines, seen.Line) || lines == nil && seen.Line == edge.Line) {
			sentence, signals = seen.Sentence, ""
			for _, signal := range seen.Signals[1:] {
				signals += calls.Meaning(signal) + "; "
			}
			break
		}
	}
	fmt.Printf("called=%t\t%s/%s\t%s%v\t%s\t%s\n", called, r.name, item.Path, target, lines, sentence, signals)
}
