package parse

import (
	"reflect"
	"strings"
	"testing"
)

func TestFlatFrontmatterNeedsNoYAMLParser(t *testing.T) {
	head := parseFlatFrontmatter("---\nname: notes\ndescription: \"Use for: C#\"\n")
	if got := head.Get("description").Text(); got != "Use for: C#" {
		t.Errorf("the description is %q", got)
	}
}

func FuzzFlatFrontmatterEqualsYAML(f *testing.F) {
	for _, value := range []string{
		"notes", "12", "true", "null", "NULL", "~", "", "a: b", "a:", "a:b", "a #b", "a#b", "a ", " a", "a\tb", "a\rb", "a [b], {c} & *d",
		"写笔记。", "a\u00a0", "a\u0085b", "a\u2028b", "a\ufeffb", "a\xffb", `""`, `"`, `"null"`, `" a: #b "`, `"a\nb"`, `"a" "b"`, `'a'`,
		"[a]", "|", "*a", "a\n  b", "a\n\nb: c", "a\nname: b", "a\n- b: c", "a\n--- b: c", "a\n? b: c", "a\nb c: d", "a\nnull: b",
		"a\n" + strings.Repeat("k", 2000) + ": b",
	} {
		f.Add("name: " + value + "\nmodel: haiku\n")
	}
	f.Fuzz(func(t *testing.T, lines string) {
		head := "---\n" + lines
		if got := parseFlatFrontmatter(head); got != nil {
			if want, err := YAML(head); err != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("%q is not read as the YAML parser reads it (error %v)", head, err)
			}
		}
	})
}
