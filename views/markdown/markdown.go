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
	"github.com/yuin/goldmark/util"
)

// MaxSize is the longest text that is rendered. A longer one is shown as it is.
const MaxSize = 512 << 10

// Resolver gives the address for a relative link, or "" if it leads to
// nothing that has a page.
type Resolver func(target string) string

var policy = func() *bluemonday.Policy {
	p := bluemonday.NewPolicy()
	p.AllowElements("p", "br", "hr", "blockquote", "ul", "ol", "li", "strong", "em", "del", "code", "pre", "span",
		"h2", "h3", "h4", "h5", "h6", "table", "thead", "tbody", "tr", "th", "td")
	p.AllowAttrs("href").OnElements("a")
	p.AllowAttrs("id").Matching(regexp.MustCompile(`^`+idPrefix)).OnElements("h2", "h3", "h4", "h5", "h6")
	p.AllowAttrs("class").Matching(regexp.MustCompile(`^[a-z0-9-]+$`)).OnElements("span", "pre")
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
	return templ.ComponentFunc(func(_ context.Context, w io.Writer) error {
		html, ok := convert(text, resolve)
		if !ok {
			html = []byte("<pre>" + templ.EscapeString(text) + "</pre>")
		}
		return policy.SanitizeReaderToWriter(bytes.NewReader(html), w)
	})
}

func convert(text string, resolve Resolver) (html []byte, ok bool) {
	if len(text) > MaxSize {
		return nil, false
	}
	defer func() { _ = recover() }() // a panic leaves ok false
	// Without the parsers of raw HTML, a prompt's <example> tags stay in view as text.
	blocks := slices.DeleteFunc(parser.DefaultBlockParsers(), func(p util.PrioritizedValue) bool { return p.Value == parser.NewHTMLBlockParser() })
	inlines := slices.DeleteFunc(parser.DefaultInlineParsers(), func(p util.PrioritizedValue) bool { return p.Value == parser.NewRawHTMLParser() })
	converter := goldmark.New(
		goldmark.WithParser(parser.NewParser(
			parser.WithBlockParsers(blocks...), parser.WithInlineParsers(inlines...),
			parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
			parser.WithASTTransformers(util.Prioritized(&rewriter{resolve: resolve}, 0)),
		)),
		goldmark.WithExtensions(
			extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)),
			extension.Strikethrough, extension.TaskList, extension.NewCJK(extension.WithEastAsianLineBreaks()),
		),
		goldmark.WithRendererOptions(renderer.WithNodeRenderers(util.Prioritized(&nodeRenderer{budget: highlightBudget}, 0))),
	)
	var out bytes.Buffer
	err := converter.Convert([]byte(text), &out)
	return out.Bytes(), err == nil
}
