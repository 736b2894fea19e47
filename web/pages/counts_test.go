package pages

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"github.com/skillatlas/skillatlas/internal/demo"
	"github.com/skillatlas/skillatlas/internal/testenv"
	"github.com/skillatlas/skillatlas/views/link"
)

// These limit the crawl: how many addresses of each route it starts from, and how many linked lists it then follows.
const crawledPerPage = 25

var (
	countInText = regexp.MustCompile(`^(?:All |See all |See |also in |[A-Za-z ]+: )?([\d,]+)(?: [a-z].*)?$`)
	possible    = regexp.MustCompile(`, ([\d,]+) possible$`)
)

func numberIn(text string) int {
	n, _ := strconv.Atoi(strings.ReplaceAll(strings.Fields(text + " 0")[0], ",", ""))
	return n
}

// countOn returns the count that a link shows. A number in a repository's own text is not a count, and neither is "and 3 more".
func countOn(a *goquery.Selection) (count int, found bool) {
	text := strings.Join(strings.Fields(a.Text()), " ")
	if badge := a.Find(".count"); badge.Length() > 0 {
		text = badge.Text()
	} else if a.Is(".path, .item-link, .pair-link, [data-target], .prose a, svg a") || strings.Contains(text, " more") {
		return 0, false
	}
	match := countInText.FindStringSubmatch(text)
	if match == nil {
		return 0, false
	}
	if rest := possible.FindStringSubmatch(text); rest != nil {
		count = numberIn(rest[1])
	}
	if strings.HasPrefix(text, "also in") {
		count++ // the item itself
	}
	return count + numberIn(match[1]), true
}

// entriesOn counts the entries of one page of a list. Each is a row, except on the pages named here.
func entriesOn(page *goquery.Document, address *url.URL) (entries int) {
	rows := page.Find("main [data-row]")
	_, isImpact := link.Match(link.ImpactPage, address.Path)
	_, isAnatomy := link.Match(link.AnatomyPage, address.Path)
	_, isItem := link.Match(link.ItemPage, address.Path)
	switch {
	case address.Fragment != "":
		return page.Find("#" + address.Fragment + " [data-row]").Length()
	case address.Path == link.OverviewPage:
		for _, entry := range page.Find(".atlas-legend a:has(.swatch)").EachIter() {
			entries += numberIn(entry.Text())
		}
		return entries
	case isAnatomy:
		files := map[string]bool{}
		for _, a := range page.Find(`main a[href*="/file?path="]`).EachIter() {
			files[a.AttrOr("href", "")] = true
		}
		return len(files)
	case isItem:
		return rows.Has(".row-lead").Length()
	case address.Path == link.OverlapsPage:
		for _, card := range rows.EachIter() {
			entries += 1 + numberIn(card.Find(".group-size").Text()) + card.Find(".cluster-pairs li").Length()
		}
		return entries
	case address.Path == link.HealthPage && page.Find(".pager").Length() == 0:
		// A long list shows only the first findings of each rule. The crawl checks each rule's count separately, against the rule's own
		// list.
		for _, panel := range page.Find("main .panel").EachIter() {
			entries += max(panel.Find("[data-row]").Length(), numberIn(panel.Find(".panel-links a").First().Text()))
		}
		return entries
	case isImpact && address.Query().Get("view") == "":
		return page.Find(".impact-line").Length()
	}
	return rows.Length()
}

type crawler struct {
	t       *testing.T
	site    Site
	lengths map[string]int
}

func (c crawler) open(address string) (*goquery.Document, *url.URL) {
	result, err := c.site.Open(c.t.Context(), address)
	testenv.Must(c.t, err)
	page, err := goquery.NewDocumentFromReader(strings.NewReader(html(c.t, result)))
	testenv.Must(c.t, err)
	parsed, err := url.Parse(address)
	testenv.Must(c.t, err)
	return page, parsed
}

// length counts a list's entries, through all of its pages.
func (c crawler) length(address string) int {
	if _, known := c.lengths[address]; !known {
		page, parsed := c.open(address)
		c.lengths[address] = entriesOn(page, parsed)
		if next, more := page.Find("a[rel=next]").Attr("href"); more {
			c.lengths[address] += c.length(next + "#" + parsed.Fragment)
		}
	}
	return c.lengths[address]
}

