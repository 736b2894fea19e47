package pages

import (
	"context"
	"net/url"

	"github.com/a-h/templ"

	"github.com/skillatlas/skillatlas/views"
)

// Frame is for a page at an address that the server does not have.
func (s Site) Frame(address string) (views.Frame, error) {
	parsed, err := url.Parse(address)
	if err != nil {
		return views.Frame{}, err
	}
	return s.frame(Request{Path: parsed.EscapedPath(), Query: parsed.Query()}), nil
}

// SupportingFiles is the catalogue's list of a skill's files, which stands in for its anatomy.
func (s Site) SupportingFiles(ctx context.Context, path, id string) (templ.Component, error) {
	result, err := s.Answer(ctx, Page{build: func(v *visit) (Result, error) {
		subject, err := v.subject()
		return ok(views.SupportingFiles(v.frame, subject)), err
	}}, Request{Path: path, ID: id})
	return result.Body, err
}
