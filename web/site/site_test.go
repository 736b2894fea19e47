package site

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"maps"
	"net/url"
	"os"
	"path"
	"strings"
	"testing"
	"time"

	"github.com/PuerkitoBio/goquery"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/demo"
	"github.com/skillatlas/skillatlas/internal/health"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

// contents holds the files of a catalogue by path.
type contents map[string][]byte

func (c contents) files() Files {
	files := Files{}
	for name, data := range c {
		files[name] = func() ([]byte, error) { return data, nil }
	}
	return files
}

func made(t *testing.T, options Options, sources ...string) contents {
	t.Helper()
	s, err := index.Build(t.Context(), index.Options{Sources: sources, Audience: model.ForPublic})
	testenv.Must(t, err)
	files, err := Make(t.Context(), s, options)
	testenv.Must(t, err)
	all := contents{}
	for name, content := range files {
		all[name], err = content()
		testenv.Must(t, err)
	}
	return all
}

func demoSources(t *testing.T) []string {
	t.Helper()
	sources, err := demo.Extract(t.TempDir())
	testenv.Must(t, err)
	return sources
}

func TestTheMapLeadsToEveryItemAndKeepsFindingsToItself(t *testing.T) {
	archive := testenv.Agent("scribe", "Writes minutes.", "skills: [gone]", "Write.")
	for i := range 200 {
		archive += testenv.Command(fmt.Sprint("job", i), fmt.Sprint("Does job", i), "Do it.")
	}
	source := testenv.Repo(t, archive)
	files := made(t, Options{}, source)
	reached := map[string]bool{frontFile: true}
	for waiting := []string{frontFile}; len(waiting) > 0; waiting = waiting[1:] {
		page := pageOf(t, files, waiting[0])
		testenv.Equal(t, "signs of findings", page.Find(".tile-faults").Length(), 0)
		for _, tile := range page.Find(".is-narrow .tile").EachIter() {
			if to := path.Join(path.Dir(waiting[0]), tile.AttrOr("href", "nowhere")); !reached[to] {
				if reached[to] = true; !strings.HasPrefix(to, "item/") {
					waiting = append(waiting, to)
				}
			}
		}
	}
	maps.DeleteFunc(reached, func(name string, _ bool) bool { return !strings.HasPrefix(name, "item/") })
	testenv.Equal(t, "items", len(reached), 201)
	testenv.Equal(t, "signs with --findings", pageOf(t, made(t, Options{Findings: true}, source), frontFile).Find(".is-wide .tile-faults").Length(), 1)
}

func TestTheCatalogueLeavesOutWhatTellsNothingNew(t *testing.T) {
	archive := testenv.Agent("scribe", "Writes minutes.", "", "Write.") + testenv.Agent("judge", "Judges minutes.", "", "Judge.") +
		testenv.Command("short", "Takes minutes.", "Use the scribe agent.") +
		testenv.Command("long", "Checks minutes.", "Use the scribe agent.\n\nThen use the judge agent.") +
		testenv.Command("maybe", "Reads minutes.", "* `/long` for checked minutes")
	for i := range 200 {
		archive += testenv.Command(fmt.Sprint("job", i), fmt.Sprint("Does job", i), "Do it.")
	}
	files := made(t, Options{}, testenv.Repo(t, archive), testenv.Repo(t, testenv.Command("alone", "Stands alone.", "Stand.")))
	crawl(t, files)
	var sequences []string
	for name := range files {
		if strings.HasSuffix(name, "-sequence.html") {
			sequences = append(sequences, strings.Split(name, "-")[0])
		}
	}
	testenv.Equal(t, "sequences", strings.Join(sequences, " "), "item/long")
	testenv.Equal(t, "diagrams of a call", pageOf(t, files, "item/short").Find(".diagram").Length(), 1)
	maybe := pageOf(t, files, "item/maybe")
	testenv.Equal(t, "diagrams of a possible call", maybe.Find(".diagram").Length(), 0)
	testenv.Equal(t, "the possible call beside the body", maybe.Find(".side .item-link .clipped").Text(), "/long")
	front := pageOf(t, files, frontFile)
	testenv.Equal(t, "tiles that open the only item", front.Find(`.is-wide .tile[href^="item/alone-"]`).Length(), 1)
	testenv.Equal(t, "tiles that open a list", front.Find(`.is-wide .tile[href$="-command.html"]`).Length(), 1)
}

// pageOf parses the page whose path has a prefix and then just a hash.
func pageOf(t *testing.T, files contents, prefix string) *goquery.Document {
	t.Helper()
	for name, data := range files {
		if rest, is := strings.CutPrefix(name, prefix); is && (rest == "" || len(rest) == len("-0123456789ab.html")) {
			document, err := goquery.NewDocumentFromReader(bytes.NewReader(data))
			testenv.Must(t, err)
			return document
		}
	}
	t.Fatalf("no page starts with %s", prefix)
	return nil
}

