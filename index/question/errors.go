// Package question holds what the questions in the packages below it share: their
// errors, look-ups that refuse an unknown id, and counting.
package question

import (
	"errors"
	"fmt"
)

// The errors that a question can end in.
var (
	// ErrNotFound is for an id, name or path that nothing answers to.
	ErrNotFound = errors.New("not found")
	// ErrInvalid is for a question that is malformed or past a limit.
	ErrInvalid = errors.New("invalid request")
)

// refusal is an error whose text is written for the person who asked.
type refusal struct {
	category error
	message  string
}

func (r refusal) Error() string { return r.message }

func (r refusal) Unwrap() error { return r.category }

// NotFound words an ErrNotFound.
func NotFound(format string, args ...any) error {
	return refusal{ErrNotFound, fmt.Sprintf(format, args...)}
}

// Invalid words an ErrInvalid.
func Invalid(format string, args ...any) error {
	return refusal{ErrInvalid, fmt.Sprintf(format, args...)}
}
