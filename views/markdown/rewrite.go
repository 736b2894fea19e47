package markdown

import (
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	tables "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"github.com/skillatlas/skillatlas/views/link"
)

// idPrefix is put before each HTML id in a rendered Markdown document, so that the id cannot collide with an id of the surrounding page.
const idPrefix = "md-"

// lineAnchor matches an anchor such as #L12, which names a line on GitHub and on the dashboard's source pages.
var lineAnchor = regexp.MustCompile(`^#L\d+\b`)

// documentRewriter fits a document into a page: headings go one level down, links
// lead to the dashboard's pages, and images become links, so none is fetched.
type documentRewriter struct {
	resolve Resolver
	// href is link.Href for the page that is being rendered.
	href func(address string) string
	// ids counts the headings of each slug, and headings holds the ids that they were given.
	ids      map[string]int
	headings map[string]bool
}

func (r *documentRewriter) Transform(document *ast.Document, reader text.Reader, _ parser.Context) {
	r.ids, r.headings = map[string]int{}, map[string]bool{}
	var later []ast.Node
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.Heading:
			node.Level = min(node.Level+1, 6)
			id := r.headingID(visibleText(node, reader.Source()))
			r.headings[id] = true
			node.SetAttributeString("id", []byte(id))
		case *ast.Text:
			if node.SoftLineBreak() {
				adjustLineBreak(node, reader.Source())
			}
		case *tables.Table:
			node.SetAttributeString("tabindex", []byte("0")) // it may scroll
		case *ast.Link, *ast.Image, *ast.CodeSpan:
			later = append(later, node)
		}
		return ast.WalkContinue, nil
	})
	for _, node := range later {
		r.rewriteLinkNode(node, reader.Source())
	}
}

func (r *documentRewriter) rewriteLinkNode(node ast.Node, source []byte) {
	anchor := ast.NewLink()
	parent := node.Parent()
	var written string
	switch node := node.(type) {
	case *ast.Link:
		written = string(node.Destination)
	case *ast.Image:
		written = string(node.Destination)
		node.InsertBefore(node, node.FirstChild(), ast.NewString([]byte("Image: ")))
	case *ast.CodeSpan:
		// Turn a code span that names a file into a link, since prompts name files in backticks more often than in Markdown links.
		first, isText := node.FirstChild().(*ast.Text)
		if !isText || isInsideLink(node) || r.resolve == nil {
			return
		}
		if target := string(first.Value(source)); strings.Contains(target, ".") {
			anchor.Destination = []byte(r.href(r.resolve(target)))
			if len(anchor.Destination) > 0 {
				parent.ReplaceChild(parent, node, anchor)
				anchor.AppendChild(anchor, node)
			}
		}
		return
	}
	address := r.resolveLinkDestination(written)
	anchor.Destination = []byte(r.href(address))
	holder := ast.Node(anchor)
	if address == "" && !isInsideLink(node) {
		holder = &deadLinkNode{file: relativePath(written)}
	} else if len(anchor.Destination) == 0 || isInsideLink(node) {
		holder = &deadLinkNode{}
	}
	for child := node.FirstChild(); child != nil; child = node.FirstChild() {
		holder.AppendChild(holder, child)
	}
	parent.ReplaceChild(parent, node, holder)
}

func isInsideLink(node ast.Node) bool {
	parent := node.Parent()
	return parent != nil && (parent.Kind() == ast.KindLink || isInsideLink(parent))
}

// visibleText returns the visible text of a node, without markup and link targets.
func visibleText(node ast.Node, source []byte) string {
	if leaf, ok := node.(*ast.Text); ok {
		return string(leaf.Value(source))
	}
	var all strings.Builder
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		all.WriteString(visibleText(child, source))
	}
	return all.String()
}

func (r *documentRewriter) resolveLinkDestination(destination string) string {
	target, err := url.Parse(destination)
	switch {
	case err != nil:
		return ""
	case target.Scheme == "http" || target.Scheme == "https" || target.Scheme == "mailto":
		return destination
	case target.Scheme != "" || target.Host != "":
		return ""
	}
	line, heading := lineAnchor.FindString("#"+target.Fragment), ""
	if line == "" && target.Fragment != "" {
		heading = "#" + idPrefix + headingSlug(target.Fragment)
	}
	if target.Path == "" && line == "" {
		return heading
	}
	if r.resolve == nil {
		return ""
	}
	switch page := r.resolve(target.Path); {
	case page == "":
		return ""
	case line != "": // Rendered Markdown has no lines.
		return link.SourceOf(page) + line
	default:
		return page + heading
	}
}

// relativePath returns the relative file path in a link's destination, or "" if the destination is not a relative path.
func relativePath(destination string) string {
	if target, err := url.Parse(destination); err == nil && target.Scheme == "" && target.Host == "" {
		return target.Path
	}
	return ""
}

// headingID makes a heading's id in the way that GitHub does, because authors write their links for GitHub's ids.
func (r *documentRewriter) headingID(heading string) string {
	id := idPrefix + headingSlug(heading)
	r.ids[id]++
	if r.ids[id] > 1 {
		return id + "-" + strconv.Itoa(r.ids[id]-1)
	}
	return id
}

func headingSlug(heading string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == ' ':
			return '-'
		case r == '-' || r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r):
			return unicode.ToLower(r)
		}
		return -1
	}, strings.TrimSpace(heading))
}

var kindPlainText = ast.NewNodeKind("PlainText")

// deadLinkNode is a Markdown node for the text of a link whose target has no page.
type deadLinkNode struct {
	ast.BaseInline
	// file is the path that the link pointed to, if the target is a file that has no page on the dashboard.
	file string
}

func (*deadLinkNode) Kind() ast.NodeKind { return kindPlainText }

func (n *deadLinkNode) Dump(source []byte, level int) { ast.DumpHelper(n, source, level, nil, nil) }