// crawl follows every address from the front page, as a browser would from disk.
func crawl(t *testing.T, files contents) {
	t.Helper()
	ids, anchors := map[string]bool{}, map[string]string{}
	reached, queue := map[string]bool{"index.html": true}, []string{"index.html"}
	for ; len(queue) > 0; queue = queue[1:] {
		name := queue[0]
		document, err := goquery.NewDocumentFromReader(bytes.NewReader(files[name]))
		testenv.Must(t, err)
		if document.Find(`meta[http-equiv="Content-Security-Policy"]`).Length() != 1 {
			t.Errorf("%s has no policy", name)
		}
		const useless = `script[type=module], form:not([data-site-search]), input:not(#search), a.button:not([href]), .tabs a:not([href])`
		if found := document.Find(useless); found.Length() > 0 {
			t.Errorf("%s has a %s that cannot work", name, goquery.NodeName(found))
		}
		for node := range document.Nodes[0].Descendants() {
			for _, attr := range node.Attr {
				if attr.Key == "id" {
					ids[name+"#"+attr.Val] = true
				}
				if attr.Key != "href" && attr.Key != "src" && attr.Key != "action" {
					continue
				}
				address, err := url.Parse(attr.Val)
				testenv.Must(t, err)
				if node.Data == "a" && (strings.HasPrefix(address.Scheme, "http") || address.Scheme == "mailto") {
					continue
				}
				to := name
				if address.Path != "" {
					to = path.Join(path.Dir(name), address.Path)
				}
				if _, found := files[to]; !found || address.IsAbs() || address.RawQuery != "" || strings.HasPrefix(attr.Val, "/") {
					t.Errorf("%s has the dead link %q", name, attr.Val)
					continue
				}
				if address.Fragment != "" {
					anchors[to+"#"+address.Fragment] = name
				}
				if !reached[to] && path.Ext(to) == ".html" {
					queue = append(queue, to)
				}
				reached[to] = true
			}
		}
	}
	for anchor, from := range anchors {
		if !ids[anchor] {
			t.Errorf("%s has the dead anchor %s", from, anchor)
		}
	}
	for name := range files {
		if !ownName.MatchString(name) || name != strings.ToLower(name) && !strings.HasPrefix(name, "search/") {
			t.Errorf("the name %q is not safe everywhere", name)
		}
		if !reached[name] && !strings.HasPrefix(name, "search/") && !strings.HasPrefix(name, "rule/") && name != ".nojekyll" {
			t.Errorf("nothing links to %s", name)
		}
	}
}

const awkward = `
-- .claude/skills/Deploy/SKILL.md --
---
description: Ship the app.
---
Use the checker agent. See [how](notes/How%20To.md#second-step), [gone](notes/How%20To.md#gone), [here](#nowhere),
[line](notes/How%20To.md#L2), [script](run.sh), [root](/health), [far](//example.com/x) and [out](../../../../x.md).
-- .claude/skills/Deploy/notes/How To.md --
# First
## Second step
-- .claude/skills/Deploy/run.sh --
#!/bin/sh
-- .claude/agents/checker.md --
---
name: checker
description: Check a release.
---
Check it.
-- other/.claude/skills/deploy/SKILL.md --
---
description: Ship the other app.
---
Ship.
-- .claude/commands/発表.md --
Announce it.
-- .claude/commands/con.md --
Argue against it.
`

func TestEveryLinkAndAnchorLeadsSomewhere(t *testing.T) {
	crowd := awkward
	for i := range 2*rowsOnPage + 1 {
		crowd += fmt.Sprintf("-- .claude/commands/ops/job%d.md --\nRun /missing%d now.\n", i, i)
	}
	for name, sources := range map[string][]string{"demo": demoSources(t), "crowd": {testenv.Repo(t, crowd)}, "empty": {t.TempDir()}} {
		for _, findings := range []bool{false, true} {
			t.Run(fmt.Sprint(name, findings), func(t *testing.T) { crawl(t, made(t, Options{Findings: findings}, sources...)) })
		}
	}
}

// SKILLATLAS_TEST_SITE names a folder that holds a catalogue.
func TestAWrittenCatalogueHasNoDeadLink(t *testing.T) {
	dir := os.Getenv("SKILLATLAS_TEST_SITE")
	if dir == "" {
		t.Skip("set SKILLATLAS_TEST_SITE to the folder of a catalogue")
	}
	files := onDisk(t, dir)
	delete(files, manifestFile)
	crawl(t, files)
}

