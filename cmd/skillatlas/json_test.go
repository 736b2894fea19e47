package main

import "testing"

func TestJSONForATerminalEscapesWhatItWouldActOn(t *testing.T) {
	got := escapeControlCharacters("{\n  \"name\": \"a\u009b31m\u202e\x7f发\"\n}")
	if want := "{\n  \"name\": \"a\\u009b31m\\u202e\\u007f发\"\n}"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
