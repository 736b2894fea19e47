package check

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index/model"
)

func TestVersion1IsReadWhole(t *testing.T) {
	data, err := os.ReadFile("testdata/version-1.yaml")
	if err != nil {
		t.Fatal(err)
	}
	want := []BaselineEntry{{
		Rule: "cut-by-hash", Path: ".claude/skills/post/SKILL.md", Text: "1c5b7a90",
		Message: `YAML reads "#news" as a comment, so the description ends before it. Put the value in quotes.`,
	}, {Rule: "invalid-settings", Repo: "shop", Path: "网页/.claude/settings.json", Message: "The file is not valid JSON."}}
	if got, err := ParseBaseline(data); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

// Baselines in users' repositories hold these hashes.
func TestTheHashOfALineNeverChanges(t *testing.T) {
	if got := NewBaselineEntry(model.Finding{}, "  abc\r", false).Text; got != "ba7816bf" {
		t.Errorf("got %s", got)
	}
}

func TestWhatIsWrittenIsReadBack(t *testing.T) {
	for _, entries := range [][]BaselineEntry{nil, {{Rule: "r", Path: "a: #b", Subject: "1", Message: "- \"x\"\n\x1b---", Text: "00001e10"}}} {
		var text bytes.Buffer
		if err := WriteBaseline(&text, entries); err != nil {
			t.Fatal(err)
		}
		if got, err := ParseBaseline(text.Bytes()); err != nil || !slices.Equal(got, entries) {
			t.Errorf("got %+v, %v from\n%s", got, err, &text)
		}
	}
}

func TestAMistakeIsReportedWithItsLine(t *testing.T) {
	const start = "version: 1\nfindings:\n"
	for text, want := range map[string]string{
		"":                                      `line 1: it needs "version: 1"`,
		"```yaml\nversion: 1":                   "line 1: found character",
		"\nversion: 2\nother: 1":                `line 2: this skillatlas reads version 1, not "2"`,
		"version: 1\nfinding: []":               "line 2: field finding is not known",
		start + "  - rule: r":                   "line 3: an entry needs a rule and a path",
		start + "  - rule: r\n    file: a":      "line 4: field file is not known",
		start + "  - rule: r\n    path: [a]":    "line 4: did not expect",
		start + "\t- rule: r":                   "line 3: a line is indented with a tab",
		start + "\u00a0\u00a0- rule: r":         "line 3: a non-breaking space",
		start + "  - rule: r\n    path: “a”":    "line 3: curly quotes",
		start + "<<<<<<< HEAD\n  - rule: r\n":   "line ",
		start + "---\n" + start + "  - rule: r": "line 3: a second document starts here",
	} {
		if _, err := ParseBaseline([]byte(text)); !strings.HasPrefix(fmt.Sprint(err), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func entry(subject, message, line string) BaselineEntry {
	return NewBaselineEntry(model.Finding{Rule: "r", Path: "a.md", Subject: subject, Message: message}, line, false)
}

func TestMatchWithAndWithoutASubject(t *testing.T) {
	same := entry("b1.md", "b1.md has 500 lines.", "See b1.md")
	released, elsewhere := same, same
	released.Subject, elsewhere.Path = "", "other.md"
	for name, c := range map[string]struct {
		current []BaselineEntry
		want    string
	}{
		"an edited line":     {[]BaselineEntry{entry("b1.md", "b1.md has 1,200 lines.", "Read b1.md")}, "[true] 0"},
		"marked as code":     {[]BaselineEntry{entry("b1.md", "`b1.md` has 500 lines.", "Read b1.md")}, "[true] 0"},
		"a reworded message": {[]BaselineEntry{entry("b1.md", "b1.md is long.", "See b1.md")}, "[true] 0"},
		"another name":       {[]BaselineEntry{entry("b2.md", "b2.md has 500 lines.", "See b2.md")}, "[false] 1"},
		"another file":       {[]BaselineEntry{elsewhere}, "[false] 1"},
		"one more, above":    {[]BaselineEntry{entry("b1.md", same.Message, "Also b1.md"), same}, "[false true] 0"},
	} {
		for _, known := range []BaselineEntry{same, released} {
			if got := fmt.Sprint(MatchBaseline([]BaselineEntry{known}, c.current)); got != c.want {
				t.Errorf("%s, against %+v: got %s, want %s", name, known, got, c.want)
			}
		}
	}
}

func TestWordingDecidesNothing(t *testing.T) {
	known := []BaselineEntry{entry("", "It is long.", "a"), entry("b", "It is gone.", "b"), entry("c", "It is gone.", "c")}
	current := []BaselineEntry{entry("", "Too long.", "x"), entry("b", "Not found.", "y"), entry("d", "It is gone.", "z")}
	if got := fmt.Sprint(MatchBaseline(known, current)); got != "[true true false] 1" {
		t.Errorf("got %s", got)
	}
}
