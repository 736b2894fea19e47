package main

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"golang.org/x/tools/txtar"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/embedding"
)

// labelledPool is a set of extension files that is installed as one test project, together with the expected answers (labels). The labels
// refer to files by their indexes in Files.
type labelledPool struct {
	name  string
	Files []struct{ Kind, Name, File, SHA256 string }
	// Pairs holds, for each labelled pair, the indexes of two files and the pair's label. Two files that are not listed as a pair do
	// unrelated jobs.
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
	// small is a five-item subset of this pool, for measuring draft checks in a small project. It is set only if the pool has drafts.
	small *labelledPool
	// placeOf maps an item's id to the index of the item's file in Files.
	placeOf map[string]int
}

// poolInstaller installs pools as projects in a temporary folder, and indexes them.
type poolInstaller struct {
	dir string
	// encoder is nil if no embedding model is in use.
	encoder embedding.Encoder
	running []*index.Live
}

func newPoolInstaller(modelDir string) (in *poolInstaller, err error) {
	in = &poolInstaller{}
	if modelDir != "" {
		if in.encoder, err = openCachingEncoder(modelDir); err != nil {
			return nil, err
		}
	}
	in.dir, err = os.MkdirTemp("", "fit")
	return in, err
}

func (in *poolInstaller) close() (err error) {
	for _, live := range in.running {
		err = errors.Join(err, live.Close())
	}
	return errors.Join(err, os.RemoveAll(in.dir))
}

// readPools reads every label file in dir, and installs each file's pool of items by copying the items from the corpus folder.
func (in *poolInstaller) readPools(dir, corpus string) (pools []*labelledPool, err error) {
	files, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		p, err := in.readPool(filepath.Join(dir, file.Name()), corpus)
		if err != nil {
			return nil, err
		}
		pools = append(pools, p)
	}
	return pools, nil
}

// readBundledPool installs the small pool that was written for this project, and so needs no corpus.
func (in *poolInstaller) readBundledPool(labels string) (*labelledPool, error) {
	archive, err := os.ReadFile(filepath.Join(labels, "own.txtar"))
	if err != nil {
		return nil, err
	}
	files, err := txtar.FS(txtar.Parse(archive))
	if err != nil {
		return nil, err
	}
	corpus := filepath.Join(in.dir, "own")
	if err := os.CopyFS(corpus, files); err != nil {
		return nil, err
	}
	return in.readPool(filepath.Join(labels, "own.json"), corpus)
}

func (in *poolInstaller) readPool(file, corpus string) (*labelledPool, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	p := &labelledPool{name: strings.TrimSuffix(filepath.Base(file), ".json")}
	if err := json.Unmarshal(data, p); err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	if hasLabelledDrafts(p) {
		p.small = p.fiveItemSubpool()
		if err := in.installAndIndexPool(p.small, corpus); err != nil {
			return nil, err
		}
	}
	return p, in.installAndIndexPool(p, corpus)
}

// installAndIndexPool copies a pool's files into a temporary project and indexes the project. It stores the snapshot, and each item's index
// in Files, in the pool.
func (in *poolInstaller) installAndIndexPool(p *labelledPool, corpus string) error {
	ctx, dir := context.Background(), filepath.Join(in.dir, fmt.Sprintf("%03d", len(in.running)))
	places, err := p.copyFilesIntoProject(corpus, dir)
	if err != nil {
		return err
	}
	live, err := index.Start(ctx, index.Options{Sources: []string{dir}})
	if err != nil {
		return err
	}
	in.running = append(in.running, live)
	if p.snapshot, err = live.Wait(ctx); err != nil {
		return err
	}
	p.placeOf = map[string]int{}
	for _, item := range p.snapshot.Items {
		if item.Kind.Callable() {
			p.placeOf[item.ID] = places[item.Path]
		}
	}
	if in.encoder == nil {
		return nil
	}
	embeddings := embedding.New(in.encoder)
	p.snapshot = p.snapshot.WithFinder(index.Finder{Words: p.snapshot.Finder().Words, Meaning: embeddings})
	return embeddings.Sync(ctx, p.snapshot.Items)
}

var notInName = regexp.MustCompile(`[^\pL\pN_.-]+`)

// copyFilesIntoProject writes the pool's files into a project's .claude folder. It returns a map from each new path to the file's index in
// Files.
func (p *labelledPool) copyFilesIntoProject(corpus, project string) (map[string]int, error) {
	places := map[string]int{}
	for i, file := range p.Files {
		data, err := os.ReadFile(filepath.Join(corpus, file.File))
		if err != nil {
			return nil, err
		}
		if !strings.HasPrefix(fmt.Sprintf("%x", sha256.Sum256(data)), file.SHA256) {
			return nil, fmt.Errorf("%s is not the file that was labelled", file.File)
		}
		path := ".claude/" + file.Kind + "s/" + notInName.ReplaceAllString(file.Name, "-") + ".md"
		if file.Kind == "skill" {
			path = strings.TrimSuffix(path, ".md") + "/SKILL.md"
		}
		places[path] = i
		target := filepath.Join(project, path)
		if err := errors.Join(os.MkdirAll(filepath.Dir(target), 0o750), os.WriteFile(target, data, 0o600)); err != nil {
			return nil, err
		}
	}
	return places, nil
}
