// Package questions reads a request's parameters and puts them to a snapshot.
// A page and its API route share one question, so they cannot disagree.
package questions

import (
	"context"
	"net/url"
	"strconv"
	"strings"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/internal/detail"
	"github.com/skillatlas/skillatlas/internal/impact"
	"github.com/skillatlas/skillatlas/internal/install"
	"github.com/skillatlas/skillatlas/internal/review"
)

// Outside is whatever an answer needs beyond the snapshot. All I/O goes through it.
type Outside interface {
	History(ctx context.Context, s *index.Snapshot, id string) (detail.History, error)
	Impact(s *index.Snapshot, id string, only impact.Use, window question.Page) (impact.Report, error)
	Install(s *index.Snapshot, id string) (install.Guide, error)
	Review(context.Context, *index.Snapshot, review.Query) (review.Answer, error)
	RecentRevisions(ctx context.Context, s *index.Snapshot, repo string) review.RecentRevisions
	ReadFile(s *index.Snapshot, id, name string) (string, error)
	// EditorLink opens an item's file on the reader's machine, or is empty.
	EditorLink(s *index.Snapshot, id string) string
}

// Request is one set of parameters, with the one snapshot that answers it.
type Request struct {
	Context  context.Context
	Snapshot *index.Snapshot
	Outside  Outside
	// ID is the id in the path, where the route has one.
	ID string
	// Query comes from Parameters.
	Query url.Values

	mistake error
}

// Parameters cleans a query as it was sent.
// An empty value counts as absent, since that is what a blank field sends.
func Parameters(sent url.Values) url.Values {
	query := url.Values{}
	for key, values := range sent {
		for _, value := range values {
			if value != "" {
				query.Add(key, strings.ToValidUTF8(value, "\uFFFD"))
			}
		}
	}
	return query
}

// Mistake is an index.ErrInvalid for the first parameter that could not be read, or nil.
// Check it after asking: it outranks the question's own answer and error.
func (r *Request) Mistake() error { return r.mistake }

// invalid is an index.ErrInvalid in its own words.
type invalid string

func (e invalid) Error() string { return string(e) }

func (invalid) Unwrap() error { return question.ErrInvalid }

// Text reads a parameter as it was typed.
func (r *Request) Text(key string) string { return r.Query.Get(key) }

func (r *Request) reject(key, wanted string) {
	if r.mistake == nil {
		r.mistake = invalid("the parameter " + key + " must be " + wanted)
	}
}

// Number reads a whole number, which is 0 if absent.
func (r *Request) Number(key string) int {
	if !r.Query.Has(key) {
		return 0
	}
	number, err := strconv.Atoi(strings.TrimSpace(r.Text(key)))
	if err != nil || number < 0 {
		r.reject(key, "a whole number, zero or more")
		return 0
	}
	return number
}

// Flag reads true or false, which is false if absent.
func (r *Request) Flag(key string) bool {
	flag, err := strconv.ParseBool(r.Text(key))
	if err != nil && r.Query.Has(key) {
		r.reject(key, "true or false")
	}
	return flag
}

// OneOf reads a parameter that is absent or has one of some values.
func OneOf[T ~string](r *Request, key string, values ...T) T {
	names := make([]string, len(values))
	for i, value := range values {
		if names[i] = string(value); r.Text(key) == names[i] {
			return value
		}
	}
	if r.Query.Has(key) {
		r.reject(key, "one of "+strings.Join(names, ", "))
	}
	return ""
}

// Window reads which part of a list is wanted.
func (r *Request) Window() question.Page {
	return question.Page{Offset: r.Number("offset"), Limit: r.Number("limit")}
}
