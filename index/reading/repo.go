package reading

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/skillatlas/skillatlas/index/calls"
	"github.com/skillatlas/skillatlas/index/config"
	"github.com/skillatlas/skillatlas/index/discover"
	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/git"
	"github.com/skillatlas/skillatlas/index/lint"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/owners"
	"github.com/skillatlas/skillatlas/index/patch"
	"github.com/skillatlas/skillatlas/index/resolve"
	"github.com/skillatlas/skillatlas/index/source"
	"github.com/skillatlas/skillatlas/index/triggers"
	"github.com/skillatlas/skillatlas/index/verdicts"
)

// Origin is where a repository comes from, and how to read it.
type Origin struct {
	source.Source
	// ConfigDir is the folder of Claude Code's personal configuration. It is set only when the origin is the user's home folder.
	ConfigDir string
	Audience  model.Audience
	// lastGood, if set, holds the last valid exclude patterns, which stay in force while .skillatlas.yaml has a mistake.
	lastGood *Exclusions
	side     *revisionSettings
	once     *singleRunCache
	// candidate is set for a folder that is offered for installing.
	candidate *candidateSettings
	// patch, if set, is laid over the files.
	patch *patch.Patch
	// named holds the entries of the --verdicts file. Only a Joiner sets it, so that a cached reading never depends on that file.
	named *[]verdicts.Entry
}

// singleRunCache holds the state that all repositories share during a command that reads each repository only once.
type singleRunCache struct {
	omit map[string]bool
	git  source.GitAnswers
}

// IsRemote reports whether the repository has to be cloned.
func (o Origin) IsRemote() bool { return o.Remote != git.Remote{} }

// Repo is the result of reading one repository at one moment. It is never modified.
type Repo struct {
	model.Repo
	Origin   Origin
	Checkout git.Checkout
	*Content
	// alone is the content before a Joiner added the plugins of other repositories, or nil if it added none.
	alone *Content
	// dates caches the commit dates of files. The cache is reused for as long as the repository stays at the same commit.
	dates *git.Dates
}

// Content is everything that was derived from a repository's files. If no file has changed, reading the repository
// again gives the same pointer.
type Content struct {
	Catalog    *resolve.Catalog
	Config     config.Config
	Exclusions Exclusions
	Verdicts   []verdicts.Entry
	Triggers   triggers.Suite
	Edges      []model.Edge
	Findings   []model.Finding
	// FileOwners holds what CODEOWNERS says of each file with a finding, since such a file may hold no item.
	FileOwners map[string][]string
	// home is the catalog of the user's personal extensions that this content was built with, or nil.
	home *resolve.Catalog
}

// Unread returns an empty placeholder for a repository that has not been read yet.
func (o Origin) Unread() *Repo {
	r := &Repo{Origin: o, Content: &Content{Catalog: &resolve.Catalog{Repo: o.Name}}}
	r.Repo = model.Repo{Name: o.Name, Dir: o.Dir, Personal: o.ConfigDir != "", URL: o.Remote.URL(), Ref: o.Remote.Ref, Pending: true}
	if o.ConfigDir == "." {
		r.PathPrefix = "$CLAUDE_CONFIG_DIR/"
	} else if r.Personal {
		r.PathPrefix = "~/"
	}
	return r
}

// Reread reads the repository again, and returns the result with a record of the files that the result depends on. If
// reading fails, the result holds the error and the previous content. If memory is nil, so is the record.
func (r Repo) Reread(ctx context.Context, home *resolve.Catalog, memory *Memory) (*Repo, *source.Trace) {
	r.Pending = false
	fresh, trace, err := memory.readOrReuseContent(r.Origin, home)
	if err != nil {
		r.Error = fmt.Sprintf("source %s cannot be read: %v", r.Name, source.Cause(err))
		return &r, nil
	}
	if !fresh.equals(r.Content) {
		r.Content = fresh
	}
	if r.Dir != "" && !r.Personal {
		asked := time.Now()
		if now := git.Inspect(ctx, r.Dir); now != r.Checkout {
			r.Checkout, r.dates = now, now.Dates(r.Dir)
		}
		if trace != nil {
			trace = trace.With(r.Checkout.Markers(), asked)
		}
	}
	r.Commit, r.Items, r.Refreshed, r.Error = r.Checkout.Commit, len(r.Catalog.Items), time.Now(), ""
	r.Notice = ""
	if r.Exclusions.Kept {
		r.Notice = "Its last good excludes still apply. " + r.Exclusions.Mistake
	} else if r.Exclusions.Mistake == "" && memory != nil && memory.Follows {
		r.Origin.lastGood = &r.Exclusions
	}
	r.InUse = strings.Join(r.Catalog.InUse, " ")
	return &r, trace
}

