package pages

import (
	"cmp"
	"errors"
	"path"
	"slices"

	"github.com/a-h/templ"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/internal/detail"
	"github.com/skillatlas/skillatlas/views"
)

func (v *visit) subject() (views.Subject, error) {
	about, err := v.Detail()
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

func (v *visit) editorLink(id string) string { return v.Outside.EditorLink(v.Snapshot, id) }

// showOnItem is show for a page about one item.
func showOnItem[T any](ask func(*visit) (T, error), view func(views.Frame, views.Subject, T) templ.Component) builder {
	return func(v *visit) (Result, error) {
		subject, err := v.subject()
		if err != nil {
			return Result{}, err
		}
		answer, err := ask(v)
		return ok(view(v.frame, subject, answer)), err
	}
}

var itemPage = showOnItem(func(v *visit) (views.Background, error) {
	calls, err := flowPreview(v.Snapshot, v.ID)
	if err != nil {
		return views.Background{}, err
	}
	guide, err := v.Install()
	if err != nil {
		return views.Background{}, err
	}
	history, err := v.History()
	background := views.Background{Commits: history.Commits, Calls: calls, Install: guide}
	if start, err := v.AgentStart(); err == nil && !v.Snapshot.Item(v.ID).ForOthers() { // only an agent of Claude Code has one
		background.Start = &start
	}
	return background, err
}, views.Item)

// document reads the file that the request names, or else the item's own.
func (v *visit) document() (views.Document, error) {
	name := cmp.Or(v.Text("path"), v.Snapshot.Item(v.ID).Path)
	text, err := v.Outside.ReadFile(v.Snapshot, v.ID, name)
	if errors.Is(err, question.ErrInvalid) {
		return views.Document{Path: name, Refusal: err.Error()}, nil
	}
	return views.Document{Path: name, Text: text}, err
}

var sourcePage = showOnItem((*visit).document, views.Source)

var filePage = showOnItem((*visit).document, func(f views.Frame, s views.Subject, d views.Document) templ.Component {
	if path.Ext(d.Path) == ".md" && d.Text != "" {
		return views.File(f, s, d)
	}
	return views.Source(f, s, d)
})
