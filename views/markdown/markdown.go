// Package markdown renders a repository's Markdown, which is untrusted.
package markdown

import (
	"bytes"
	"context"
	"io"
	"regexp"
	"slices"

	"github.com/a-h/templ"
	"github.com/microcosm-cc/bluemonday"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/skillatlas/skillatlas/views/link"
)

// MaxSize is the longest text that is rendered. A longer one is shown as it is.
const MaxSize = 512 << 10

// Resolver gives the address for a relative link, or "" if it leads to
// nothing that has a page. An empty target means the document itself.
type Resolver func(target string) string

var policy = func() *bluemonday.Policy {
	p := bluemonday.NewPolicy()
	p.AllowElements("p", "br", "hr", "blockquote", "ul", "ol", "li", "strong", "em", "del", "code", "pre", "span",
		"h2", "h3", "h4", "h5", "h6", "table", "thead", "tbody", "tr", "th", "td")
	p.AllowAttrs("href").OnElements("a")
	p.AllowAttrs("id").Matching(regexp.MustCompile(`^`+idPrefix)).OnElements("h2", "h3", "h4", "h5", "h6")
	p.AllowAttrs("class").Matching(regexp.MustCompile(`^[a-z0-9-]+$`)).OnElements("span", "pre")
	p.AllowAttrs("title").OnElements("span")
	p.AllowAttrs("tabindex").Matching(regexp.MustCompile(`^0$`)).OnElements("pre", "table")
	p.AllowAttrs("start").Matching(bluemonday.Integer).OnElements("ol")
	p.AllowAttrs("align").Matching(bluemonday.CellAlign).OnElements("th", "td")
	p.AllowURLSchemes("http", "https", "mailto")
	p.AllowRelativeURLs(true)
	p.RequireNoReferrerOnFullyQualifiedLinks(true)
	return p
}()

// Render turns Markdown into safe HTML.
func Render(text string, resolve Resolver) templ.Component {
	return templ.ComponentFunc(func(ctx context.Context, w io.Writer) error {
		href := func(address string) string { return link.Href(ctx, address) }
		code := &nodeRenderer{budget: highlightBudget}
		if link.InCatalogue(ctx) {
			// Colours would take a third of the time of a large catalogue, and the lexers' time limits would make its bytes vary.
			code.budget = 0
		}
		html, ok := markdownToHTML(text, &documentRewriter{resolve: resolve, href: href}, code)
		if !ok {
			html = []byte("<pre>" + templ.EscapeString(text) + "</pre>")
		}
		return policy.SanitizeReaderToWriter(bytes.NewReader(html), w)
	})
}

// HeadingIDs returns the ids that Render gives to the headings of a text.
func HeadingIDs(source string) map[string]bool {
	if len(source) > MaxSize {
		return nil
	}
	defer func() { _ = recover() }() // Render shows such a text without headings.
	r := &documentRewriter{href: func(string) string { return "" }}
	newParser(r).Parse(text.NewReader([]byte(source)))
	return r.headings
}

func markdownToHTML(text string, r *documentRewriter, code *nodeRenderer) (html []byte, ok bool) {
	if len(text) > MaxSize {
		return nil, false
	}
	defer func() { _ = recover() }() // a panic leaves ok false
	var out bytes.Buffer
	err := goldmark.New(
		goldmark.WithParser(newParser(r)),
		goldmark.WithExtensions(extension.TaskList),
		goldmark.WithRendererOptions(renderer.WithNodeRenderers(
			util.Prioritized(code, 0),
			util.Prioritized(extension.NewStrikethroughHTMLRenderer(), 1),
			util.Prioritized(extension.NewTableHTMLRenderer(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)), 1),
		)),
	).Convert([]byte(text), &out)
	return out.Bytes(), err == nil
}

// newParser makes a parser for one document.
func newParser(r *documentRewriter) parser.Parser {
	// Without the parsers of raw HTML, a prompt's <example> tags stay in view as text.
	blocks := slices.DeleteFunc(parser.DefaultBlockParsers(), func(p util.PrioritizedValue) bool {
		return p.Value == parser.NewHTMLBlockParser()
	})
	inlines := slices.DeleteFunc(parser.DefaultInlineParsers(), func(p util.PrioritizedValue) bool {
		return p.Value == parser.NewRawHTMLParser()
	})
	for i, inline := range inlines {
		if inline.Value == parser.NewEmphasisParser() {
			inlines[i].Value = cjkEmphasisParser{parser.NewEmphasisParser()}
		}
	}
	inlines = append(inlines, util.Prioritized(cjkEmphasisParser{extension.NewStrikethroughParser()}, 500))
	for i, block := range blocks {
		if block.Value == parser.NewBlockquoteParser() || block.Value == parser.NewListParser() {
			blocks[i].Value = depthLimitedParser{block.Value.(parser.BlockParser)}
		}
	}
	return parser.NewParser(
		parser.WithBlockParsers(blocks...),
		parser.WithInlineParsers(append(inlines, util.Prioritized(&inlineMarkLimiter{}, -1))...),
		parser.WithParagraphTransformers(util.Prioritized(linkDefinitionLimiter{}, 0),
			util.Prioritized(&tableCellLimiter{tables: extension.NewTableParagraphTransformer()}, 1)),
		parser.WithASTTransformers(util.Prioritized(extension.NewTableASTTransformer(), 0),
			util.Prioritized(r, 1)),
	)
}