// ReadClone is like Reread, but for the clone of a remote repository. If the last fetch failed, the files of an earlier fetch are used.
func (r Repo) ReadClone(ctx context.Context, state git.State, home *resolve.Catalog, memory *Memory) *Repo {
	next := &r
	if state.Commit != "" && (state.Commit != r.Commit || home != r.home || r.Error != "" && state.Err == nil) {
		r.Origin.Dir, r.Checkout = state.Dir, r.Origin.Remote.At(state.Commit)
		next, _ = r.Reread(ctx, home, memory)
	}
	next.Pending = false
	if state.Commit != "" {
		next.Refreshed = state.Fetched
	}
	if state.Err != nil {
		next.Error = fmt.Sprintf("source %s cannot be fetched: %v", r.Origin.Remote, state.Err)
	}
	return next
}

// readContent runs every stage of the pipeline on the repository. home is the catalog of the home folder, or nil.
func (o Origin) readContent(
	home *resolve.Catalog, supply resolve.Supply, earlier source.Earlier,
) (c *Content, trace *source.Trace, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("skillatlas failed on it: %v", cause)
		}
	}()
	tree, err := o.openFileTree(earlier)
	if err != nil {
		return nil, nil, err
	}
	defer tree.Close()

	c = &Content{}
	var faults fault.List
	asked := time.Now()
	var configsAbove []string
	if !o.IsCandidate() {
		c.Config = readConfig(tree, ".", &faults)
		c.Exclusions, configsAbove, err = o.collectExclusions(tree.Dir(), c.Config)
		c.Exclusions = o.side.effectiveExclusions(c.Exclusions.withSubmoduleExcludes(tree).withLastValidIfBroken(o.lastGood))
	}
	if err := cmp.Or(err, tree.Err(), c.Exclusions.checkSafeForAudience(o.Audience)); err != nil {
		return nil, nil, err
	}
	// The file of stored judgements is read even if git ignores it. Otherwise pairs that were already judged would be judged again.
	_, hasVerdicts := tree.Lookup(".", verdicts.File)
	if hasVerdicts && !o.IsCandidate() && (o.Audience < model.ForVisitors || !tree.Unshared(verdicts.File, false)) {
		text, _ := discover.ReadText(tree, verdicts.File, &faults)
		c.Verdicts = verdicts.Parse(text, &faults)
	}
	tree.Exclude(c.Exclusions.Lists...)
	reportMisnamedFiles(tree, &faults)

	if o.ConfigDir != "" {
		c.Catalog = resolve.Build(o.Name, tree, discover.Home(tree, o.ConfigDir), nil, earlier.Memo)
	} else {
		layout := discover.Scan(tree, o.Name)
		c.home, c.Catalog = home, supply.Build(o.Name, tree, layout, home, earlier.Memo)
		c.Triggers = triggers.Read(tree, layout.Folders, c.Catalog, &faults)
	}
	var above owners.Above
	if o.ConfigDir == "" && !o.IsRemote() && !o.IsCandidate() {
		above = owners.FindAbove(tree.Dir(), o.Audience)
	}
	ownersOf := owners.Assign(tree, above, c.Catalog.Items, earlier.Memo)
	c.Catalog.Faults = append(c.Catalog.Faults, faults...)
	c.Catalog.Unread = collectUnread(c.Catalog, tree)
	c.Edges = calls.Edges(c.Catalog.Items, c.Catalog.Contexts, earlier.Memo)
	settled := verdicts.OnCalls(c.Verdicts, *cmp.Or(o.named, new([]verdicts.Entry)))
	c.Edges = calls.Settle(c.Edges, settled, c.Catalog.Items, c.Catalog.Contexts, earlier.Memo)
	c.Findings = lint.Run(&lint.Input{Catalog: c.Catalog, Tree: tree, Edges: c.Edges, Config: c.Config, Memo: earlier.Memo})
	c.FileOwners = map[string][]string{}
	for _, f := range c.Findings {
		c.FileOwners[f.Path] = ownersOf(f.Path)
	}
	if err := tree.Err(); err != nil {
		return nil, nil, err
	}
	if earlier.Memo == nil { // No later scan will use the trace, and making it takes a run of git.
		return c, nil, nil
	}
	return c, tree.Trace().With(slices.Concat(above.Files, configsAbove), asked), nil
}

// equals reports whether two contents are the same. It skips the edges, which follow from the rest.
func (c *Content) equals(other *Content) bool {
	// Most changes show in some item's text, which is far quicker to compare than everything.
	sameText := slices.EqualFunc(c.Catalog.Items, other.Catalog.Items, func(a, b *model.Item) bool {
		return a.Source == b.Source && slices.Equal(a.Files, b.Files)
	})
	sameText = sameText && slices.Equal(c.Catalog.Unread, other.Catalog.Unread) &&
		maps.EqualFunc(c.FileOwners, other.FileOwners, slices.Equal)
	sameText = sameText && reflect.DeepEqual(c.Triggers, other.Triggers)
	return sameText && c.home == other.home && maps.Equal(c.Catalog.Sources, other.Catalog.Sources) && reflect.DeepEqual(
		[]any{c.Catalog.Items, c.Findings, c.Config, c.Exclusions, c.Verdicts, c.Catalog.Contexts, c.Catalog.InUse},
		[]any{other.Catalog.Items, other.Findings, other.Config, other.Exclusions, other.Verdicts, other.Catalog.Contexts, other.Catalog.InUse})
}
