package pages

import (
	"cmp"
	"errors"
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/internal/detail"
	"github.com/skillatlas/skillatlas/internal/health"
	"github.com/skillatlas/skillatlas/internal/install"
	"github.com/skillatlas/skillatlas/internal/vet"
	"github.com/skillatlas/skillatlas/views"
)

// loadItemHeader gathers what the header of every page about one item shows.
func (v *pageRequest) loadItemHeader() (views.Subject, error) {
	about, err := detail.Of(v.Snapshot, v.ID)
	if err != nil {
		return views.Subject{}, err
	}
	if c := v.frame.Catalogue; c != nil && !c.Findings {
		about.Findings, about.Rivals, about.Broad = nil, nil, 0
	}
	item := about.Item
	subject := views.Subject{Detail: about, ItemAt: func(file string) *model.Item { return v.Snapshot.ItemAt(item.Repo, file) }}
	subject.Hosted, subject.Editor = detail.HostedURL(v.Snapshot, item.Repo, item.Path, item.Line), v.editorLink(item.ID)
	if at := slices.IndexFunc(v.Snapshot.Repos, func(r model.Repo) bool { return r.Name == item.Repo }); at >= 0 {
		subject.Repo = v.Snapshot.Repos[at]
	}
	return subject, nil
}

// editorLink returns the address that opens an item's file in VS Code, on every operating system.
// It is empty unless the file is on the reader's machine.
func (v *pageRequest) editorLink(id string) string {
	item := v.Snapshot.Item(id)
	dir := v.Snapshot.Repo(item.Repo).Dir
	if !v.EditorLinks || dir == "" {
		return ""
	}
	file := strings.TrimPrefix(path.Join(filepath.ToSlash(dir), item.Path), "/")
	return (&url.URL{Scheme: "vscode", Host: "file", Path: "/" + file + ":" + strconv.Itoa(item.Line)}).String()
}

// newItemPageBuilder returns the builder of a page about one item. The view receives the item's details as well as the result of ask.
func newItemPageBuilder[T any](ask func(*pageRequest) (T, error), view func(views.Frame, views.Subject, T) templ.Component) pageBuilder {
	return func(v *pageRequest) (Result, error) {
		subject, err := v.loadItemHeader()
		if err != nil {
			return Result{}, err
		}
		answer, err := ask(v)
		return okResult(view(v.frame, subject, answer)), err
	}
}

var itemPage = newItemPageBuilder(func(v *pageRequest) (views.ItemExtras, error) {
	calls, err := flowPreview(v.Snapshot, v.ID)
	if err != nil {
		return views.ItemExtras{}, err
	}
	background := views.ItemExtras{Calls: calls, InstallFirst: v.Shared || v.Catalogue != nil}
	guide, made := v.Guides[v.ID]
	if !made {
		if guide, err = install.Of(v.Snapshot, v.ID); err != nil {
			return background, err
		}
	}
	background.Install = guide
	if background.Vet, err = v.vetItem(); err != nil {
		background.Unvetted = err.Error()
	}
	// AgentStartOf fails for anything but an agent, and its answer holds only for the agents that Claude Code reads.
	if start, err := health.AgentStartOf(v.Snapshot, v.ID); err == nil && !v.Snapshot.Item(v.ID).ForOthers() {
		background.Start = &start
	}
	if !v.History {
		return background, nil
	}
	history, err := detail.HistoryOf(v.ctx, v.Snapshot, v.ID)
	background.Commits = history.Commits
	return background, err
}, views.Item)

// vetItem tells what the item runs. A catalogue's reader has other extensions than ours, so there a plugin is compared with nothing.
func (v *pageRequest) vetItem() (*vet.Report, error) {
	item := v.Snapshot.Item(v.ID)
	if item.Kind != model.Plugin || v.frame.Catalogue != nil {
		return vet.OfItem(v.Snapshot, item)
	}
	report, err := vet.Query{Plugin: item.ID}.Answer(v.ctx, v.Snapshot)
	return &report, err
}

// readRequestedDocument reads the file that the parameter "path" names or, without one, the item's own file.
func (v *pageRequest) readRequestedDocument() (views.Document, error) {
	name := cmp.Or(v.Query.Get("path"), v.Snapshot.Item(v.ID).Path)
	text, err := vet.FileQuery{ID: v.ID, Path: name}.Answer(v.ctx, v.Snapshot)
	if errors.Is(err, question.ErrInvalid) {
		return views.Document{Path: name, Refusal: err.Error()}, nil
	}
	return views.Document{Path: name, Text: text}, err
}

var sourcePage = newItemPageBuilder((*pageRequest).readRequestedDocument, views.Source)

var filePage = newItemPageBuilder((*pageRequest).readRequestedDocument,
	func(f views.Frame, s views.Subject, d views.Document) templ.Component {
		if path.Ext(d.Path) == ".md" && d.Text != "" {
			return views.File(f, s, d)
		}
		return views.Source(f, s, d)
	})