func TestAnItemKeepsTheLinksThatLeadSomewhere(t *testing.T) {
	files := made(t, Options{}, testenv.Repo(t, strings.Replace(awkward, "skills/deploy", "skills/other", 1)))
	page := pageOf(t, files, "item/deploy")
	links := page.Find(".prose a").Map(func(_ int, a *goquery.Selection) string {
		_, anchor, _ := strings.Cut(a.AttrOr("href", ""), "#")
		return a.Text() + "#" + anchor
	})
	if got, want := strings.Join(links, " "), "how#md-second-step gone# line#"; got != want {
		t.Errorf("the body links %q, want %q", got, want)
	}
	if got := page.Find(".tabs a").Text(); strings.ReplaceAll(got, " ", "") != "OverviewFiles2Flow" {
		t.Errorf("the tabs are %q", got)
	}
	if needs := page.Find("#get details a").Text(); needs != "checker" {
		t.Errorf("it needs %q", needs)
	}
	data := files["item/"+page.Find("a[download]").AttrOr("href", "")]
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	testenv.Must(t, err)
	if len(archive.File) != 3 || archive.File[0].Name != "Deploy/SKILL.md" {
		t.Errorf("the zip has %d files, first %s", len(archive.File), archive.File[0].Name)
	}
}

func TestFindingsAndConflictsNeedTheFlag(t *testing.T) {
	sources := demoSources(t)
	s, err := index.Build(t.Context(), index.Options{Sources: sources})
	testenv.Must(t, err)
	rule := health.Findings(s, health.FindingsQuery{}).Findings[0].Rule
	for _, findings := range []bool{false, true} {
		files := made(t, Options{Findings: findings}, sources...)
		for _, sign := range []string{">" + rule + "<", "Rivals", "% alike", ">Conflicts<", "Drifted"} {
			if got := holding(t, files, sign); (got != "") != findings {
				t.Errorf("with findings %t, %q is in %q", findings, sign, got)
			}
		}
	}
}

// holding returns the name of a file that contains the text, looking inside zips too, or "" if none does.
func holding(t *testing.T, files contents, text string) string {
	t.Helper()
	for name, data := range files {
		if archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data))); err == nil {
			for _, file := range archive.File {
				r, err := file.Open()
				testenv.Must(t, err)
				inner, err := io.ReadAll(r)
				testenv.Must(t, err)
				data = append(bytes.Clone(data), inner...)
			}
		}
		if bytes.Contains(data, []byte(text)) {
			return name
		}
	}
	return ""
}

func TestTheSameInputGivesTheSameBytesAnywhere(t *testing.T) {
	sources := demoSources(t)
	files := made(t, Options{Findings: true}, sources...)
	if !maps.EqualFunc(files, made(t, Options{Findings: true}, demoSources(t)...), bytes.Equal) {
		t.Error("a copy of the sources gives other bytes")
	}
	for _, text := range []string{sources[0], time.Now().Format(time.DateOnly), "vscode:", " · show", "Right-click"} {
		if name := holding(t, files, text); name != "" {
			t.Errorf("%s holds %q", name, text)
		}
	}
}

func TestNothingPersonalEnters(t *testing.T) {
	token := "ghp_" + strings.Repeat("a1B2c3", 6)
	files := made(t, Options{Findings: true}, testenv.Repo(t, `
-- .gitignore --
mine/
*.private.*
-- CLAUDE.local.md --
quokka
-- .claude/settings.local.json --
{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "echo quokka"}]}]}}
-- .claude/commands/mine/quokka.md --
quokka
-- .claude/commands/linked.md -> mine/quokka.md --
-- .claude/skills/ship/SKILL.md --
---
description: Ship a wombat.
---
Use `+token+`
-- .claude/skills/ship/quokka.private.md --
quokka
-- .claude/skills/ship/quokka.local.sh --
quokka
-- .claude/skills/ship/.env --
quokka
`))
	for text, wanted := range map[string]bool{"wombat": true, "quokka": false, token: false} {
		if name := holding(t, files, text); (name != "") != wanted {
			t.Errorf("%q is in %q", text, name)
		}
	}
}

func TestASkillWithStrayNULsIsReadAndMasked(t *testing.T) {
	secret := "ghp_" + strings.Repeat("a1B2c3D4e5F6", 3)
	dir := testenv.Repo(t, "-- .claude/skills/tree/SKILL.md --\n---\ndescription: Draws a tree.\n---\n\x1c\x00\x00 branches\n"+
		strings.Join(strings.Split(secret, ""), "\x00")+"\n")
	files := made(t, Options{Findings: true}, dir)
	for text, wanted := range map[string]bool{
		"Draws a tree.": true, "holds NUL bytes": true, "binary data": false, secret: false, "a\x001\x00B\x002": false,
	} {
		if got := holding(t, files, text); (got != "") != wanted {
			t.Errorf("%q is in %q", text, got)
		}
	}
}
