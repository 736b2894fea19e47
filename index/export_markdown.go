package index

import (
	"cmp"
	"fmt"
	"io"
	"net/url"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/model"
)

// ExportMarkdown writes the inventory as one table, for a README. It leaves out fixtures, templates and what cannot load. With
// one repository, each name links to its file from the repository's top folder.
func (s *Snapshot) ExportMarkdown(w io.Writer) error {
	items := slices.DeleteFunc(slices.Clone(s.Items), func(item *model.Item) bool { return item.Aside != "" || !item.Status.Usable() })
	kinds := model.Kinds()
	slices.SortFunc(items, func(a, b *model.Item) int {
		return cmp.Or(slices.Index(kinds, a.Kind)-slices.Index(kinds, b.Kind), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Repo, b.Repo),
			cmp.Compare(a.Path, b.Path), a.Line-b.Line, cmp.Compare(a.StableKey, b.StableKey))
	})
	several := len(s.Repos) > 1
	var out strings.Builder
	out.WriteString(display.Either(several, "| Name | Kind | Description | Where |\n|---|---|---|---|\n",
		"| Name | Kind | Description |\n|---|---|---|\n"))
	for _, item := range items {
		cells := []string{display.EscapeCode(item.Name), string(item.Kind), display.EscapeProse(item.Description)}
		if several {
			cells = append(cells, display.EscapeCode(item.Repo+"/"+item.Path))
		} else {
			cells[0] = fmt.Sprintf("[%s](%s)", cells[0], relativeLink(item.Path))
		}
		for _, cell := range cells {
			out.WriteString("| " + strings.ReplaceAll(cell, "|", `\|`) + " ") // A bar ends a cell even inside a code span.
		}
		out.WriteString("|\n")
	}
	_, err := io.WriteString(w, out.String())
	return err
}

// relativeLink escapes a path so that no part of it is read as a scheme, an entity or the end of the link.
func relativeLink(file string) string {
	return strings.NewReplacer("%2F", "/", "+", "%20").Replace(url.QueryEscape(file))
}
