package index

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
)

// exportSchema changes only if a field is renamed or removed.
const exportSchema = 1

// Export writes the whole inventory as JSON, one entry a line. The same files and
// history give the same bytes. What .skillatlas.yaml dismisses or silences is in lists
// of its own, and so are the findings after the first of one cause.
func (s *Snapshot) Export(w io.Writer) error {
	repos := slices.Clone(s.Repos)
	for i := range repos {
		repos[i].Refreshed, repos[i].Polling, repos[i].Notice = time.Time{}, "", ""
	}
	overlaps, dismissed := question.Partition(s.Overlaps, func(o model.Overlap) bool { return o.Dismissed == "" })
	findings, silenced := question.Partition(s.Findings, func(f model.Finding) bool { return f.Silenced == "" })
	findings, repeated := model.FoldFindings(findings)

	out := &listWriter{Writer: bufio.NewWriterSize(w, 64<<10)}
	out.text(fmt.Sprintf(`{"schema":%d`, exportSchema))
	writeList(out, "repos", repos)
	writeList(out, "items", exportedItems(s))
	writeList(out, "contexts", s.Contexts)
	writeList(out, "edges", s.Edges)
	writeList(out, "overlaps", overlaps)
	writeList(out, "families", s.Families)
	writeList(out, "findings", findings)
	writeList(out, "dismissedOverlaps", dismissed)
	writeList(out, "silencedFindings", silenced)
	writeList(out, "repeatedFindings", repeated)
	writeList(out, "unread", s.Unread)
	if usage := s.Usage(); usage != nil {
		out.text(`,"usage":`)
		out.err = cmp.Or(out.err, json.NewEncoder(out).Encode(usage))
	}
	out.text("}\n")
	if out.err != nil {
		return out.err
	}
	return out.Flush()
}

// exportedItem is an item together with the date of its last commit and its usage counts.
type exportedItem struct {
	*model.Item
	Changed string `json:"changed,omitempty"`
	ExportedUse
}

func exportedItems(s *Snapshot) []exportedItem {
	s.LoadDates()
	entries := make([]exportedItem, len(s.Items))
	for i, item := range s.Items {
		entries[i] = exportedItem{Item: item, Changed: s.Changed(item), ExportedUse: s.Use(item.ID).Exported()}
	}
	return entries
}

// listWriter streams lists, so that a large export is never whole in memory.
type listWriter struct {
	*bufio.Writer
	err error
}

func (w *listWriter) text(text string) {
	if w.err == nil {
		_, w.err = w.WriteString(text)
	}
}

func writeList[T any](w *listWriter, name string, list []T) {
	w.text(`,"` + name + "\":[\n")
	encoder := json.NewEncoder(w)
	for i := 0; i < len(list) && w.err == nil; i++ {
		if i > 0 {
			w.text(",")
		}
		w.err = encoder.Encode(&list[i])
	}
	w.text("]")
}
