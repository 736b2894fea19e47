// Package index reads repositories into an immutable Snapshot, answers
// questions about it, and with Live keeps it fresh and searchable.
package index

import (
	"context"
	"time"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/reading"
	"github.com/skillatlas/skillatlas/index/usage"
	"github.com/skillatlas/skillatlas/index/verdicts"
)

// Options says what to read.
type Options struct {
	// Sources are folders, folders of repositories, or git URLs with an optional
	// #ref. None means ".".
	Sources []string
	// User adds the home folder's extensions and its installed plugins.
	User bool
	// Audience is who will see the result. For anyone but the user, reading a source fails if git refuses to open it or its excludes
	// cannot be read, since it is then unknown which files are private.
	Audience model.Audience
	// Omit makes Build leave out these files, such as its caller's own output. The paths are absolute and hold no links.
	Omit []string
	// CacheDir keeps clones and the search index between runs. It may be empty.
	CacheDir string
	// Model is the folder of a model with which a Live matches by meaning too. It
	// may be empty. Build ignores it.
	Model string
	// ModelDeclined says that the user wants no model, so that none is suggested.
	ModelDeclined bool
	// Verdicts is a file of a judge's verdicts, or empty. Build needs it to exist; a Live waits for it.
	Verdicts string
	// Usage is a CSV, an OpenTelemetry export or a folder of transcripts, or empty. It is read once, at the start.
	Usage string

	// Follow makes a Live watch its folders, and fetch its URLs every Refresh
	// (DefaultRefresh, if zero). Poll makes it poll the folders instead.
	Follow  bool
	Refresh time.Duration
	Poll    bool
	// Prepare, if set, is called with each large snapshot before a Live publishes it, to compute in advance what the first page will
	// need.
	Prepare func(*Snapshot)
}

func (o Options) reading() reading.Options {
	return reading.Options{Sources: o.Sources, User: o.User, Audience: o.Audience, Omit: o.Omit, CacheDir: o.CacheDir}
}

// DefaultRefresh is how often a git URL is fetched again.
const DefaultRefresh = 5 * time.Minute

// Build reads every source once. It fails if one of them cannot be read.
func Build(ctx context.Context, options Options) (*Snapshot, error) {
	named, err := verdicts.Load(options.Verdicts)
	if err != nil {
		return nil, err
	}
	records, err := usage.Load(ctx, options.Usage)
	if err != nil {
		return nil, err
	}
	repos, err := reading.All(ctx, options.reading())
	if err != nil {
		return nil, err
	}
	built := newSnapshot(repos, nil, named...)
	built.records = records
	return built, nil
}
