// Package question holds what the queries of all jobs share: binding URL parameters to a query struct,
// the errors for a bad query, paging, and counting the values of a filter.
package question

import (
	"errors"
	"fmt"
)

// The two categories of error that a bad query causes. The server answers them with 404 and 400.
var (
	// ErrNotFound means that the query names an id, name or path that does not exist.
	ErrNotFound = errors.New("not found")
	// ErrInvalid means that the query is malformed or exceeds a limit.
	ErrInvalid = errors.New("invalid request")
)

// userFacingError is an error whose message is written for the user who sent the query.
type userFacingError struct {
	category error
	message  string
}

func (r userFacingError) Error() string { return r.message }

func (r userFacingError) Unwrap() error { return r.category }

// NotFound returns an ErrNotFound with a message for the user.
func NotFound(format string, args ...any) error {
	return userFacingError{ErrNotFound, fmt.Sprintf(format, args...)}
}

// Invalid returns an ErrInvalid with a message for the user.
func Invalid(format string, args ...any) error {
	return userFacingError{ErrInvalid, fmt.Sprintf(format, args...)}
}
