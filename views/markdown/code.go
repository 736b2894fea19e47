package markdown

import (
	"fmt"
	"strings"

	"github.com/a-h/templ"
	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"
	"github.com/yuin/goldmark/ast"
	tasks "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/util"
)

// highlightBudget is how many bytes of one document are highlighted. The
// lexers take about a millisecond for each kilobyte.
const highlightBudget = 48 << 10

type nodeRenderer struct {
	// budget is how many more bytes may be highlighted.
	budget int
}

func (r *nodeRenderer) RegisterFuncs(registry renderer.NodeRendererFuncRegisterer) {
	registry.Register(ast.KindFencedCodeBlock, r.renderCodeBlock)
	registry.Register(ast.KindCodeBlock, r.renderCodeBlock)
	registry.Register(kindPlainText, renderDeadLink)
	registry.Register(tasks.KindTaskCheckBox, renderCheckBox)
}

func (r *nodeRenderer) renderCodeBlock(w util.BufWriter, source []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
	if !entering {
		return ast.WalkContinue, nil
	}
	language := ""
	if fenced, ok := node.(*ast.FencedCodeBlock); ok {
		language = string(fenced.Language(source))
	}
	_, err := fmt.Fprintf(w, `<pre tabindex="0"><code>%s</code></pre>`, r.highlightWithinBudget(string(node.Lines().Value(source)), language))
	return ast.WalkContinue, err
}

func (r *nodeRenderer) highlightWithinBudget(code, language string) string {
	// Looking up an unknown language is slow, so every lookup is also charged to the document's highlighting budget.
	const lookupCost = 256
	r.budget -= len(code) + lookupCost
	if language == "" || r.budget < 0 {
		return templ.EscapeString(code)
	}
	if lexer := lexers.Get(language); lexer != nil {
		return highlightAsHTML(lexer, code)
	}
	return templ.EscapeString(code)
}

func highlightAsHTML(lexer chroma.Lexer, code string) string {
	tokens, err := chroma.Coalesce(lexer).Tokenise(nil, code)
	if err != nil {
		return templ.EscapeString(code)
	}
	var html strings.Builder
	for token := tokens(); token != chroma.EOF; token = tokens() {
		if class := cssClassForToken(token.Type); class != "" {
			html.WriteString(`<span class="` + class + `">` + templ.EscapeString(token.Value) + "</span>")
		} else {
			html.WriteString(templ.EscapeString(token.Value))
		}
	}
	return html.String()
}

// cssClassForToken maps the lexers' many token types to the few CSS classes that have a colour.
func cssClassForToken(token chroma.TokenType) string {
	switch {
	case token.InCategory(chroma.Comment):
		return "hl-comment"
	case token.InCategory(chroma.Keyword), token == chroma.GenericHeading, token == chroma.GenericSubheading:
		return "hl-keyword"
	case token.InSubCategory(chroma.LiteralString), token == chroma.GenericInserted:
		return "hl-string"
	case token.InSubCategory(chroma.LiteralNumber), token == chroma.GenericDeleted:
		return "hl-number"
	case token == chroma.NameTag, token == chroma.NameFunction, token == chroma.NameBuiltin,
		token == chroma.NameVariable, token == chroma.NameAttribute:
		return "hl-name"
	}
	return ""
}

func renderCheckBox(w util.BufWriter, _ []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
	box, ok := node.(*tasks.TaskCheckBox)
	if !entering || !ok {
		return ast.WalkContinue, nil
	}
	mark := "☐ "
	if box.IsChecked {
		mark = "☑ "
	}
	_, err := w.WriteString(mark)
	return ast.WalkContinue, err
}

func renderDeadLink(w util.BufWriter, _ []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
	text, ok := node.(*deadLinkNode)
	if !ok || text.file == "" {
		return ast.WalkContinue, nil
	}
	tag := "</span>"
	if entering {
		tag = `<span class="dead-link" title="` + templ.EscapeString(text.file) + ` has no page here">`
	}
	_, err := w.WriteString(tag)
	return ast.WalkContinue, err
}
