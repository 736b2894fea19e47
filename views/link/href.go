package link

import "context"

type translatorContextKey struct{}

// WithTranslator returns the context in which a page of the catalogue is rendered. translate turns an address of the
// dashboard into the one that the page must hold, or into "" if the catalogue has nothing at that address.
func WithTranslator(ctx context.Context, translate func(address string) string) context.Context {
	return context.WithValue(ctx, translatorContextKey{}, translate)
}

// InCatalogue reports whether the page is being written to a file, where nothing that needs the server can work.
func InCatalogue(ctx context.Context) bool { return ctx.Value(translatorContextKey{}) != nil }

// Href converts a dashboard URL into the href for the page that is being rendered. On the server the URL is unchanged. In the static site
// the result is a relative path, a link to the git host, or "" if the target is not published.
func Href(ctx context.Context, address string) string {
	if translate, found := ctx.Value(translatorContextKey{}).(func(string) string); found && address != "" {
		return translate(address)
	}
	return address
}
