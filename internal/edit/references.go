package edit

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/patch"
	"github.com/skillatlas/skillatlas/index/source"
	"github.com/skillatlas/skillatlas/index/vocab"
	"github.com/skillatlas/skillatlas/internal/impact"
)

// Why says why a line that holds the old name stays as it is.
type Why string

// The reasons, starting with the one that most needs a person's look.
const (
	Unsure    Why = "unsure"
	Spelling  Why = "spelling"
	OtherPath Why = "other-path"
	OtherName Why = "other-name"
	History   Why = "history"
	PlainWord Why = "word"
)

var (
	whyOrder  = []Why{Unsure, Spelling, OtherPath, OtherName, History, PlainWord}
	whyTitles = map[Why]string{
		Unsure: "It may mean this item", Spelling: "It is spelt differently", OtherPath: "It names another file or address",
		OtherName: "It names something else", History: "It records the past", PlainWord: "It is a plain word",
	}
)

// Title says the reason in a sentence without its full stop.
func (w Why) Title() string { return whyTitles[w] }

// LeftLine is a line that still holds the old name after the patch. Its path and text are those from before.
type LeftLine struct {
	Why Why `json:"why"`
	impact.Line
}

// Leftovers is what a patch does not do about an item's old name.
type Leftovers struct {
	// Left lists the lines of the item's repository that keep the old name.
	Left []LeftLine `json:"left"`
	// Elsewhere lists the lines of other repositories, which must change there.
	Elsewhere []impact.Line `json:"elsewhere"`
	// Unsearched lists what could not be searched, and so may hold the name too.
	Unsearched []model.Unread `json:"unsearched"`
}

// Repoint makes the references to one item name another, as a merge needs. The editor must be over the first item's repository. The
// files of both items stay as they are, so that the caller can delete the first, and the second does not come to call itself.
func Repoint(e *patch.Editor, s *index.Snapshot, from, to *model.Item) (Leftovers, error) {
	r := newRewriter(e, s, from, vocab.BareName(to.Name))
	r.heir = to
	r.words = slices.Compact([]string{vocab.BareName(from.Name), pathName(from)})
	return r.rewrite()
}

// rewriter changes the references to one item.
type rewriter struct {
	editor   *patch.Editor
	snapshot *index.Snapshot
	item     *model.Item
	// words holds the item's names that change, without a prefix. newWord takes their place.
	words   []string
	newWord string
	// heir is the item that takes over in a merge, and nil in a rename.
	heir *model.Item
	// namesakes holds the items of the repository that one of the words stands for, the item itself among them.
	namesakes []*model.Item
	// onEdge holds the lines at which the call graph leads to a namesake.
	onEdge map[fileLine][]*model.Item
	// calls holds the lines that call the item or declare it in a list or a matcher.
	calls         map[fileLine]bool
	pluginFolders map[string]bool
}

type fileLine struct {
	path   string
	number int
}

// occurrence is one place at which a file holds one of the words.
type occurrence struct {
	file  string
	owner *model.Ref
	// lines holds the whole file, and number is the line's, from 1. offset is the word's place in the file.
	lines          []string
	number, offset int
	// before, written and after make up the line. word is written in the item's own letter case.
	before, written, after, word string
}

func newRewriter(e *patch.Editor, s *index.Snapshot, item *model.Item, newWord string) *rewriter {
	return &rewriter{
		editor: e, snapshot: s, item: item, newWord: newWord,
		onEdge: map[fileLine][]*model.Item{}, calls: map[fileLine]bool{}, pluginFolders: map[string]bool{},
	}
}

// home returns the file or folder that carries an item's name, given the path of its definition.
func home(item *model.Item, file string) string {
	switch item.Kind {
	case model.Skill:
		return path.Dir(file)
	case model.Plugin, model.Marketplace:
		return item.Root
	}
	return file
}

// pathName is what an item's file or folder calls it.
func pathName(item *model.Item) string {
	return strings.TrimSuffix(strings.TrimSuffix(path.Base(home(item, item.Path)), ".md"), ".agent")
}

func (r *rewriter) findNamesakes() {
	for _, other := range r.snapshot.Items {
		if other.Repo == r.item.Repo && other.Kind == model.Plugin {
			r.pluginFolders[other.Root] = true
		}
		isNamed := func(word string) bool { return vocab.BareName(other.Name) == word || pathName(other) == word }
		hasName := other.Kind.Callable() || other.Kind == model.Plugin || other.Kind == model.Marketplace || other.Kind == model.MCP
		if other.Repo != r.item.Repo || !hasName || !slices.ContainsFunc(r.words, isNamed) {
			continue
		}
		r.namesakes = append(r.namesakes, other)
		for _, edge := range r.snapshot.Graph().In(other.ID) {
			for _, at := range edge.Occurrences() {
				if r.snapshot.Item(edge.From).Repo == r.item.Repo {
					line := fileLine{at.Path, at.Line}
					r.onEdge[line] = append(r.onEdge[line], other)
					r.calls[line] = r.calls[line] || other == r.item && (edge.Type.Call() || edge.Declared)
				}
			}
		}
	}
}

