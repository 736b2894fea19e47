package index

import (
	"context"
	"fmt"
	"maps"
	"reflect"
	"time"

	"github.com/skillatlas/skillatlas/index/internal/config"
	"github.com/skillatlas/skillatlas/index/internal/discover"
	"github.com/skillatlas/skillatlas/index/internal/fault"
	"github.com/skillatlas/skillatlas/index/internal/git"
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

func (o origin) isRemote() bool { return o.Remote != git.Remote{} }

// repo is one reading of one repository. It never changes.
type repo struct {
	model.Repo
	origin   origin
	checkout git.Checkout
	*content
}

// content is what the files say. Readings that find the same share one.
type content struct {
	catalog  *resolve.Catalog
	config   config.Config
	edges    []model.Edge
	findings []model.Finding
	// home is the personal catalog that this one was resolved beside.
	home *resolve.Catalog
}

// unread stands in for a repository until it is read.
func (o origin) unread() *repo {
	r := &repo{origin: o, content: &content{catalog: &resolve.Catalog{Repo: o.Name}}}
	r.Repo = model.Repo{Name: o.Name, Dir: o.Dir, Personal: o.configDir != "", URL: o.Remote.URL(), Ref: o.Remote.Ref, Pending: true}
	return r
}

// reread returns the next reading of a repository, and what it looked at. If
// it fails, it keeps the last content beside the error.
func (r repo) reread(ctx context.Context, home *resolve.Catalog) (*repo, *source.Trace) {
	r.Pending = false
	fresh, trace, err := r.origin.read(home)
	if err != nil {
		r.Error = fmt.Sprintf("source %s cannot be read: %v", r.Name, source.Cause(err))
		return &r, nil
	}
	if !fresh.equals(r.content) {
		r.content = fresh
	}
	if r.Dir != "" && !r.Personal {
		asked := time.Now()
		r.checkout = git.Inspect(ctx, r.Dir)
		for _, file := range r.checkout.Markers() {
			trace.Add(file, asked)
		}
	}
	r.Commit, r.Items, r.Refreshed, r.Error = r.checkout.Commit, len(r.catalog.Items), time.Now(), ""
	return &r, trace
}

// readClone is reread for a remote. Where a fetch has failed, an earlier one still serves.
func (r repo) readClone(ctx context.Context, state git.State, home *resolve.Catalog) *repo {
	next := &r
	if state.Commit != "" && (state.Commit != r.Commit || home != r.home || r.Error != "" && state.Err == nil) {
		r.origin.Dir, r.checkout = state.Dir, git.Checkout{Commit: state.Commit, Site: r.origin.Remote.Site(state.Commit, "")}
		next, _ = r.reread(ctx, home)
	}
	if next.Pending = false; state.Commit != "" {
		next.Refreshed = state.Fetched
	}
	if state.Err != nil {
		next.Error = fmt.Sprintf("source %s cannot be fetched: %v", r.origin.Remote, state.Err)
	}
	return next
}

// read takes a repository through every stage that needs no other one but home.
func (o origin) read(home *resolve.Catalog) (c *content, trace *source.Trace, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("skillatlas failed on it: %v", cause)
		}
	}()
	tree, err := source.Open(o.Dir)
	if err != nil {
		return nil, nil, err
	}
	defer tree.Close()

	c = &content{}
	var faults fault.List
	if _, found := tree.Lookup(".", config.File); found {
		text, _ := discover.ReadText(tree, config.File, &faults)
		c.config = config.Parse(text, &faults)
	}
	tree.Hide(c.config.Exclude, o.hideLocal)

	if o.configDir != "" {
		c.catalog = resolve.Build(o.Name, tree, discover.Home(tree, o.configDir), nil)
	} else {
		c.home, c.catalog = home, resolve.Build(o.Name, tree, discover.Scan(tree, o.Name), home)
	}
	c.catalog.Faults = append(c.catalog.Faults, faults...)
	c.edges = graph.Edges(c.catalog.Items, c.catalog.Contexts)
	c.findings = lint.Run(&lint.Input{Catalog: c.catalog, Tree: tree, Edges: c.edges, Config: c.config})
	return c, tree.Trace(), nil
}

// equals leaves out edges, which follow from the rest.
func (c *content) equals(other *content) bool {
	return c.home == other.home && maps.Equal(c.catalog.Sources, other.catalog.Sources) && reflect.DeepEqual(
		[]any{c.catalog.Items, c.findings, c.config, c.catalog.Contexts},
		[]any{other.catalog.Items, other.findings, other.config, other.catalog.Contexts})
}
