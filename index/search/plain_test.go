package search

import "testing"

func TestPlain(t *testing.T) {
	for markdown, want := range map[string]string{
		"## Steps\nRun **all** the `tests`,\nthen stop.":         "Steps · Run all the tests, then stop.",
		"Do this:\n- one\n- two\n\n> three":                      "Do this: one · two · three",
		"| Name | Use |\n|---|:-:|\n| a | b |":                   "Name · Use · a · b",
		"```sh\nls **/*.go | wc -l\n```\nSee [the guide](a.md).": "ls **/*.go | wc -l · See the guide.",
		"C# and --force - both stay":                             "C# and --force - both stay",
		"---\n":                                                  "",
	} {
		if got := plainText(markdown); got != want {
			t.Errorf("%q gives %q, want %q", markdown, got, want)
		}
	}
}
