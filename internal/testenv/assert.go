package testenv

import (
	"strings"
	"testing"
)

// ListOf converts each element of a list to a string, and joins the strings.
func ListOf[T any](list []T, describe func(T) string) string {
	parts := make([]string, len(list))
	for i, entry := range list {
		parts[i] = describe(entry)
	}
	return strings.Join(parts, ", ")
}

// Equal fails the test if two values differ.
func Equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s:\n got %v\nwant %v", what, got, want)
	}
}

// Contains fails the test if a text lacks a part.
func Contains(t *testing.T, text, part string) {
	t.Helper()
	if !strings.Contains(text, part) {
		t.Errorf("%q lacks %q", text, part)
	}
}

// Must stops the test at an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
