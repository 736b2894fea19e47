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
	subject.Hosted = r.snapshot.HostedURL(item.Repo, item.Path, item.Line)
	for _, repo := range r.snapshot.Repos {
		if repo.Name == item.Repo && repo.Dir != "" && !r.Shared {
			subject.Editor = editorLink(repo.Dir, item)
		}
	}
	return subject, nil
}

// editorLink is in the form that VS Code registers, on every system.
func editorLink(dir string, item *model.Item) string {
	file := strings.TrimPrefix(path.Join(filepath.ToSlash(dir), item.Path), "/")
	return (&url.URL{Scheme: "vscode", Host: "file", Path: "/" + file + ":" + strconv.Itoa(item.Line)}).String()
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

var itemPage = showOnItem(func(r *request) (views.Background, error) {
	history, err := r.history()
	background := views.Background{Commits: history.Commits}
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
