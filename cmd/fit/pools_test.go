package fit

import (
	"crypto/sha256"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

var (
	corpus   = flag.String("corpus", "", "a folder with the repositories of testdata/sources.tsv")
	modelDir = flag.String("model", "", "a model's folder")
	poolDir  = flag.String("pools", "testdata/pools", "the folder of the labels to fit on")
	update   = flag.Bool("update", false, "write the fitted values")
	misses   = flag.Bool("misses", false, "print each wrong answer")
)

// heldOutDir holds the pools that nothing is fitted on.
const heldOutDir = "testdata/held-out"

// pool is some items installed as one project, with labels that name them by their places in Files.
type pool struct {
	name  string
	Files []struct{ Kind, Name, File, SHA256 string }
	// Pairs holds two places and a label. A pair that it lacks is distinct.
	Pairs   [][3]any
	Queries []struct {
		Query, Type string
		Relevant    []int
	}
	Drafts []struct {
		Name, Description, Body string
		SameJob                 []int `json:"same_job"`
	}
	Requests []struct {
		Request string
		Wants   []int
	}

	snapshot *index.Snapshot
	// placeOf gives the place in Files by item id.
	placeOf map[string]int
}

// readPools installs the pools of a folder that have the wanted labels. It skips the test without -corpus.
func readPools(t *testing.T, dir string, wanted func(*pool) bool) (pools []*pool) {
	if *corpus == "" {
		t.Skip("it needs -corpus")
	}
	files, _ := filepath.Glob(filepath.Join(dir, "*.json"))
	for _, file := range files {
		if p := readLabels(t, file); wanted(p) {
			p.install(t, *corpus)
			pools = append(pools, p)
		}
	}
	return pools
}

// ownPool is the small pool of our own writing, which needs no corpus.
func ownPool(t *testing.T) *pool {
	archive, err := os.ReadFile("testdata/own.txtar")
	testenv.Must(t, err)
	p := readLabels(t, "testdata/own.json")
	p.install(t, testenv.Repo(t, string(archive)))
	return p
}

func readLabels(t *testing.T, file string) *pool {
	data, err := os.ReadFile(file)
	testenv.Must(t, err)
	p := &pool{name: strings.TrimSuffix(filepath.Base(file), ".json")}
	testenv.Must(t, json.Unmarshal(data, p))
	return p
}

var notInName = regexp.MustCompile(`[^\pL\pN_.-]+`)

func (p *pool) install(t *testing.T, from string) {
	dir, places := t.TempDir(), map[string]int{}
	for i, file := range p.Files {
		data, err := os.ReadFile(filepath.Join(from, file.File))
		testenv.Must(t, err)
		if !strings.HasPrefix(fmt.Sprintf("%x", sha256.Sum256(data)), file.SHA256) {
			t.Fatalf("%s is not the file that was labelled", file.File)
		}
		path := ".claude/" + file.Kind + "s/" + notInName.ReplaceAllString(file.Name, "-") + ".md"
		if file.Kind == "skill" {
			path = strings.TrimSuffix(path, ".md") + "/SKILL.md"
		}
		places[path] = i
		testenv.Must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, path)), 0o750))
		testenv.Must(t, os.WriteFile(filepath.Join(dir, path), data, 0o600))
	}
	running, err := index.Start(t.Context(), index.Options{Sources: []string{dir}})
	testenv.Must(t, err)
	t.Cleanup(func() { testenv.Must(t, running.Close()) })
	p.snapshot, err = running.Wait(t.Context())
	testenv.Must(t, err)
	p.placeOf = map[string]int{}
	if *modelDir != "" {
		p.snapshot = p.snapshot.WithFinder(index.Finder{Words: p.snapshot.Finder().Words, Meaning: spaceOf(t, p.snapshot.Items)})
	}
	for _, item := range p.snapshot.Items {
		if item.Kind.Callable() {
			p.placeOf[item.ID] = places[item.Path]
		}
	}
}