// rewrite goes through every line that names the item, and either changes it or lists it.
func (r *rewriter) rewrite() (Leftovers, error) {
	r.findNamesakes()
	found := impact.Search(r.snapshot, []*model.Item{r.item})[r.item.ID]
	rest := Leftovers{Left: []LeftLine{}, Elsewhere: []impact.Line{}, Unsearched: append([]model.Unread{}, found.Unread...)}
	byFile := map[string][]impact.Line{}
	for _, line := range found.Lines {
		switch {
		case line.Repo != r.item.Repo:
			rest.Elsewhere = append(rest.Elsewhere, line)
		case r.heir != nil && line.Path == source.VerdictsFile: // What a judge said of one item does not hold for the other.
		case r.heir == nil || line.Use != impact.Own:
			byFile[line.Path] = append(byFile[line.Path], line)
		}
	}
	for file, lines := range byFile {
		text, err := r.editor.Text(file)
		if err != nil {
			return rest, err
		}
		rest.Left = append(rest.Left, r.rewriteFile(text, lines)...)
	}
	slices.SortFunc(rest.Left, func(a, b LeftLine) int {
		return cmp.Or(slices.Index(whyOrder, a.Why)-slices.Index(whyOrder, b.Why), cmp.Compare(a.Path, b.Path), a.Line.Line-b.Line.Line)
	})
	return rest, nil
}

func (r *rewriter) rewriteFile(text string, found []impact.Line) (left []LeftLine) {
	lines := strings.Split(text, "\n")
	starts := make([]int, len(lines)+1)
	for i, line := range lines {
		starts[i+1] = starts[i] + len(line) + 1
	}
	for _, line := range found {
		if line.Line < 1 || line.Line > len(lines) {
			continue
		}
		var occurrences []occurrence
		text := lines[line.Line-1]
		for _, word := range r.words {
			for _, at := range impact.Offsets(text, word) {
				occurrences = append(occurrences, occurrence{
					file: line.Path, owner: line.Item, lines: lines, number: line.Line, offset: starts[line.Line-1] + at,
					before: text[:at], written: text[at : at+len(word)], after: text[at+len(word):], word: word,
				})
			}
		}
		namesItem := slices.ContainsFunc(occurrences, func(o occurrence) bool { return r.decide(o, false) == "" })
		var reasons []Why
		for _, o := range occurrences {
			why := r.decide(o, namesItem)
			if why == "" {
				why = r.replace(o)
			}
			if why != "" {
				reasons = append(reasons, why)
			}
		}
		if r.isRespelt(text) {
			reasons = append(reasons, Spelling)
		}
		if at := slices.IndexFunc(whyOrder, func(why Why) bool { return slices.Contains(reasons, why) }); at >= 0 {
			left = append(left, LeftLine{whyOrder[at], line})
		}
	}
	return left
}

// isRespelt reports whether a line holds a hyphenated word with spaces or underscores.
func (r *rewriter) isRespelt(line string) bool {
	return slices.ContainsFunc(r.words, func(word string) bool {
		holdsWith := func(joint string) bool { return impact.Offsets(line, strings.ReplaceAll(word, "-", joint)) != nil }
		return strings.Contains(word, "-") && (holdsWith(" ") || holdsWith("_"))
	})
}

// decide returns why an occurrence stays, or "" if it stands for the item. namesItem tells whether its line is sure to name the item.
func (r *rewriter) decide(o occurrence, namesItem bool) Why {
	if o.isPath() {
		return r.decidePath(o)
	}
	why := r.decideName(o, namesItem)
	if name := strings.ToLower(path.Base(o.file)); why == "" && (strings.HasPrefix(name, "changelog") || name == "release-notes.md") &&
		r.onEdge[fileLine{o.file, o.number}] == nil {
		return History
	}
	return why
}

// replace puts the new name in the place of an occurrence, or says why it cannot.
func (r *rewriter) replace(o occurrence) Why {
	from, text := o.offset, inCaseOf(o.written, o.word, r.newWord)
	switch heir := r.heir; {
	case heir == nil:
	case o.owner != nil && o.owner.ID == heir.ID, heir.Kind.Namespace() != r.item.Kind.Namespace():
		return Unsure
	case o.isPath():
		// Only the last part of the path changes, so the file must be there under the same parent.
		beside := path.Join(path.Dir(home(r.item, r.item.Path)), path.Base(home(heir, heir.Path)))
		if heir.Repo != r.item.Repo || heir.Kind != r.item.Kind || beside != home(heir, heir.Path) ||
			heir.Kind == model.Skill && r.editor.Tree().Missing(beside+o.pathTail()) {
			return Unsure
		}
		text = pathName(heir)
	case o.prefix() != "" && r.isOwnPrefix(o) || heir.Plugin != r.item.Plugin || heir.Kind == model.Command:
		if text = heir.Name; r.isOwnPrefix(o) {
			from -= len(o.prefix())
		}
	}
	r.editor.Replace(o.file, from, o.offset+len(o.written), text)
	return ""
}

// inCaseOf writes a new word as the old one was written: as it is, in capitals, or with capital first letters.
func inCaseOf(written, word, newWord string) string {
	for _, style := range letterCases {
		if style(word) == written {
			return style(newWord)
		}
	}
	return ""
}

var letterCases = []func(string) string{
	func(word string) string { return word }, capitalised, strings.ToUpper,
}

func capitalised(word string) string {
	parts := strings.Split(word, "-")
	for i, part := range parts {
		if part != "" {
			parts[i] = strings.ToUpper(part[:1]) + part[1:]
		}
	}
	return strings.Join(parts, "-")
}
