package index

import (
	"fmt"
	"time"

	"github.com/skillatlas/skillatlas/index/internal/config"
	"github.com/skillatlas/skillatlas/index/internal/discover"
	"github.com/skillatlas/skillatlas/index/internal/fault"
	"github.com/skillatlas/skillatlas/index/internal/graph"
	"github.com/skillatlas/skillatlas/index/internal/lint"
	"github.com/skillatlas/skillatlas/index/internal/resolve"
	"github.com/skillatlas/skillatlas/index/internal/source"
	"github.com/skillatlas/skillatlas/index/model"
)

// origin is where a repository comes from, and how to read it.
type origin struct {
	source.Source
	// configDir is set for the home folder alone.
	configDir string
	hideLocal bool
}

// repo is one reading of one repository. It never changes.
type repo struct {
	model.Repo
	origin   origin
	catalog  *resolve.Catalog
	config   config.Config
	edges    []model.Edge
	findings []model.Finding
	// folders are those in which a change could alter this reading.
	folders []string
}

// read takes a repository through every stage that needs no other one but home.
func (o origin) read(home *repo) (r *repo, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			r, err = nil, fmt.Errorf("source %s: skillatlas failed on it: %v", o.Name, cause)
		}
	}()
	tree, err := source.Open(o.Dir)
	if err != nil {
		return nil, fmt.Errorf("source %s cannot be read: %w", o.Name, source.Cause(err))
	}
	defer tree.Close()

	r = &repo{origin: o, Repo: model.Repo{Name: o.Name, Dir: o.Dir, Personal: o.configDir != "", Refreshed: time.Now()}}
	var faults fault.List
	if _, found := tree.Lookup(".", config.File); found {
		text, _ := discover.ReadText(tree, config.File, &faults)
		r.config = config.Parse(text, &faults)
	}
	tree.Hide(r.config.Exclude, o.hideLocal)

	if r.Personal {
		r.catalog = resolve.Build(o.Name, tree, discover.Home(tree, o.configDir), nil)
	} else {
		r.catalog = resolve.Build(o.Name, tree, discover.Scan(tree, o.Name), home.catalogOrNil())
	}
	r.catalog.Faults = append(r.catalog.Faults, faults...)
	r.edges = graph.Edges(r.catalog.Items, r.catalog.Contexts)
	r.findings = lint.Run(&lint.Input{Catalog: r.catalog, Tree: tree, Edges: r.edges, Config: r.config})
	r.Items, r.folders = len(r.catalog.Items), tree.Listed()
	return r, nil
}

func (r *repo) catalogOrNil() *resolve.Catalog {
	if r == nil {
		return nil
	}
	return r.catalog
}

// failed stands in for a repository that has never been read.
func (o origin) failed(err error) *repo {
	return &repo{origin: o, Repo: model.Repo{Name: o.Name, Dir: o.Dir, Error: err.Error()}, catalog: &resolve.Catalog{Repo: o.Name}}
}