// check verifies that each count on a page equals the length of the list that it links to, and returns the addresses of those lists.
func (c crawler) check(address string) (lists []string) {
	page, from := c.open(address)
	for _, a := range page.Find(`main a[href^="/"], footer a`).EachIter() {
		count, found := countOn(a)
		list := a.AttrOr("href", "")
		to, err := url.Parse(list)
		testenv.Must(c.t, err)
		if a.Is(".choice[aria-current]") {
			list, to = address, from // its link takes the filter away
			found = found && a.Closest("section").Find("[aria-current]").Length() == 1
		}
		// The tab counts the callers, which have their own list on its page.
		if id, isImpact := link.Match(link.ImpactPage, to.Path); isImpact && a.Is(".tabs a") {
			list = link.Callers(id, "direct")
		}
		// A flow is a drawing, and has no length.
		if _, isFlow := link.Match(link.FlowPage, to.Path); !found || isFlow || widens(from, to) {
			continue
		}
		if length := c.length(list); length != count {
			c.t.Errorf("on %s, %q opens a list of %d: %s", address, strings.Join(strings.Fields(a.Text()), " "), length, list)
		}
		lists = append(lists, list)
	}
	return lists
}

// widens reports whether a link adds a value to a filter that is already active. The link's count is then only a part of the list that it
// opens.
func widens(from, to *url.URL) bool {
	for key, values := range to.Query() {
		if len(values) > 1 && from.Query().Has(key) {
			return true
		}
	}
	return false
}

func sample(all []string) (some []string) {
	for i := 0; i < len(all); i += 1 + len(all)/crawledPerPage {
		some = append(some, all[i])
	}
	return some
}

func checkCounts(t *testing.T, sources ...string) {
	c := crawler{t, siteOf(t, sources...), map[string]int{}}
	for _, page := range All() {
		var lists []string
		for _, address := range sample(page.Addresses(c.site.Snapshot)) {
			lists = append(lists, c.check(address)...)
		}
		for _, list := range sample(lists) {
			c.check(list)
		}
	}
	if len(c.lengths) == 0 {
		t.Error("the crawl found no count")
	}
}

// crowded has more packages than the overview shows, rivals that are grouped and repeated, and callers that call twice.
func crowded(t *testing.T) string {
	var archive strings.Builder
	for i := range 30 {
		for _, name := range []string{"clock", "watch", "timer" + strconv.Itoa(i%4)} {
			fmt.Fprintf(&archive, "-- p%d/.claude/skills/%s/SKILL.md --\n---\ndescription: Tells the current time in each office. "+
				"Use when asked \"what time is it?\".\n---\nRead the %[2]s.\n", i, name)
		}
		fmt.Fprintf(&archive, "-- p%d/.claude/agents/keeper.md --\n---\nname: keeper\ndescription: Stores crate%[1]d.\nskills: [clock]\n---\n"+
			"Use the `clock` skill.\n", i)
	}
	return testenv.Repo(t, archive.String())
}

func TestEveryCountOpensAListOfThatLength(t *testing.T) {
	sources, err := demo.ExtractWithHistory(t.Context(), t.TempDir())
	testenv.Must(t, err)
	t.Run("demo", func(t *testing.T) { checkCounts(t, sources...) })
	t.Run("crowded", func(t *testing.T) { checkCounts(t, crowded(t)) })
	if dir := os.Getenv("SKILLATLAS_TEST_REPOS"); dir != "" {
		repos, err := filepath.Glob(filepath.Join(dir, "*"))
		testenv.Must(t, err)
		for _, repo := range repos {
			t.Run(filepath.Base(repo), func(t *testing.T) { checkCounts(t, repo) })
		}
	}
}

func TestRivalsSayHowTheirPairsAreGrouped(t *testing.T) {
	c := crawler{t, siteOf(t, crowded(t)), map[string]int{}}
	page, _ := c.open(link.OverlapsPage)
	want := fmt.Sprintf("%d pairs in %d group", c.length(link.OverlapsPage), page.Find("main [data-row]").Length())
	if got := strings.Join(strings.Fields(page.Find("main [role=status]").Text()), " "); !strings.HasPrefix(got, want) {
		t.Errorf("the list says %q, want %q", got, want)
	}
}
