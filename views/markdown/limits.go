package markdown

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// goldmark's running time is quadratic in each of these quantities, so without limits a small file could take minutes to render. Markup
// past a limit is shown as plain text.
const (
	// maxDepth is how deep quotes, lists and their items nest.
	maxDepth = 32
	// maxMarks is how many marks of emphasis, links and code one paragraph has.
	maxMarks = 500
	// maxCells is how many table cells one document has, with short rows filled.
	maxCells = 20_000
	// maxDefinitions is how many lines a block of link definitions has.
	maxDefinitions = 1000
)

// depthLimit stops block quotes and lists from nesting deeper than maxDepth.
type depthLimit struct{ parser.BlockParser }

func (l depthLimit) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	depth := 0
	for node := parent.Parent(); node != nil; node = node.Parent() {
		depth++
	}
	if depth >= maxDepth {
		return nil, parser.NoChildren
	}
	return l.BlockParser.Open(parent, reader, pc)
}

// markLimit runs before the other inline parsers. Once a block has maxMarks marks, it turns the rest of each line into plain text.
type markLimit struct {
	block ast.Node
	marks int
}

func (*markLimit) Trigger() []byte { return []byte("*_~![]`<") }

func (l *markLimit) Parse(block ast.Node, reader text.Reader, _ parser.Context) ast.Node {
	if block != l.block {
		*l = markLimit{block: block}
	}
	l.marks++
	if l.marks <= maxMarks {
		return nil
	}
	line, segment := reader.PeekLine()
	length := len(bytes.TrimRight(line, "\r\n"))
	reader.Advance(length)
	return ast.NewTextSegment(segment.WithStop(segment.Start + length))
}

// cellLimit does not turn a paragraph into a table if the document could then have more than maxCells cells.
type cellLimit struct {
	tables parser.ParagraphTransformer
	cells  int
}

func (l *cellLimit) Transform(paragraph *ast.Paragraph, reader text.Reader, pc parser.Context) {
	lines, pipes := paragraph.Lines(), 0
	for _, line := range lines.Sliced(0, lines.Len()) {
		pipes = max(pipes, bytes.Count(line.Value(reader.Source()), []byte("|")))
	}
	if cells := l.cells + pipes*lines.Len(); cells <= maxCells {
		l.cells = cells
		l.tables.Transform(paragraph, reader, pc)
	}
}

// definitionLimit looks for link definitions in short paragraphs only.
type definitionLimit struct{}

func (definitionLimit) Transform(paragraph *ast.Paragraph, reader text.Reader, pc parser.Context) {
	if paragraph.Lines().Len() <= maxDefinitions {
		parser.LinkReferenceParagraphTransformer.Transform(paragraph, reader, pc)
	}
}
