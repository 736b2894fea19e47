package check

import (
	"os"
	"path/filepath"
	"testing"
)

func TestOnlyABaselineIsReplaced(t *testing.T) {
	const start, known = "version: 1\nfindings:\n", "  - rule: r\n    path: a\n"
	for text, replaced := range map[string]bool{
		"":                                   true,
		"\ufeff\r\n":                         true,
		start + known:                        true,
		"\ufeff" + header + start + "  - ru": true,
		start + "<<<<<<< HEAD\n" + known + "=======\n" + known + ">>>>>>> other\n": true,

		"# Audit\n\nMy findings:\n\n- a week of notes\n": false,
		"# Notes\n\n```\n" + header + start + "```\n":    false,
		"# My findings: none\n":                          false,
		"version: 1\n":                                   false,
		"findings:\n" + known:                            false,
		start + "  - id: CVE-1\n":                        false,
	} {
		file := filepath.Join(t.TempDir(), "file")
		if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		err := SaveBaseline(file, nil)
		if after, _ := os.ReadFile(file); (err == nil) != replaced || (string(after) != text) != replaced {
			t.Errorf("%q: got %v and %q", text, err, after)
		}
	}
}

// A write into the file itself, which a full disk would cut short, shows through a second name for it.
func TestTheOldBaselineIsNeverWrittenInto(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	if err := SaveBaseline(file, []BaselineEntry{{Rule: "r", Path: "a"}}); err != nil {
		t.Fatal(err)
	}
	if err := os.Link(file, file+".old"); err != nil {
		t.Skip(err)
	}
	err := SaveBaseline(file, nil)
	if old, _ := LoadBaseline(file + ".old"); err != nil || len(old) != 1 {
		t.Errorf("got %v, and the old file holds %v", err, old)
	}
}
