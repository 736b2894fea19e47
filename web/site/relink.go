package site

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// relink leads every address in a page to a file that is written, and takes out
// whatever needs the server. Views need not know which pages are published.
func (c *catalogue) relink(document *html.Node, file string) {
	ids := idsIn(document)
	var navigation []*html.Node
	for _, node := range slices.Collect(document.Descendants()) {
		if node.Type != html.ElementNode {
			continue
		}
		if needsServer(node) {
			node.Parent.RemoveChild(node)
			continue
		}
		if hasClass(node, "tabs", "switch") {
			navigation = append(navigation, node)
		}
		for i, attr := range node.Attr {
			if attr.Key == "data-root" {
				node.Attr[i].Val = rootFrom(file)
			} else if attr.Key == "href" || attr.Key == "src" || attr.Key == "action" {
				if node.Attr[i].Val = c.lead(attr.Val, file, ids); node.Attr[i].Val == "" {
					unlink(node)
					break
				}
			}
		}
	}
	if file != frontFile { // its search results need every icon
		dropUnusedIcons(document)
	}
	// One tab is no choice.
	for _, node := range navigation {
		links := slices.DeleteFunc(slices.Collect(node.ChildNodes()), func(n *html.Node) bool { return n.DataAtom != atom.A })
		if len(links) < 2 && node.Parent != nil {
			node.Parent.RemoveChild(node)
		}
	}
}

// dropUnusedIcons saves about a tenth of a site's size.
func dropUnusedIcons(document *html.Node) {
	used := map[string]bool{}
	var symbols []*html.Node
	for node := range document.Descendants() {
		switch {
		case node.Type != html.ElementNode:
		case node.Data == "use":
			used[attribute(node, "href")] = true
		case node.Data == "symbol":
			symbols = append(symbols, node)
		}
	}
	for _, symbol := range symbols {
		if !used["#"+attribute(symbol, "id")] {
			symbol.Parent.RemoveChild(symbol)
		}
	}
}

// lead gives an address as it must stand in a file, or "" if it leads nowhere.
func (c *catalogue) lead(address, file string, ids map[string]bool) string {
	parsed, err := url.Parse(address)
	switch {
	case err != nil:
		return ""
	case parsed.Scheme == "http" || parsed.Scheme == "https" || parsed.Scheme == "mailto":
		return address
	case strings.HasPrefix(address, "#") && ids[parsed.Fragment]:
		return address
	case parsed.Scheme != "" || parsed.Host != "" || !strings.HasPrefix(address, "/"):
		return ""
	}
	to, isFile := c.target(parsed)
	switch {
	case !isFile:
		return to
	case to == file && (isLine(parsed.Fragment) || parsed.Query().Has("breadth")): // it would only load the page again
		return ""
	case path.Dir(to) == path.Dir(file):
		return path.Base(to)
	}
	return strings.TrimPrefix(rootFrom(file), "./") + to
}

func rootFrom(file string) string {
	if depth := strings.Count(file, "/"); depth > 0 {
		return strings.Repeat("../", depth)
	}
	return "./"
}

// needsServer is true of every form but the search, and of fields that belong to a form elsewhere.
func needsServer(node *html.Node) bool {
	return node.DataAtom == atom.Form && !has(node, "data-site-search") || has(node, "form")
}

// unlink keeps the words of a link that leads nowhere, unless it is only there to be followed.
func unlink(node *html.Node) {
	if node.DataAtom != atom.A || has(node, "data-optional") || hasClass(node, "button", "chip", "plain") ||
		hasClass(node.Parent, "tabs", "switch") {
		node.Parent.RemoveChild(node)
		return
	}
	class := strings.TrimSpace(attribute(node, "class") + " unlinked")
	node.Attr = slices.DeleteFunc(node.Attr, func(a html.Attribute) bool { return a.Key != "id" && a.Key != "title" })
	node.Attr = append(node.Attr, html.Attribute{Key: "class", Val: class})
	if node.Data, node.DataAtom = "span", atom.Span; node.Namespace == "svg" {
		node.Data, node.DataAtom = "g", 0
	}
}

func idsIn(document *html.Node) map[string]bool {
	ids := map[string]bool{}
	for node := range document.Descendants() {
		if id := attribute(node, "id"); id != "" {
			ids[id] = true
		}
	}
	return ids
}

func attribute(node *html.Node, key string) string {
	for _, attr := range node.Attr {
		if attr.Key == key {
			return attr.Val
		}
	}
	return ""
}

func has(node *html.Node, key string) bool {
	return slices.ContainsFunc(node.Attr, func(attr html.Attribute) bool { return attr.Key == key })
}

func hasClass(node *html.Node, classes ...string) bool {
	for class := range strings.FieldsSeq(attribute(node, "class")) {
		if slices.Contains(classes, class) {
			return true
		}
	}
	return false
}
