package e2e

import (
	"encoding/json"
	"flag"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

const labelsDir = "../cmd/fit/testdata/"

var (
	corpus  = flag.String("corpus", "", "a folder with the repositories of the labelled pools")
	poolDir = flag.String("pools", labelsDir+"held-out", "the folder of the labels to measure on")
)

// rankSums adds up the reciprocal ranks of some queries.
type rankSums struct{ queries, server, browser float64 }

// rankPool installs a pool as one project, and adds its queries to sums, by their type and under "all".
func rankPool(t *testing.T, labels, from string, sums map[string]rankSums) {
	var pool struct {
		Files   []struct{ Kind, Name, File string }
		Queries []struct {
			Query, Type string
			Relevant    []int
		}
	}
	data, err := os.ReadFile(labels)
	testenv.Must(t, err)
	testenv.Must(t, json.Unmarshal(data, &pool))
	if len(pool.Queries) == 0 {
		return
	}
	dir, placeOf, notInName := t.TempDir(), map[string]int{}, regexp.MustCompile(`[^\pL\pN_.-]+`)
	for place, file := range pool.Files {
		path := ".claude/" + file.Kind + "s/" + notInName.ReplaceAllString(file.Name, "-")
		if file.Kind == "skill" {
			path += "/SKILL"
		}
		data, err := os.ReadFile(filepath.Join(from, file.File))
		testenv.Must(t, err)
		writeBelow(t, dir, path+".md", data)
		placeOf[path+".md"] = place
	}
	live := serve(t, dir).live
	snapshot, err := live.Wait(t.Context())
	testenv.Must(t, err)
	p := newPage(t, searchOnDisk(t, snapshot.Items))
	p.open("/index.html")
	for _, q := range pool.Queries {
		if len(q.Relevant) == 0 {
			continue
		}
		reciprocal := func(ids []string) float64 {
			for at, id := range ids[:min(len(ids), 10)] {
				if slices.Contains(q.Relevant, placeOf[snapshot.Item(id).Path]) {
					return 1 / float64(at+1)
				}
			}
			return 0
		}
		results, err := snapshot.Search(t.Context(), index.SearchQuery{Text: q.Query})
		testenv.Must(t, err)
		var served []string
		for _, hit := range results.Hits {
			served = append(served, hit.ID)
		}
		server, browser := reciprocal(served), reciprocal(p.searchSite(q.Query))
		for _, key := range []string{"all", q.Type} {
			sums[key] = rankSums{sums[key].queries + 1, sums[key].server + server, sums[key].browser + browser}
		}
	}
}

// TestSiteSearchRanksAsTheServer uses the pool of our own writing, or with -corpus those of -pools.
func TestSiteSearchRanksAsTheServer(t *testing.T) {
	sums := map[string]rankSums{}
	if *corpus == "" {
		archive, err := os.ReadFile(labelsDir + "own.txtar")
		testenv.Must(t, err)
		rankPool(t, labelsDir+"own.json", testenv.Repo(t, string(archive)), sums)
	} else {
		pools, err := filepath.Glob(filepath.Join(*poolDir, "*.json"))
		testenv.Must(t, err)
		for _, labels := range pools {
			rankPool(t, labels, *corpus, sums)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(sums)) {
		s := sums[key]
		t.Logf("MRR of %.0f queries, %s: server %.3f, browser %.3f", s.queries, key, s.server/s.queries, s.browser/s.queries)
	}
	if all := sums["all"]; all.server == 0 || all.server-all.browser > 0.05*all.queries {
		t.Errorf("the browser is more than 0.05 MRR behind the server: %+v", all)
	}
}
