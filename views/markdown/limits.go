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
	// maxDepth is the deepest allowed nesting of block quotes, lists and list items.
	maxDepth = 32
	// maxMarks is the most emphasis, link and code delimiters that are parsed in one paragraph.
	maxMarks = 500
	// maxCells is the most table cells that are parsed in one document, counting the empty cells that pad short rows.
	maxCells = 20_000
	// maxDefinitions is the most lines that a paragraph may have for its link definitions to be parsed.
	maxDefinitions = 1000
)

// depthLimitedParser stops block quotes and lists from nesting deeper than maxDepth.
type depthLimitedParser struct{ parser.BlockParser }

func (l depthLimitedParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	depth := 0
	for node := parent.Parent(); node != nil; node = node.Parent() {
		depth++
	}
	if depth >= maxDepth {
		return nil, parser.NoChildren
	}
	return l.BlockParser.Open(parent, reader, pc)
}

// inlineMarkLimiter runs before the other inline parsers. Once a block has maxMarks marks, it turns the rest of each line into plain text.
type inlineMarkLimiter struct {
	block ast.Node
	marks int
}

func (*inlineMarkLimiter) Trigger() []byte { return []byte("*_~![]`<") }

func (l *inlineMarkLimiter) Parse(block ast.Node, reader text.Reader, _ parser.Context) ast.Node {
	if block != l.block {
		*l = inlineMarkLimiter{block: block}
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

// tableCellLimiter does not turn a paragraph into a table if the document could then have more than maxCells cells.
type tableCellLimiter struct {
	tables parser.ParagraphTransformer
	cells  int
}

func (l *tableCellLimiter) Transform(paragraph *ast.Paragraph, reader text.Reader, pc parser.Context) {
	lines, pipes := paragraph.Lines(), 0
	for _, line := range lines.Sliced(0, lines.Len()) {
		pipes = max(pipes, bytes.Count(line.Value(reader.Source()), []byte("|")))
	}
	if cells := l.cells + pipes*lines.Len(); cells <= maxCells {
		l.cells = cells
		l.tables.Transform(paragraph, reader, pc)
	}
}

// linkDefinitionLimiter looks for link definitions in short paragraphs only.
type linkDefinitionLimiter struct{}

func (linkDefinitionLimiter) Transform(paragraph *ast.Paragraph, reader text.Reader, pc parser.Context) {
	if paragraph.Lines().Len() <= maxDefinitions {
		parser.LinkReferenceParagraphTransformer.Transform(paragraph, reader, pc)
	}
}
