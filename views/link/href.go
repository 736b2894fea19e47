package link

import "context"

type translatorKey struct{}

// WithTranslator returns the context in which a page of the catalogue is rendered. translate turns an address of the
// dashboard into the one that the page must hold, or into "" if the catalogue has nothing at that address.
func WithTranslator(ctx context.Context, translate func(address string) string) context.Context {
	return context.WithValue(ctx, translatorKey{}, translate)
}

// InCatalogue reports whether the page is being written to a file, where nothing that needs the server can work.
func InCatalogue(ctx context.Context) bool { return ctx.Value(translatorKey{}) != nil }

// Href returns an address as the page that is being rendered must write it. On the dashboard that is the address itself.
// In the catalogue it is a relative path, a link to the git host, or "" if the address leads nowhere.
func Href(ctx context.Context, address string) string {
	if translate, found := ctx.Value(translatorKey{}).(func(string) string); found && address != "" {
		return translate(address)
	}
	return address
}
