package markdown

import (
	"slices"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"
)

func resolveGuide(target string) string {
	return map[string]string{"guide.md": "/guide", "my notes.md": "/notes"}[target]
}

func render(tb testing.TB, text string) *goquery.Selection {
	tb.Helper()
	var html strings.Builder
	if err := Render(text, resolveGuide).Render(tb.Context(), &html); err != nil {
		tb.Fatal(err)
	}
	page, err := goquery.NewDocumentFromReader(strings.NewReader("<body>" + html.String()))
	if err != nil {
		tb.Fatal(err)
	}
	return page.Find("body")
}

func attributes(matches *goquery.Selection, name string) []string {
	return matches.Map(func(_ int, match *goquery.Selection) string { return match.AttrOr(name, "") })
}

var rawHTML = []string{
	"<script>alert(1)</script>",
	"<example>\nA prompt's own tags.\n</example>",
	`Before <img src="x" onerror="alert(1)"> after`,
	"<!-- a hidden instruction -->",
	"<style>p { color: red }</style>",
	`<a href="/elsewhere">there</a>`,
}

func TestRawHTMLStaysInViewAsText(t *testing.T) {
	for _, text := range rawHTML {
		page := render(t, text)
		if page.Find(":not(p, br)").Length() > 0 || !slices.Equal(strings.Fields(page.Text()), strings.Fields(text)) {
			t.Errorf("%q reads as %q", text, page.Text())
		}
	}
}

var links = []struct{ markdown, text, href string }{
	{"[a](https://docs.test/x?y=1&z=2)", "a", "https://docs.test/x?y=1&z=2"},
	{"<https://docs.test>", "https://docs.test", "https://docs.test"},
	{"[a](mailto:team@docs.test)", "a", "mailto:team@docs.test"},
	{"[a](guide.md)", "a", "/guide"},
	{"[a](guide.md#First-Steps)", "a", "/guide#md-first-steps"},
	{"[a](guide.md#L12-L20)", "a", "/guide#L12"},
	{"[a](my%20notes.md)", "a", "/notes"},
	{"[a][ref]\n\n[ref]: guide.md", "a", "/guide"},
	{"[a](#usage)", "a", "#md-usage"},
	{"`guide.md`", "guide.md", "/guide"},
	{"[**`guide.md`**](https://docs.test)", "guide.md", "https://docs.test"},
	{"`other.md`", "other.md", ""},
	{"[a](missing.md)", "a", ""},
	{"[a](/api/v1/export)", "a", ""},
	{"[a](//docs.test/guide.md)", "a", ""},
	{"[a](javascript:alert(1))", "a", ""},
	{"[a](JaVaScRiPt:alert(1))", "a", ""},
	{"[a](java&#115;cript:alert(1))", "a", ""},
	{"<javascript:alert(1)>", "javascript:alert(1)", ""},
	{"[a](data:text/html,hello)", "a", ""},
	{"[a](file:///guide.md)", "a", ""},
	{"![chart](https://docs.test/a.png)", "Image: chart", "https://docs.test/a.png"},
	{"![](https://docs.test/a.png)", "Image:", "https://docs.test/a.png"},
	{"![chart](data:image/png;base64,AAAA)", "Image: chart", ""},
	{"[![build](https://docs.test/badge.svg)](guide.md)", "Image: build", "/guide"},
	{"[*![build](https://docs.test/badge.svg)*](guide.md)", "Image: build", "/guide"},
}

func TestLinksLeadOnlyToPagesAndTheWebAndImagesBecomeLinks(t *testing.T) {
	for _, c := range links {
		page := render(t, c.markdown)
		text, href := strings.TrimSpace(page.Text()), strings.Join(attributes(page.Find("a"), "href"), " and ")
		if text != c.text || href != c.href || page.Find("img").Length() > 0 {
			t.Errorf("%q gives %q leading to %q, want %q leading to %q", c.markdown, text, href, c.text, c.href)
		}
	}
}

func TestHeadingsGoOneLevelDownAndGetGitHubsAnchors(t *testing.T) {
	page := render(t, "# Main\n## Step 1: `go`!\n## Main\n###### 使用 方法\n## See [the guide](guide.md)\n")
	want := []string{"md-main", "md-step-1-go", "md-main-1", "md-使用-方法", "md-see-the-guide"}
	if got := attributes(page.Find("h2, h3, h6"), "id"); !slices.Equal(got, want) {
		t.Errorf("the ids are %q, want %q", got, want)
	}
}

