// Package impact tells what renaming or removing an item would affect. Besides following the call graph, it searches the files
// for the item's names, so that it also lists calls that the graph missed.
package impact

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/internal/flow"
)

// Use is how a line names an item.
type Use string

// The uses, starting with the one that a rename is most likely to break.
const (
	Call     Use = "call"
	MayCall  Use = "may-call"
	Declared Use = "declared" // a permission, a matcher, an import or a dependency
	Named    Use = "named"    // written like a name, or not an everyday word
	Namesake Use = "namesake" // probably about another item of that name
	Word     Use = "word"     // the same word, with no sign that it is meant as a name
	Own      Use = "own"      // in the item's own files
)

// Uses lists every use in the order of display.
func Uses() []Use { return []Use{Call, MayCall, Declared, Named, Namesake, Word, Own} }

var useTitles = map[Use]string{
	Call: "Calls", MayCall: "May call", Declared: "Declared", Named: "Named",
	Namesake: "Perhaps a namesake", Word: "As plain words", Own: "In its own files",
}

// Title is the heading for the lines of a use.
func (u Use) Title() string { return useTitles[u] }

// Covered says which files a search covers.
const Covered = "Every text file is searched, except those that git ignores, excluded ones, and private ones such as .env."

// Report is the callers of an item, and every line that names it.
type Report struct {
	flow.Impact
	// Clear is true only if every file was searched, and no file but the item's own names it.
	Clear bool  `json:"clear"`
	Lines Lines `json:"lines"`
	// Covered says which files a search covers.
	Covered string `json:"covered"`
	// Unsearched holds the first of the files and folders among them that could not be searched, and so may name the item.
	Unsearched      []model.Unread `json:"unsearched"`
	UnsearchedTotal int            `json:"unsearchedTotal"`
}

// Lines is one page of the lines that name the item. Its counts ignore the filter.
type Lines struct {
	question.Paging
	// Elsewhere counts the lines outside the item's own files.
	Elsewhere int              `json:"elsewhere"`
	Uses      []question.Count `json:"uses"`
	List      []Line           `json:"list"`
}

// Line is one line that names the item.
type Line struct {
	Use  Use    `json:"use"`
	Repo string `json:"repo"`
	Path string `json:"path"`
	Line int    `json:"line"`
	// Text is masked, and cut around the name.
	Text model.Marked `json:"text"`
	// Whole is the masked line, uncut.
	Whole string `json:"-"`
	// Item is the one that the file belongs to, if any.
	Item *model.Ref `json:"item,omitempty"`
	// Type is that of the line's edge, if it has one.
	Type model.EdgeType `json:"type,omitempty"`
}

// Of reports on the item with an id. The page cuts both the callers and the
// lines, and only, unless empty, keeps the lines of one use.
func Of(s *index.Snapshot, id string, only Use, page question.Page) (Report, error) {
	return report(s, Query{id, only, page}, func(hits []*hit) ([]*hit, question.Paging) { return question.Cut(hits, page) })
}

func report(s *index.Snapshot, q Query, cut func([]*hit) ([]*hit, question.Paging)) (Report, error) {
	callers, err := flow.CallersOf(s, q.ID, q.Page)
	if err != nil {
		return Report{}, err
	}
	found := searchAll(s, []*model.Item{s.Item(q.ID)})[0]

	report := Report{Impact: callers, Covered: Covered, UnsearchedTotal: len(found.unread), Lines: Lines{Uses: []question.Count{}}}
	report.Unsearched, _ = question.Cut(found.unread, question.Page{})
	byUse := map[Use][]*hit{}
	for _, h := range found.hits {
		byUse[h.use] = append(byUse[h.use], h)
	}
	var hits []*hit
	for _, use := range Uses() {
		if count := len(byUse[use]); count > 0 {
			report.Lines.Uses = append(report.Lines.Uses, question.Count{Value: string(use), Count: count})
		}
		if cmp.Or(q.Use, use) == use {
			hits = append(hits, byUse[use]...)
		}
	}
	report.Lines.Elsewhere = len(found.hits) - len(byUse[Own])
	report.Clear = report.Lines.Elsewhere == 0 && report.Total == 0 && report.UnsearchedTotal == 0
	hits, report.Lines.Paging = cut(hits)
	report.Lines.List = linesOf(hits)
	return report, nil
}

func linesOf(hits []*hit) []Line {
	lines := make([]Line, len(hits))
	for i, h := range hits {
		lines[i] = h.line()
	}
	return lines
}

func (h *hit) line() Line {
	line := Line{Use: h.use, Repo: h.repo, Path: h.path, Line: h.number, Type: h.edge, Whole: h.text}
	if h.owner != nil {
		line.Item = new(h.owner.Ref())
	}
	// Only a little text is kept before the name, so that the name is visible on a narrow screen.
	const charsBefore, charsAfter = 60, 160
	before := []rune(strings.TrimLeft(h.text[max(h.start-8*charsBefore, 0):h.start], " \t"))
	if len(before) > charsBefore {
		before = append([]rune("…"), before[len(before)-charsBefore:]...)
	}
	line.Text = slices.DeleteFunc(model.Marked{
		{Text: string(before)}, {Text: h.text[h.start:h.end], Marked: true},
		{Text: model.Shorten(strings.TrimRight(h.text[h.end:], " \t"), charsAfter)},
	}, func(span model.Span) bool { return span.Text == "" })
	return line
}
