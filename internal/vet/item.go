package vet

import (
	"context"
	"errors"
	"path"
	"slices"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/index/source"
)

// OfItem reports on a plugin without comparing it with anything, or on what the command of a hook or a server starts. It returns nil
// for other items.
func OfItem(s *index.Snapshot, item *model.Item) (*Report, error) {
	c := s.Context(item.Placements[0].Context)
	switch {
	case c == nil || c.Repo != item.Repo:
		return nil, nil
	case item.Kind == model.Plugin && c.Type == model.PluginContext:
		report, err := reportOn(pluginSubject(s, c), nil)
		return &report, err
	case item.Handler == nil && item.Server == nil:
		return nil, nil
	case c.Type != model.PluginContext && s.Repo(item.Repo).Origin.ConfigDir != "":
		return nil, nil // The paths of a personal command start in whichever project is open.
	}
	tree, err := s.Repo(item.Repo).Open()
	if err != nil {
		return nil, source.Cause(err)
	}
	defer tree.Close()
	b := &builder{tree: tree, made: map[Claim]bool{}, scripts: map[string]bool{}}
	if h := item.Handler; h != nil && h.Command != "" {
		b.follow(ScriptLines(tree, pluginRoot(c), item.Path, item.Line, h.Command, h.Args...), "")
	} else if server := item.Server; server != nil && server.Command != "" {
		b.follow(ScriptLines(tree, pluginRoot(c), item.Path, item.Line, server.Command, server.Args...), "")
	}
	return &b.report, tree.Err()
}

// Starts reports whether a file is one of the scripts that the report lists.
func (r Report) Starts(file string) bool {
	return slices.ContainsFunc(r.Runs, func(c Claim) bool { return c.File == file })
}

// FileQuery asks for the text of one of an item's files, or of a script that the item starts.
type FileQuery struct {
	ID   string `path:"id"`
	Path string `param:"path" doc:"A supporting file or script, in place of the item's own file."`
}

// Answer reads the file, with its secrets masked. No other file of the repository can be read this way.
func (q FileQuery) Answer(_ context.Context, s *index.Snapshot) (string, error) {
	text, refusal := s.ReadFile(q.ID, q.Path)
	item := s.Item(q.ID)
	if item == nil || !errors.Is(refusal, question.ErrNotFound) {
		return text, refusal
	}
	if report, err := OfItem(s, item); err != nil || report == nil || !report.Starts(q.Path) {
		return "", refusal
	}
	text, err := s.Repo(item.Repo).ReadText(q.Path)
	if err != nil {
		return "", question.Invalid("%s is not shown: %v", path.Base(q.Path), err)
	}
	return text, nil
}
