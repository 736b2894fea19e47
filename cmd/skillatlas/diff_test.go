package main

import (
	"slices"
	"strings"
	"testing"
)

func TestDiffTakesRangesAsGitWritesThem(t *testing.T) {
	for args, want := range map[string][]string{
		"main": {"main", ""}, "v1.2...work": {"v1.2", "work"}, "main..work": {"main", "work"}, "main...": {"main", "HEAD"},
		"main work": {"main", "work"},
	} {
		if got := parseRevisionArguments(strings.Fields(args))[:2]; !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", args, got, want)
		}
	}
}
