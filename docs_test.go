package skillatlas

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
)

func TestTheManualHasNoDeadLinks(t *testing.T) {
	pages, err := filepath.Glob("docs/*.md")
	if err != nil || len(pages) == 0 {
		t.Fatalf("found no pages: %v", err)
	}
	links, anchors := map[string][]string{}, map[string][]string{}
	for _, page := range append(pages, "README.md", "CHANGELOG.md") {
		links[page], anchors[page] = linksAndAnchors(t, page)
	}
	for page, targets := range links {
		for _, link := range targets {
			if strings.Contains(link, "://") {
				continue
			}
			file, anchor, _ := strings.Cut(link, "#")
			target := page
			if file != "" {
				target = filepath.Join(filepath.Dir(page), file)
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s links to %s, which does not exist", page, link)
			} else if anchor != "" && !slices.Contains(anchors[target], anchor) {
				t.Errorf("%s links to %s, but that page has no such heading", page, link)
			}
		}
	}
	for _, page := range pages {
		if !slices.Contains(links["README.md"], filepath.ToSlash(page)) {
			t.Errorf("README.md does not list %s", page)
		}
	}
}

// notInAnchor matches the characters that GitHub drops when it turns a heading into an anchor.
var notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)

// linksAndAnchors returns the targets of a page's links and images, and the anchors of its headings.
func linksAndAnchors(t *testing.T, page string) (links, anchors []string) {
	t.Helper()
	source, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	document := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source))
	err = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.Link:
			links = append(links, string(node.Destination))
		case *ast.Image:
			links = append(links, string(node.Destination))
		case *ast.Heading:
			title := notInAnchor.ReplaceAllString(strings.ToLower(string(node.Lines().Value(source))), "")
			anchors = append(anchors, strings.ReplaceAll(title, " ", "-"))
		}
		return ast.WalkContinue, nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return links, anchors
}
