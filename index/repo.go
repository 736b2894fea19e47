package index

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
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
	if !r.content.equals(fresh) {
		r.content = fresh
	}
	if r.Dir != "" && !r.Personal {
		r.checkout = git.Inspect(ctx, r.Dir)
		if r.checkout.GitDir != "" { // these move with each commit and each switch of branch
			trace.Add(filepath.Join(r.checkout.GitDir, "HEAD"))
			trace.Add(filepath.Join(r.checkout.GitDir, "logs", "HEAD"))
		}
	}
	r.Commit, r.Items, r.Refreshed, r.Error = r.checkout.Commit, len(r.catalog.Items), time.Now(), ""
	return &r, trace
}

// refetch is reread for a remote. Where the fetch fails, an earlier clone still serves.
func (r repo) refetch(ctx context.Context, clone *git.Clone, home *resolve.Catalog) *repo {
	next, lastGood := &r, r.Refreshed
	commit, err := clone.Update(ctx)
	if commit != "" && (commit != r.Commit || r.Error != "" && err == nil) {
		r.origin.Dir, r.checkout = clone.Dir(), git.Checkout{Commit: commit, Site: r.origin.Remote.Site(commit, "")}
		next, _ = r.reread(ctx, home)
	} else {
		next.Pending, next.Refreshed = false, time.Now()
	}
	if err != nil {
		next.Refreshed, next.Error = lastGood, fmt.Sprintf("source %s cannot be fetched: %v", r.origin.Remote, err)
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

// equals leaves out contexts and edges, which follow from the rest.
func (c *content) equals(other *content) bool {
	return c.home == other.home && len(c.catalog.Contexts) == len(other.catalog.Contexts) && maps.Equal(c.catalog.Sources, other.catalog.Sources) &&
		reflect.DeepEqual(c.catalog.Items, other.catalog.Items) && reflect.DeepEqual(c.findings, other.findings) && reflect.DeepEqual(c.config, other.config)
}
