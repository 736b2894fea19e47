package search

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestParse(t *testing.T) {
	for input, want := range map[string]string{
		`Kind:skill repo:"my repo" tool:Bash tool:Read deploy`: `map[kind:[skill] repo:[my repo] tool:[Bash Read]] map[] "deploy"`,
		`-kind:agent -word kind:`:                              `map[] map[kind:[agent]] ""`,
		`git:tidy --force "open`:                               `map[] map[] "git:tidy --force open"`,
		`a - b`:                                                `map[] map[] "a b"`,
	} {
		q := parsed(t, input)
		if got := fmt.Sprintf("%v %v %q", q.Filters, q.Without, q.text); got != want {
			t.Errorf("Parse(%s) = %s, want %s", input, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		"", `"`, `-"`, "-", `kind:"a`, `-tool:Bash(git:*) "a b" -c`, "C++ .NET c#", `"图" 代码ﾃﾞ`, "\xff\x00", `"the" -İ`, "isOn ßßßßßß",
		strings.Repeat("界", MaxQuery), strings.Repeat("x", MaxQuery+1),
	} {
		f.Add(seed)
	}
	items := library()
	x := synced(f, "", items)
	f.Fuzz(func(t *testing.T, input string) {
		q, err := Parse(input, map[string]string{input: "review"})
		if tooLong := utf8.RuneCountInString(input) > MaxQuery; tooLong != (err != nil) {
			t.Fatalf("too long: %v, error: %v", tooLong, err)
		}
		for _, hit := range append(find(t, x, items, q), Scan(items, q).Hits...) {
			if hit.Score <= 0 || math.IsNaN(hit.Score) {
				t.Errorf("score of %v", hit)
			}
		}
		if passage, _ := Snippet(skill("echo", "Echo.", strings.Repeat(input, 9)), q, nil); len(passage) == 0 {
			t.Error("no snippet")
		}
	})
}
