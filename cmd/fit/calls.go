package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/calls"
	"github.com/skillatlas/skillatlas/index/discover"
	"github.com/skillatlas/skillatlas/index/resolve"
	"github.com/skillatlas/skillatlas/index/source"
)

// labelledCalls is one line of the labels: a file, and whether each item that it names is a call, a mention or unsure.
type labelledCalls struct {
	Repo, From string
	Edges      []struct{ To, Label string }
}

// measureCalls prints how well the edges agree with each file of labels. It skips, and counts, repositories that are not checked out.
func measureCalls(labels, corpus string, showMisses bool) error {
	for _, name := range []string{"calls.jsonl", "unseen.jsonl", "final.jsonl"} {
		byRepo, err := readLabelledCalls(filepath.Join(labels, name))
		if err != nil {
			return err
		}
		total, measured := metricsByName{}, 0
		for _, repo := range slices.Sorted(maps.Keys(byRepo)) {
			tree, err := source.Open(filepath.Join(corpus, repo))
			if errors.Is(err, fs.ErrNotExist) {
				continue
			} else if err != nil {
				return err
			}
			catalog := resolve.Build(repo, tree, discover.Scan(tree, repo), nil, nil)
			tree.Close()
			measured++
			total.addAllSamples(compareCalls(catalog, byRepo[repo], showMisses))
		}
		fmt.Printf("%s, %d of %d repositories: %s\n", name, measured, len(byRepo), total)
	}
	return nil
}

func readLabelledCalls(file string) (map[string][]labelledCalls, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	byRepo := map[string][]labelledCalls{}
	for line := range strings.Lines(string(data)) {
		var labelled labelledCalls
		if err := json.Unmarshal([]byte(line), &labelled); err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		byRepo[labelled.Repo] = append(byRepo[labelled.Repo], labelled)
	}
	return byRepo, nil
}

// targetKey is the same for the copies of one item.
func targetKey(file string) string {
	if path.Base(file) == "SKILL.md" {
		return "skill " + path.Base(path.Dir(file))
	} else if strings.Contains("/"+file, "/agents/") {
		return "agent " + path.Base(file)
	}
	return "command " + path.Base(file)
}

// callsByFile maps each file to the targets that it calls, with true, or may call, with false. Frontmatter needs no judging,
// so a target that it calls is listed in declared too.
func callsByFile(catalog *resolve.Catalog) (drawn map[string]map[string]bool, declared map[[2]string]bool) {
	paths := map[string]string{}
	drawn, declared = map[string]map[string]bool{}, map[[2]string]bool{}
	for _, item := range catalog.Items {
		if item.Kind.Callable() {
			paths[item.ID], drawn[item.Path] = item.Path, map[string]bool{}
		}
	}
	for _, edge := range calls.Edges(catalog.Items, catalog.Contexts, nil) {
		if from, to := paths[edge.From], paths[edge.To]; from != "" && to != "" && (edge.Type.Call() || edge.Doubtful) {
			drawn[from][targetKey(to)] = drawn[from][targetKey(to)] || edge.Type.Call()
			if edge.Declared {
				declared[[2]string{from, targetKey(to)}] = true
			}
		}
	}
	return drawn, declared
}

func compareCalls(catalog *resolve.Catalog, files []labelledCalls, showMisses bool) metricsByName {
	metrics := metricsByName{}
	drawn, declared := callsByFile(catalog)
	for _, file := range files {
		labels := map[string]string{} // a target without a label is not called
		for target := range drawn[file.From] {
			labels[target] = "mention"
		}
		for _, edge := range file.Edges {
			if target := targetKey(edge.To); labels[target] != "call" && edge.Label != "mention" {
				labels[target] = edge.Label
			}
		}
		for _, target := range slices.Sorted(maps.Keys(labels)) {
			if labels[target] == "unsure" || declared[[2]string{file.From, target}] {
				continue
			}
			called := labels[target] == "call"
			solid, shown := drawn[file.From][target]
			if solid {
				metrics.addYesNoSample("precision", called)
			}
			if shown {
				metrics.addYesNoSample("precision with doubts", called)
			}
			if called {
				metrics.addYesNoSample("recall", solid)
				metrics.addYesNoSample("recall with doubts", shown)
			}
			if showMisses && called != solid {
				fmt.Printf("labelled %s: %s/%s -> %s\n", labels[target], file.Repo, file.From, target)
			}
		}
	}
	return metrics
}
