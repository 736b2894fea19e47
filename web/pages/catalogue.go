package pages

import (
	"context"
	"net/url"

	"github.com/a-h/templ"

	"github.com/skillatlas/skillatlas/views"
)

// Frame returns the data for the shared page layout, for a page that exists only in the static site.
func (s Site) Frame(address string) (views.Frame, error) {
	parsed, err := url.Parse(address)
	if err != nil {
		return views.Frame{}, err
	}
	return s.newPageFrame(Request{Path: parsed.EscapedPath(), Query: parsed.Query()}), nil
}

// SupportingFiles returns the list of a skill's files, which the static catalogue shows in place of the anatomy page.
func (s Site) SupportingFiles(ctx context.Context, path, id string) (templ.Component, error) {
	result, err := s.Answer(ctx, Page{build: func(v *pageRequest) (Result, error) {
		subject, err := v.loadItemHeader()
		return okResult(views.SupportingFiles(v.frame, subject)), err
	}}, Request{Path: path, ID: id})
	return result.Body, err
}
