package review

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/PuerkitoBio/goquery"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"

	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/model"
)

func render(t *testing.T, markdown string) *goquery.Document {
	t.Helper()
	var out bytes.Buffer
	gfm := goldmark.New(goldmark.WithExtensions(extension.GFM, extension.Footnote), goldmark.WithRendererOptions(html.WithUnsafe()))
	if err := gfm.Convert([]byte(markdown), &out); err != nil {
		t.Fatal(err)
	}
	page, err := goquery.NewDocumentFromReader(&out)
	if err != nil {
		t.Fatal(err)
	}
	return page
}

// everywhere puts a text in each place that a repository fills.
func everywhere(text string) Report {
	text += "x"
	words := []DiffSpan{{Text: text}, {Text: text, Removed: true}, {Text: text, Added: true}, {Text: text}}
	return Report{
		Repo: "shop", Base: "0123456789abcdef", Head: WorkingTree,
		Listings: []Listing{{Name: text, Amount: Amount{After: 2}, Budget: 1}},
		Changes: []Change{
			{Type: Changed, Repo: "shop", Path: text, Name: text, Message: text, Description: words},
			{Type: Grant, Repo: "shop", Path: text, Name: text, Rule: Runs, Message: text + ": " + text, Severity: model.Note},
			{Type: Finding, Repo: text + "2", Path: text, Name: text, Rule: "r", Message: text},
		},
	}
}

func outline(page *goquery.Document) []string {
	return page.Find("body *").Not("code").Map(func(_ int, s *goquery.Selection) string { return goquery.NodeName(s) })
}

var (
	awkward = []string{
		"@team", "@org/team", "#12", "GH-12", "a/b#1", "!3", "~bug", "%1", "&amp;", "&#64;a", "$a$", "$$", ":tada:", ":", "tada", "deadbeef", "abc1234",
		"https://example.com", "www.example.com", "www.", "a@example.com", "[a](b)", "![a](b)", "[^1]", "[a]: b", "[ ]", "[!NOTE]", "<img src=x>",
		"</details>", "</ins>", "<!--", "-->", "`", "``", "```", strings.Repeat("`", 90), "\\", "**", "*", "_a_", "~~", "# ", "> ", "- ", "+ ", "1. ", "1) ",
		"---", "===", "|", "(", ")", "\"", ".", ",", "{+a+}", "/close", "\n", "\n\n", "\r", "\t", "    ", " ", " ", " ", "word", "审查", "7",
		"\u200b", "\u202e", "\u2028", "\u3164", "\u2800", "\U000E0041", "\uFE0F", "\x00", "\x1b[2J", "\xff",
	}
	// live is what GitHub or GitLab act on in rendered text.
	live = regexp.MustCompile(`(?i)[@#!~%&$<>\[\]{}*_|\\/` + "`]" + `|:[\w+-]+:|www\.|gh-\d|\b[0-9a-f]{7,}\b`)
)

func TestTheRepositorysWordsStayText(t *testing.T) {
	want := outline(render(t, Markdown(everywhere("plain"), false)))
	texts, random := slices.Clone(awkward), rand.New(rand.NewPCG(1, 2))
	for range 1500 {
		var text strings.Builder
		for range 1 + random.IntN(8) {
			text.WriteString(awkward[random.IntN(len(awkward))])
		}
		texts = append(texts, text.String())
	}
	isHidden := func(c rune) bool {
		return c != '\n' && !unicode.IsGraphic(c) || strings.ContainsRune("\u3164\u2800\uFE0F", c)
	}
	for _, text := range texts {
		comment := Markdown(everywhere(text), false)
		page := render(t, comment)
		if got := outline(page); !slices.Equal(got, want) {
			t.Fatalf("%q makes %v, want %v:\n%s", text, got, want, comment)
		}
		if !utf8.ValidString(comment) || strings.ContainsFunc(comment, isHidden) || strings.Contains(comment, strings.Repeat("`", 10)) {
			t.Fatalf("%q leaves %q", text, comment)
		}
		page.Find("code").ReplaceWithHtml(" ")
		page.Find("ins, del").AfterHtml(" ").BeforeHtml(" ")
		if found := live.FindString(page.Text()); found != "" {
			t.Fatalf("%q leaves %q outside of code:\n%s", text, found, comment)
		}
	}
}

func TestProseKeepsEveryWord(t *testing.T) {
	for text, want := range map[string]string{
		"It pre-approves Bash(git add .), Write.":   "It pre-approves `Bash(git add .)`, Write.",
		"It repeats code-review (a/SKILL.md) here.": "It repeats `code-review` (`a/SKILL.md`) here.",
		"Changes the text (+3 −1 lines).":           "Changes the text (+3 −1 lines).",
		"Ask @team, not `me`.":                      "Ask `@team`, not `` `me` ``.",
		`Give feedback (see "a/b.md") on it.`:       "Give feedback (see \"`a/b.md`\") on it.",
		"Changes it (1.0 → 1.1); a.py, b.py.":       "Changes it (`1.0 → 1.1`); `a.py`, `b.py`.",
		"a\u200bb":                                  "`a<U+200B>b`",
	} {
		if got := display.EscapeProse(text); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAMessageKeepsItsMarkedFieldsAndNothingElseLoose(t *testing.T) {
	for text, want := range map[string]string{
		"`agent` applies only with `context: fork`. Ask @team.": "`agent` applies only with `context: fork`. Ask `@team`.",
		"`a` @team` is set.": "`a` `` @team` `` is set.",
		"`a`@team is set.":   "`` `a`@team `` is set.",
	} {
		if got := display.EscapeMessage(text); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAHugeChangeFitsAndSaysWhatIsCut(t *testing.T) {
	many := func(count int, severity model.Severity, name func(int) string, message string) (changes []Change) {
		for i := range count {
			changes = append(changes, Change{Type: Added, Path: "p", Name: name(i), Message: message, Severity: severity})
		}
		return changes
	}
	each, one := func(i int) string { return fmt.Sprint("item", i) }, func(int) string { return "one" }
	long := strings.Repeat("@审 a \u200b", 20000)
	for name, c := range map[string]struct {
		changes []Change
		want    string
	}{
		"many quiet items": {many(5000, "", each, "Adds it."), `\d+ of the 5000 items and files without remarks`},
		"many remarks":     {many(5000, model.Note, each, "Adds it."), `\d+ of the 5001 items and files with remarks`},
		"one long message": {many(1, model.Note, one, long), "the ends of long texts"},
		"one long list":    {many(9000, model.Note, one, "Adds it."), `And 8980 more\.`},
		"long everywhere":  {everywhere(long).Changes, "the ends of long texts"},
	} {
		worst := Change{Type: Finding, Path: "z", Name: "z", Message: "The worst.", Severity: model.Error}
		comment := Markdown(Report{Changes: append(c.changes, worst), Listings: slices.Repeat(everywhere(long[:9000]).Listings, 50)}, true)
		if len(comment) > maxBytes || !regexp.MustCompile(c.want).MatchString(comment) || !strings.Contains(comment, "The worst.") ||
			render(t, comment).Find("body > p > sub").Length() != 1 {
			t.Errorf("%s: %d bytes, ending %s", name, len(comment), comment[max(len(comment)-600, 0):])
		}
	}
}
