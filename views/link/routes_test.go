package link

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestMatchReversesFill(t *testing.T) {
	for _, c := range []struct {
		route, path, id string
		ok              bool
	}{
		{FlowPage, Fill(FlowPage, "a-1"), "a-1", true},
		{ItemPage, Item("flow"), "flow", true},
		{HealthPage, HealthPage, "", true},
		{HealthPage, RulesPage, "", false},
		{ItemPage, Source("a"), "", false},
		{ItemPage, Item(""), "", false},
		{FlowPage, Item("flow"), "", false},
	} {
		if id, ok := Match(c.route, c.path); id != c.id || ok != c.ok {
			t.Errorf("Match(%q, %q) = %q, %t", c.route, c.path, id, ok)
		}
	}
}

// byHand finds a string that starts as a path does, and the root where it is used as an address.
var byHand = regexp.MustCompile("[\"`]/[a-z?#%][^\"`]*" + `|(href=|action=|src=|address: |Path [!=]= |Redirect[(:] ?|To\()(\{ )?"/"`)

func TestNoRouteIsSpelledByHand(t *testing.T) {
	for _, sample := range []string{`href="/"`, `action="/new"`, `link.Item(id) + "/flow"`, "get(`/api/v1/x`)", `link.To("/", "q", q)`} {
		if !byHand.MatchString(sample) {
			t.Errorf("%s would go unnoticed", sample)
		}
	}
	eachLine(t, []string{"views", "web"}, []string{".go", ".templ"}, func(file string, number int, line string) {
		if found := byHand.FindString(line); found != "" && path.Dir(file) != "views/link" {
			t.Errorf("%s:%d spells %s; take it from package link", file, number, found)
		}
	})
}

// Scripts are served as they are written, so they cannot call this package.
func TestScriptsNameOnlyRoutesThatExist(t *testing.T) {
	known := []string{
		BrowsePage, FlowsPage, OverlapsPage, ComparePage, PlanPage, ChangesPage, NewPage, SuggestPage, ItemPage, FlowPage, EventsAPI,
	}
	address := regexp.MustCompile("[\"`](/[a-z](?:[\\w/]|\\$\\{id})*)")
	eachLine(t, []string{"static/js"}, []string{".js"}, func(file string, number int, line string) {
		for _, found := range address.FindAllStringSubmatch(line, -1) {
			if !slices.Contains(known, strings.ReplaceAll(found[1], "${id}", ID)) {
				t.Errorf("%s:%d names %s, which is not among the routes that scripts use", file, number, found[1])
			}
		}
	})
}

// eachLine visits the hand-written lines of some folders, leaving out tests and comments.
func eachLine(t *testing.T, folders, extensions []string, visit func(file string, number int, line string)) {
	t.Helper()
	module := os.DirFS("../..")
	for _, folder := range folders {
		err := fs.WalkDir(module, folder, func(file string, _ fs.DirEntry, err error) error {
			skipped := strings.HasSuffix(file, "_test.go") || strings.HasSuffix(file, "_templ.go")
			if err != nil || skipped || !slices.Contains(extensions, path.Ext(file)) {
				return err
			}
			text, err := fs.ReadFile(module, file)
			for i, line := range strings.Split(string(text), "\n") {
				if !strings.HasPrefix(strings.TrimSpace(line), "//") {
					visit(file, i+1, line)
				}
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}
