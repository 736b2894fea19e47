package pages

import (
	"context"
	"net/url"

	"github.com/a-h/templ"

	"github.com/skillatlas/skillatlas/views"
)

// Frame returns the data of the page layout for an address that only the static catalogue has.
func (s Site) Frame(address string) (views.Frame, error) {
	parsed, err := url.Parse(address)
	if err != nil {
		return views.Frame{}, err
	}
	return s.frame(Request{Path: parsed.EscapedPath(), Query: parsed.Query()}), nil
}

// SupportingFiles returns the list of a skill's files, which the static catalogue shows in place of the anatomy page.
func (s Site) SupportingFiles(ctx context.Context, path, id string) (templ.Component, error) {
	result, err := s.Answer(ctx, Page{build: func(v *visit) (Result, error) {
		subject, err := v.subject()
		return ok(views.SupportingFiles(v.frame, subject)), err
	}}, Request{Path: path, ID: id})
	return result.Body, err
}