func TestCodeIsHighlightedAndKeepsItsText(t *testing.T) {
	const code = "// <b>\nreturn \"a & b\"\n"
	for language, spans := range map[string]string{"go": "hl-comment hl-keyword hl-string", "": "", `"><no-such-language>`: ""} {
		page := render(t, "```"+language+"\n"+code+"```")
		if got := strings.Join(attributes(page.Find("pre span"), "class"), " "); got != spans || page.Find("pre").Text() != code {
			t.Errorf("%q: spans %q, text %q", language, got, page.Text())
		}
	}
}

func TestHighlightingStopsAtItsBudget(t *testing.T) {
	blocks := render(t, strings.Repeat("```go\n// "+strings.Repeat("x", highlightBudget/3)+"\n```\n", 4)).Find("pre")
	if all, coloured := blocks.Length(), blocks.Has("span").Length(); all != 4 || coloured != 2 {
		t.Errorf("%d of %d blocks are highlighted, want 2 of 4", coloured, all)
	}
}

func TestTablesTasksAndChineseLines(t *testing.T) {
	page := render(t, "| a |\n|--:|\n| ~~b~~ |\n\n- [x] done\n- [ ] open\n\n第一\n第二\n")
	for selector, want := range map[string]string{"td[align=right] del": "b", "li": "☑ done☐ open", "p": "第一第二"} {
		if got := page.Find(selector).Text(); got != want {
			t.Errorf("%s holds %q, want %q", selector, got, want)
		}
	}
}

func TestAnOversizedTextIsShownAsItIs(t *testing.T) {
	text := "# <b>\n" + strings.Repeat("word\n", MaxSize/5)
	if page := render(t, text); page.Find("*").Length() != 1 || page.Find("pre").Text() != text {
		t.Errorf("it begins %.40q", page.Text())
	}
}

func FuzzRender(f *testing.F) {
	for _, text := range rawHTML {
		f.Add(text)
	}
	for _, c := range links {
		f.Add(c.markdown)
	}
	f.Add("# a {onclick=x}\n```html\n</code><script>\n```\n| `a|b` |\n|:-:|\n> 1. \x00\xff")
	f.Fuzz(func(t *testing.T, text string) {
		page := render(t, text)
		const unsafe = "script, style, img, svg, iframe, form, input, h1, [style], [src], [onclick], [onerror], [id]:not([id^=md-])"
		if page.Find(unsafe).Length() > 0 {
			t.Errorf("%q gives active content", text)
		}
		for _, href := range attributes(page.Find("a[href]"), "href") {
			if !slices.ContainsFunc([]string{"http:", "https:", "mailto:", "#md-", "#l", "/guide", "/notes"}, func(start string) bool {
				return strings.HasPrefix(strings.ToLower(href), start)
			}) {
				t.Errorf("%q links to %q", text, href)
			}
		}
	})
}

func TestEmphasisNeedsNoSpaceBesideCJK(t *testing.T) {
	for text, want := range map[string]string{
		"**注意：**这是": "注意：", "这是**“重点”**内容": "“重点”", "**스킬(skill)**은": "스킬(skill)", "**注意：**run": "注意：",
		"~~旧的。~~新的": "旧的。", "使用**`go`**命令": "go", "**a:**b": "", "甲 ** 乙 ** 丙": "",
	} {
		if got := render(t, text).Find("strong, del").Text(); got != want {
			t.Errorf("%q stresses %q, want %q", text, got, want)
		}
	}
}

func TestLinesDoNotRunTogether(t *testing.T) {
	for text, breaks := range map[string]int{
		"<example>\nContext: done\nuser: \"Look\"\nassistant: `ok`\nand more\n</example>": 4,
		"**User:** hi\n**Assistant:** hello":                                              1, "wrapped\n`code`\n**bold**\nprose": 0,
	} {
		page := render(t, text)
		if got := page.Find("br").Length(); got != breaks || len(strings.Fields(page.Text())) != len(strings.Fields(text)) {
			t.Errorf("%q reads as %q with %d breaks, want %d", text, page.Text(), got, breaks)
		}
	}
}
