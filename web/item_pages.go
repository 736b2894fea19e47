package web

import (
	"cmp"
	"errors"
	"net/url"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/views"
)

func (r *request) subject() (views.Subject, error) {
	detail, err := r.detail()
	if err != nil {
		return views.Subject{}, err
	}
	item := detail.Item
	subject := views.Subject{Detail: detail, ItemAt: func(file string) *model.Item { return r.snapshot.ItemAt(item.Repo, file) }}
	subject.Hosted, subject.Editor = r.snapshot.HostedURL(item.Repo, item.Path, item.Line), r.editorLink(item.ID)
	return subject, nil
}

// editorLink is in the form that VS Code registers, on every system. It is
// empty unless the item's file is on the reader's machine.
func (r *request) editorLink(id string) string {
	item := r.snapshot.Item(id)
	for _, repo := range r.snapshot.Repos {
		if repo.Name == item.Repo && repo.Dir != "" && !r.Shared {
			file := strings.TrimPrefix(path.Join(filepath.ToSlash(repo.Dir), item.Path), "/")
			return (&url.URL{Scheme: "vscode", Host: "file", Path: "/" + file + ":" + strconv.Itoa(item.Line)}).String()
		}
	}
	return ""
}

// showOnItem is show for a page about one item.
func showOnItem[T any](ask func(*request) (T, error), view func(views.Frame, views.Subject, T) templ.Component) page {
	return func(r *request) (templ.Component, error) {
		subject, err := r.subject()
		if err != nil {
			return nil, err
		}
		answer, err := ask(r)
		return view(r.frame(), subject, answer), err
	}
}

// previewBreadth keeps the drawing on an item's page from hiding its body.
const previewBreadth = 3

var itemPage = showOnItem(func(r *request) (views.Background, error) {
	calls, err := r.snapshot.Flow(r.id(), model.FlowOptions{Depth: 1, Breadth: previewBreadth, Direction: model.Both})
	if err != nil {
		return views.Background{}, err
	}
	history, err := r.history()
	background := views.Background{Commits: history.Commits, Calls: calls}
	if start, err := r.agentStart(); err == nil { // only an agent has one
		background.Start = &start
	}
	return background, err
}, views.Item)

// document reads the file that the request names, or else the item's own.
func (r *request) document() (views.Document, error) {
	name := cmp.Or(r.text("path"), r.snapshot.Item(r.id()).Path)
	text, err := r.snapshot.ReadFile(r.id(), name)
	if errors.Is(err, index.ErrInvalid) {
		return views.Document{Path: name, Refusal: err.Error()}, nil
	}
	return views.Document{Path: name, Text: text}, err
}

var sourcePage = showOnItem((*request).document, views.Source)

var filePage = showOnItem((*request).document, func(f views.Frame, s views.Subject, d views.Document) templ.Component {
	if path.Ext(d.Path) == ".md" && d.Text != "" {
		return views.File(f, s, d)
	}
	return views.Source(f, s, d)
})
