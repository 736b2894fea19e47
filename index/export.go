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

// exportSchema is the version of the JSON export format. It changes only if a field is renamed or removed.
const exportSchema = 1

// Export writes the whole inventory as JSON, one entry per line. The same files and git history always give the same
// bytes. Separate lists hold the overlaps and findings that .skillatlas.yaml hides, and the findings that repeat the
// cause of an earlier finding.
func (s *Snapshot) Export(w io.Writer) error {
	repos := slices.Clone(s.Repos)
	for i := range repos {
		repos[i].Refreshed, repos[i].Polling, repos[i].Notice = time.Time{}, "", ""
	}
	overlaps, dismissed := question.Partition(s.Overlaps, func(o model.Overlap) bool { return o.Dismissed == "" })
	findings, silenced := question.Partition(s.Findings, func(f model.Finding) bool { return f.Silenced == "" })
	findings, repeated := model.FoldFindings(findings)

	out := &jsonListWriter{Writer: bufio.NewWriterSize(w, 64<<10)}
	out.writeText(fmt.Sprintf(`{"schema":%d`, exportSchema))
	writeJSONList(out, "repos", repos)
	writeJSONList(out, "items", exportedItems(s))
	writeJSONList(out, "contexts", s.Contexts)
	writeJSONList(out, "edges", s.Edges)
	writeJSONList(out, "overlaps", overlaps)
	writeJSONList(out, "families", s.Families)
	writeJSONList(out, "findings", findings)
	writeJSONList(out, "dismissedOverlaps", dismissed)
	writeJSONList(out, "silencedFindings", silenced)
	writeJSONList(out, "repeatedFindings", repeated)
	writeJSONList(out, "unread", s.Unread)
	if usage := s.Usage(); usage != nil {
		out.writeText(`,"usage":`)
		out.err = cmp.Or(out.err, json.NewEncoder(out).Encode(usage))
	}
	out.writeText("}\n")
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

// jsonListWriter writes JSON lists element by element, so that a large export never has to fit in memory.
type jsonListWriter struct {
	*bufio.Writer
	err error
}

func (w *jsonListWriter) writeText(text string) {
	if w.err == nil {
		_, w.err = w.WriteString(text)
	}
}

func writeJSONList[T any](w *jsonListWriter, name string, list []T) {
	w.writeText(`,"` + name + "\":[\n")
	encoder := json.NewEncoder(w)
	for i := 0; i < len(list) && w.err == nil; i++ {
		if i > 0 {
			w.writeText(",")
		}
		w.err = encoder.Encode(&list[i])
	}
	w.writeText("]")
}
