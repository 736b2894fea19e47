package e2e

import (
	"fmt"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/overlap"
	"github.com/skillatlas/skillatlas/index/search"
	"github.com/skillatlas/skillatlas/internal/testenv"
	"github.com/skillatlas/skillatlas/static"
	"github.com/skillatlas/skillatlas/web/site/sitesearch"
)

const searchBoxPage = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Catalogue</title>
<meta name="viewport" content="width=device-width"><link rel="icon" href="data:,"><link rel="stylesheet" href="%[1]ssite.css">
<script defer src="%[1]ssearch/search.js" data-root="%[1]s"></script>
<main><form data-site-search><input type="search" name="q" aria-label="Search"></form>%[2]s</main>`

func searchOnDisk(t *testing.T, items []*model.Item) dashboard {
	t.Helper()
	return dashboard{url: "file://" + filepath.ToSlash(writeSearch(t, items))}
}

// writeSearch writes the search of some items, a front page and one other page.
func writeSearch(t *testing.T, items []*model.Item) (dir string) {
	t.Helper()
	dir = t.TempDir()
	byID := map[string]*model.Item{}
	for _, it := range items {
		byID[it.ID] = it
	}
	groups := overlap.CopyGroups(overlap.Analyze(items, nil, nil).Families, func(id string) *model.Item { return byID[id] })
	copiesOf := func(id string) *model.Family { return groups[id] }
	for name, data := range sitesearch.Files(items, copiesOf, func(it *model.Item) string { return "item/" + it.ID + ".html" }) {
		writeBelow(t, dir, "search/"+name, data)
	}
	writeBelow(t, dir, "site.css", static.Load("").Files["site.css"])
	writeBelow(t, dir, "index.html", fmt.Appendf(nil, searchBoxPage, "./", `<div data-site-results></div><p data-site-browse>Topics</p>`))
	writeBelow(t, dir, "item/deploy.html", fmt.Appendf(nil, searchBoxPage, "../", ""))
	return dir
}

func writeBelow(t *testing.T, dir, name string, data []byte) {
	t.Helper()
	testenv.Must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o750))
	testenv.Must(t, os.WriteFile(filepath.Join(dir, name), data, 0o600))
}

// searchSite gives the ids of the results that a query shows.
func (p *page) searchSite(query string) []string {
	p.t.Helper()
	return eval[[]string](p, `async query => {
		const form = document.querySelector("[data-site-search]");
		form.elements.q.value = query;
		form.requestSubmit();
		while (document.querySelector("[aria-busy]")) await new Promise(done => setTimeout(done, 2));
		return [...document.querySelectorAll("[data-site-results] [data-target]")].map(a => a.getAttribute("href").slice("./item/".length, -".html".length));
	}`, query)
}

func searchedItems() []*model.Item {
	skill := func(id, name, description, body string) *model.Item {
		return &model.Item{ID: id, Kind: model.Skill, Status: model.Active, Name: name, Path: id + "/SKILL.md", Description: description, Body: body}
	}
	items := []*model.Item{
		skill("deploy", "deploy", "Ships a service to Kubernetes.", "Watch the canary."),
		skill("copy", "kit:deploy", "Ships a service to Kubernetes.", "Watch the canary closely."),
		skill("aside", "deploy", "A sample.", "Deploy, deploy."),
		skill("rollback", "rollback", "Undoes a deploy.", "Ask first."),
		skill("review", "second-look", "Reviews a pull request.", "Mind the constructor."),
		skill("load", "stress", "Runs load testing.", ""),
		skill("chinese", "写作", "撰写小说大纲", "先确定人物关系。"),
		skill("japanese", "honyaku", "ドキュメントを翻訳する", ""),
		skill("korean", "hoeui", "회의록을 요약합니다", ""),
		skill("markup", "<b>bold</b>", `</script><img src="x"> Escapes markup.`, ""),
	}
	items[1].Status, items[2].Aside = model.Library, "a test fixture"
	// These are enough words to split the search index into several files.
	for n := range 45 {
		var body strings.Builder
		for word := range 100 {
			fmt.Fprintf(&body, "%c%dx%d ", 'a'+word%26, n, word)
		}
		items = append(items, skill(fmt.Sprint("chore", n), fmt.Sprint("chore", n), "Tidies the garden.", body.String()))
	}
	return items
}

func TestSiteSearchFinds(t *testing.T) {
	t.Parallel()
	for name, place := range placesOf(t, writeSearch(t, searchedItems())) {
		t.Run(name, func(t *testing.T) { checkSiteSearch(t, newPage(t, place)) })
	}
}

func checkSiteSearch(t *testing.T, p *page) {
	t.Helper()
	p.open("/index.html")
	for query, want := range map[string]string{
		"deploy": "deploy rollback aside", "kit:deploy": "copy aside", "shipping services": "deploy", "canary": "deploy", "cana": "deploy",
		"kuber": "deploy", "kuberentes": "deploy", "cubernetes": "deploy", "kubarnetis": "deploy", "k8s": "deploy", "PR": "review",
		"loadtesting": "load", "secondLook": "review", "constructor": "review", "z44x51": "chore44",
		"小说": "chinese", "人物": "chinese", "纲": "chinese", "ﾄﾞｷｭﾒﾝﾄ": "japanese", "회의록": "korean",
		"zeppelin": "", "?!": "", "__proto__": "", "shops": "", "部署": "deploy rollback aside",
	} {
		if got := strings.Join(p.searchSite(query), " "); got != want {
			t.Errorf("%q finds %q, want %q", query, got, want)
		}
	}
	for query, want := range map[string]string{
		"kubernetes": "1 result", "kuberentes": "1 result. No sure match. Search also read “kuberentes” as “kubernetes”.",
		"canary": "1 result. No sure match.", "feed the canary": "1 result. Nothing is close.",
	} {
		p.searchSite(query)
		testenv.Equal(t, query, eval[string](p, `() => document.querySelector("[data-site-results] [role=status]").textContent`), want)
	}
}

func TestSiteSearchAsAReader(t *testing.T) {
	t.Parallel()
	p := newPage(t, searchOnDisk(t, searchedItems()))
	p.open("/item/deploy.html")
	p.click("input", "")
	p.press("kubernetes" + kb.Enter)
	p.see(".row", "also in 1 place")
	p.see("mark", "Kubernetes")
	p.see("[role=status]", "1 result")
	p.seeNo("[data-site-browse]")

	p.searchSite("")
	p.see("[data-site-browse]", "Topics")
	p.until(`() => location.search === "" && !document.querySelector(".row")`)

	p.click("input", "")
	p.press("garden")
	p.seeAddress("?q=garden")
	p.see("[role=status]", "45 results")
	for _, rows := range []int{40, 45} {
		p.click("button", "Show more")
		p.until(`rows => document.querySelectorAll(".row").length === rows`, rows)
	}
	p.seeNo("button")

	p.open("/index.html?q=" + url.QueryEscape("escapes markup"))
	p.see(".row a", "<b>bold</b>")
	p.see(".row-text", `</script><img src="x">`)

	p.searchSite("zeppelin")
	p.see(".empty", "Nothing found")

	p.searchSite("deploy")
	p.click("input", "")
	p.press(kb.ArrowDown + kb.ArrowDown + kb.ArrowUp + kb.Enter)
	p.seeAddress("item/deploy.html")
}

func TestSiteSearchIsAccessible(t *testing.T) {
	t.Parallel()
	p := newPage(t, searchOnDisk(t, searchedItems()))
	p.open("/index.html")
	for _, query := range []string{"deploy", "garden", "zeppelin"} {
		p.searchSite(query)
		p.checkAccessible()
	}
}

func TestSiteSearchLoadsInParts(t *testing.T) {
	t.Parallel()
	s := searchOnDisk(t, searchedItems())
	p := newPage(t, s)
	p.open("/index.html")
	if scripts := p.texts("script"); len(scripts) != 1 {
		t.Errorf("%d scripts are loaded before any query", len(scripts))
	}
	p.searchSite("canary")
	terms := filepath.Join(strings.TrimPrefix(s.url, "file://"), "search", "terms")
	parts, err := os.ReadDir(terms)
	testenv.Must(t, err)
	if loaded := len(p.texts(`script[src*="/terms/"]`)); loaded == 0 || loaded > 2 || len(parts) < 4 {
		t.Errorf("one word loaded %d of %d parts", loaded, len(parts))
	}

	testenv.Must(t, os.Rename(terms, terms+"-gone"))
	p.searchSite("z44x51")
	p.see("[role=status]", "did not load")
	testenv.Must(t, os.Rename(terms+"-gone", terms))
	if got := p.searchSite("z44x51"); len(got) != 1 {
		t.Errorf("with its part back, a query finds %q", got)
	}
	p.consoleErrors()
}

func TestSiteSearchOfNothing(t *testing.T) {
	t.Parallel()
	p := newPage(t, searchOnDisk(t, nil))
	p.open("/index.html?q=anything")
	p.see(".empty", "Nothing found")
}

func TestSiteSearchReadsWordsAsGoDoes(t *testing.T) {
	t.Parallel()
	texts := []string{
		"parseHTTPHeader GitHub PRs LLMs APIs iOS x86Build snake_case team's", "C++ c# F#m ASP.NET .network a.net2 3# é#",
		"accessibility authorization containers generously skies dying news communism",
		"Ｆｕｌｌ ﬁles café cafe\u0301 naïvely ΟΔΟΣ İstanbul Привет ไทย हिन्दी ٣ ½ a\ufe0fb 🙂 𝐁old",
		"代码审查的目的 中 用Go写 ｶﾞｲﾄﾞ か\u3099き サーバーを起動 人々 회의록 𠮷野家", strings.Repeat("longWords", 9),
	}
	manual, err := filepath.Glob("../docs/*.md")
	testenv.Must(t, err)
	for _, file := range manual {
		data, err := os.ReadFile(file)
		testenv.Must(t, err)
		texts = append(texts, string(data))
	}
	p := newPage(t, searchOnDisk(t, nil))
	p.open("/index.html")
	p.searchSite("load the scripts")
	for _, text := range texts {
		want := slices.Collect(maps.Keys(search.NewPortable([]*model.Item{{Body: text}}).Postings))
		got := eval[[]string](p, `text => {
			const part = name => document.querySelector("script[src$='/" + name + ".js']").exported;
			const tokens = part("tokens")(part("index").rules, part("porter2")).tokens(text);
			return ["=", ...new Set(tokens.flatMap(t => [t.stem, ...t.parts.map(p => p.stem), ...(t.cjk ? t.word : [])]))];
		}`, text)
		without := func(all, others []string) []string {
			return slices.DeleteFunc(slices.Clone(all), func(term string) bool { return slices.Contains(others, term) })
		}
		if ours, theirs := without(want, got), without(got, want); len(ours)+len(theirs) > 0 {
			t.Errorf("in %.30q only Go reads %q, and only the browser %q", text, ours, theirs)
		}
	}
}
