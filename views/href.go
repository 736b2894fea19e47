package views

import (
	"context"
	"slices"

	"github.com/a-h/templ"

	"github.com/skillatlas/skillatlas/views/link"
)

// href is the href attribute of a link in a view that the catalogue uses too. If the catalogue has no page at the address,
// the attribute is left out, and the link's words are shown as plain text.
func href(ctx context.Context, address string) templ.Attributes {
	if to := link.Href(ctx, address); to != "" {
		return templ.Attributes{"href": string(templ.URL(to))}
	}
	return nil
}

// canOpen reports whether an address leads anywhere from this page. A view uses it to leave out a link whose words
// make no sense as plain text, such as a button.
func canOpen(ctx context.Context, address string) bool { return link.Href(ctx, address) != "" }

// openableTabs leaves out the tabs that lead nowhere or are empty, except the one at path. It returns none if just one is left,
// since that offers no choice.
func openableTabs(ctx context.Context, path string, all []tab) []tab {
	open := slices.DeleteFunc(slices.Clone(all), func(t tab) bool { return !canOpen(ctx, t.address) || t.empty && !t.isAt(path) })
	if len(open) < 2 {
		return nil
	}
	return open
}
