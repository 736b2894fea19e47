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
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/internal/detail"
	"github.com/skillatlas/skillatlas/internal/impact"
	"github.com/skillatlas/skillatlas/internal/install"
	"github.com/skillatlas/skillatlas/internal/review"
)

// outside does the I/O that pages and the API ask for.
type outside struct {
	shared   bool
	reviewer *review.Reviewer
	// conn is the request's connection.
	conn net.Conn
}

func (outside) History(ctx context.Context, s *index.Snapshot, id string) (detail.History, error) {
	return detail.HistoryOf(ctx, s, id)
}

func (outside) Impact(s *index.Snapshot, id string, only impact.Use, window question.Page) (impact.Report, error) {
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
