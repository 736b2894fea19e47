// Package index reads repositories into an immutable Snapshot, answers
// questions about it, and with Live keeps it fresh and searchable.
package index

import (
	"context"
	"io"
	"time"

	"github.com/skillatlas/skillatlas/index/internal/ask"
	"github.com/skillatlas/skillatlas/index/internal/ask/export"
	"github.com/skillatlas/skillatlas/index/internal/ask/texts"
	"github.com/skillatlas/skillatlas/index/internal/reading"
	"github.com/skillatlas/skillatlas/index/internal/snapshot"
	"github.com/skillatlas/skillatlas/index/internal/usage"
	"github.com/skillatlas/skillatlas/index/internal/verdicts"
	"github.com/skillatlas/skillatlas/index/model"
)

// Options says what to read.
type Options struct {
	// Sources are folders, folders of repositories, or git URLs with an optional
	// #ref. None means ".".
	Sources []string
	// User adds the home folder's extensions and its installed plugins.
	User bool
	// Audience is who will see the result. For anyone but the user, a source fails if git
	// refuses it or its excludes cannot be read.
	Audience model.Audience
	// Omit makes Build leave out these files, such as its caller's own output. The paths are absolute and hold no links.
	Omit []string
	// CacheDir keeps clones and the search index between runs. It may be empty.
	CacheDir string
	// ShareMembers lets contexts share what they inherit, which saves much memory
	// in a monorepo. Read their members with Context.All then.
	ShareMembers bool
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
}

// DefaultRefresh is how often a git URL is fetched again.
const DefaultRefresh = reading.DefaultRefresh

// The errors that a question can end in.
var (
	// ErrNotFound is for an id, name or path that nothing answers to.
	ErrNotFound = ask.ErrNotFound
	// ErrInvalid is for a question that is malformed or past a limit.
	ErrInvalid = ask.ErrInvalid
)

// Snapshot is all that is known at one moment. It is safe for concurrent use,
// and nothing reached through it may be changed.
//
// Its fields Repos, Items, Contexts, Edges, Overlaps, Findings and Families
// list the values of package model. Overlaps and Findings include what
// .skillatlas.yaml dismisses or silences.
type Snapshot snapshot.Snapshot

func (s *Snapshot) core() *snapshot.Snapshot { return (*snapshot.Snapshot)(s) }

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
	repos, err := reading.All(ctx, reading.Options(options))
	if err != nil {
		return nil, err
	}
	built := snapshot.New(repos, nil, named...)
	built.Offer(records)
	if !options.ShareMembers {
		built.CopyInherited()
	}
	return (*Snapshot)(built), nil
}

// Item returns the item with an id, or nil.
func (s *Snapshot) Item(id string) *model.Item { return s.core().Item(id) }

// Changed returns the day of an item's last commit, in UTC as YYYY-MM-DD, and for a skill that of
// its folder. It is "" where the history does not tell. The first call for a commit waits for git.
func (s *Snapshot) Changed(id string) string { return s.core().Changed(s.Item(id)) }

// ItemAt returns the first item that a repository's file holds, or nil.
func (s *Snapshot) ItemAt(repo, file string) *model.Item { return s.core().ItemAt(repo, file) }

// FilesHolding visits the masked text of each file of a repository that may hold
// one of the names: definitions, supporting files, scripts, settings and manifests.
// owner may be nil, and err is set for a file that cannot be searched.
func (s *Snapshot) FilesHolding(repo string, names []string, visit func(path, text string, owner *model.Item, err error)) {
	texts.Holding(s.core().Repo(repo), names, visit)
}

// Export writes the whole inventory as JSON, one entry a line. The same files
// give the same bytes.
func (s *Snapshot) Export(w io.Writer) error { return export.Write(s.core(), w) }
