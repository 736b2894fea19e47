// Package index reads repositories into an immutable Snapshot and answers questions about that snapshot. The type Live keeps a
// snapshot up to date and searchable while files change.
package index

import (
	"context"
	"time"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/reading"
	"github.com/skillatlas/skillatlas/index/usage"
	"github.com/skillatlas/skillatlas/index/verdicts"
)

// Options says which repositories to read, and how to read them.
type Options struct {
	// Sources are folders, folders of repositories, or git URLs with an optional
	// #ref. None means ".".
	Sources []string
	// User adds the home folder's extensions and its installed plugins.
	User bool
	// Audience is who will see the result. If that is anyone but the local user, reading a source fails when git refuses to
	// open the source or its exclude patterns cannot be read, since it is then unknown which files are private.
	Audience model.Audience
	// Omit lists files that Build must skip, such as the caller's own output file. The paths are absolute and contain no symbolic links.
	Omit []string
	// SoleName replaces the name of the repository if there is only one, so that no result depends on what its folder is called.
	SoleName string
	// CacheDir keeps clones and the search index between runs. It may be empty.
	CacheDir string
	// Model is the folder of an embedding model, which a Live uses for semantic search. It may be empty, and Build ignores it.
	Model string
	// ModelDeclined is true if the user wants no embedding model, so that the program does not suggest installing one.
	ModelDeclined bool
	// Verdicts is the path of a file of stored judgements on whether pairs of items conflict, or "". Build fails if the
	// file is missing, while a Live waits for the file to appear.
	Verdicts string
	// Usage is the path of records of how often items were used (a CSV file, an OpenTelemetry export or a folder of
	// transcripts), or "". The records are read once, at the start.
	Usage string

	// Follow makes a Live watch local folders for changes, and fetch git URLs again every Refresh (DefaultRefresh, if
	// zero). Poll makes the Live poll the folders instead of using file system events.
	Follow  bool
	Refresh time.Duration
	Poll    bool
	// Prepare, if set, is called with each large snapshot before a Live publishes it, to compute in advance what the first page will
	// need.
	Prepare func(*Snapshot)
}

func (o Options) toReadingOptions() reading.Options {
	return reading.Options{Sources: o.Sources, User: o.User, Audience: o.Audience, Omit: o.Omit, SoleName: o.SoleName, CacheDir: o.CacheDir}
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
	toRead := options.toReadingOptions()
	toRead.Verdicts = named
	repos, err := reading.All(ctx, toRead)
	if err != nil {
		return nil, err
	}
	built := newSnapshot(repos, nil, named...)
	built.records = records
	return built, nil
}
