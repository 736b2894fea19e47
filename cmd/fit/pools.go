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

// pool is a set of items installed as one project, with labels that refer to the items by their positions in Files.
type pool struct {
	name  string
	Files []struct{ Kind, Name, File, SHA256 string }
	// Pairs holds two positions and a label for each pair. A pair that is not listed does two different jobs.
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
	// small is the result of fiveItems, for a pool that has drafts.
	small *pool
	// placeOf gives the position in Files by item id.
	placeOf map[string]int
}

// installer installs pools as projects in a temporary folder, and indexes them.
type installer struct {
	dir string
	// encoder is nil without a model.
	encoder embedding.Encoder
	running []*index.Live
}

func newInstaller(modelDir string) (in *installer, err error) {
	in = &installer{}
	if modelDir != "" {
		if in.encoder, err = openCachingEncoder(modelDir); err != nil {
			return nil, err
		}
	}
	in.dir, err = os.MkdirTemp("", "fit")
	return in, err
}

func (in *installer) close() (err error) {
	for _, live := range in.running {
		err = errors.Join(err, live.Close())
	}
	return errors.Join(err, os.RemoveAll(in.dir))
}

// readPools installs every pool of a folder of labels, with the files that the corpus holds.
func (in *installer) readPools(dir, corpus string) (pools []*pool, err error) {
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

// readOwnPool installs the small pool that was written for this project, and so needs no corpus.
func (in *installer) readOwnPool(labels string) (*pool, error) {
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

func (in *installer) readPool(file, corpus string) (*pool, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	p := &pool{name: strings.TrimSuffix(filepath.Base(file), ".json")}
	if err := json.Unmarshal(data, p); err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	if hasDrafts(p) {
		p.small = p.fiveItems()
		if err := in.install(p.small, corpus); err != nil {
			return nil, err
		}
	}
	return p, in.install(p, corpus)
}

// install sets a pool's snapshot and the positions of its items.
func (in *installer) install(p *pool, corpus string) error {
	ctx, dir := context.Background(), filepath.Join(in.dir, fmt.Sprintf("%03d", len(in.running)))
	places, err := p.copyFiles(corpus, dir)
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

// copyFiles writes the pool's files into a project's .claude folder, and returns their positions by their new paths.
func (p *pool) copyFiles(corpus, project string) (map[string]int, error) {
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
