package web

import (
	"context"
	"net"
	"net/url"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/changes"
	"github.com/skillatlas/skillatlas/internal/impact"
	"github.com/skillatlas/skillatlas/internal/install"
)

// outside does the I/O that pages and the API ask for. Search, CheckDraft and Respond are the Live's own.
type outside struct {
	*index.Live
	shared   bool
	reviewer *changes.Reviewer
	// conn is the request's connection.
	conn net.Conn
}

func (outside) History(ctx context.Context, s *index.Snapshot, id string) (model.History, error) {
	return s.History(ctx, id)
}

func (outside) Impact(s *index.Snapshot, id string, only impact.Use, window model.Window) (impact.Report, error) {
	return impact.Of(s, id, only, window)
}

func (outside) Install(s *index.Snapshot, id string) (install.Guide, error) { return install.Of(s, id) }

func (outside) ReadFile(s *index.Snapshot, id, name string) (string, error) {
	return s.ReadFile(id, name)
}

// EditorLink is in the form that VS Code registers, on every system. It is
// empty unless the item's file is on the reader's machine.
func (o outside) EditorLink(s *index.Snapshot, id string) string {
	item := s.Item(id)
	for _, repo := range s.Repos {
		if repo.Name == item.Repo && repo.Dir != "" && !o.shared {
			file := strings.TrimPrefix(path.Join(filepath.ToSlash(repo.Dir), item.Path), "/")
			return (&url.URL{Scheme: "vscode", Host: "file", Path: "/" + file + ":" + strconv.Itoa(item.Line)}).String()
		}
	}
	return ""
}
