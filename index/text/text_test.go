package text

import (
	"strings"
	"testing"
)

func TestTokens(t *testing.T) {
	for input, want := range map[string]string{
		"git:tidy snake_case kebab-case": "git tidy snake case kebab case",
		"parseHTTPHeader, PRs":           "parsehttpheader parse http header prs",
		"C++17, C# and ASP.NET; a#b":     "c++ 17 c# and asp .net a b",
		"k8s A11Y Ｇｏ Café":               "k8s a11y go café",
		"用React写代码审查":                    "用 react 写代 代码 码审 审查",
		"ﾃﾞｰﾀ":                           "デー ータ",
		"\xff a\xffb":                    "a b",
	} {
		var words []string
		for token := range Tokens(input) {
			words = append(words, token.Word)
		}
		if got := strings.Join(words, " "); got != want {
			t.Errorf("Tokens(%q) = %q, want %q", input, got, want)
		}
	}
}

func TestStem(t *testing.T) {
	for word, want := range map[string]string{"reviewing": "review", "prs": "pr", "css": "css", "c++": "c++", "审查": "审查"} {
		if got := Stem(word); got != want {
			t.Errorf("Stem(%q) = %q, want %q", word, got, want)
		}
	}
}

func TestMark(t *testing.T) {
	wanted := map[string]bool{"code": true, "review": true, "代码": true, "码审": true}
	var got strings.Builder
	for _, span := range Mark("Code reviews, myCode 写代码审查", func(token Token) bool { return wanted[token.Stem] }) {
		if span.Marked {
			span.Text = "[" + span.Text + "]"
		}
		got.WriteString(span.Text)
	}
	if want := "[Code reviews], my[Code] 写[代码审]查"; got.String() != want {
		t.Errorf("got %q, want %q", got.String(), want)
	}
}

func FuzzMarkKeepsText(f *testing.F) {
	for _, seed := range []string{"", "a.NET c++c#", "GitHub 代码ﾃﾞ\xff", " x  y "} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, input string) {
		var joined strings.Builder
		for _, span := range Mark(input, func(token Token) bool { return token.End%3 != 0 }) {
			joined.WriteString(span.Text)
		}
		if joined.String() != input {
			t.Errorf("spans of %q join to %q", input, joined.String())
		}
	})
}

func BenchmarkTokens(b *testing.B) {
	input := strings.Repeat("Review the pull request on GitHub, then run `go test ./...` and report failures.\n", 1000)
	b.SetBytes(int64(len(input)))
	b.ReportAllocs()
	for b.Loop() {
		for token := range Tokens(input) {
			_ = token
		}
	}
}
