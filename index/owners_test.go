package index_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/disk"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/internal/testenv"
	"github.com/skillatlas/skillatlas/internal/testenv/indextest"
)

func ownersIn(s *index.Snapshot) string {
	return testenv.ListOf(s.Items, func(it *model.Item) string { return it.Name + "=" + strings.Join(it.Owners, "+") })
}

func datesIn(s *index.Snapshot) string {
	return testenv.ListOf(s.Items, func(it *model.Item) string { return it.Name + "=" + s.Changed(s.Item(it.ID)) })
}

func TestWhichCodeownersCounts(t *testing.T) {
	at := func(place string) string { return testenv.File(place+"CODEOWNERS", "* @in"+strings.Trim(place, "./")) }
	for want, files := range map[string]string{
		"@ingithub": at(".github/") + at("") + at("docs/") + at(".gitlab/"),
		"@in":       at("") + at("docs/") + at(".gitlab/"),
		"@indocs":   at("docs/") + at(".gitlab/"),
		"@ingitlab": at(".gitlab/"),
		"":          testenv.File(".github/CODEOWNERS", "# nobody") + at(""),
		"@a+@b":     testenv.File("CODEOWNERS", "\ufeff[A] @a\r\n*\r\n[B] @b\r\n*.md\r"),
		"@anywhere": testenv.File("CODEOWNERS", "skills/invoices/ @anywhere") + testenv.File(".gitlab-ci.yml", ""),
	} {
		testenv.Equal(t, "owners", ownersIn(indextest.Snapshot(t, testenv.Invoices+files)), "invoices="+want)
	}
	testenv.Contains(t, exportOf(indextest.Snapshot(t, testenv.Invoices)), `"owners":[]`)
}

func TestOwnersWithoutCodeowners(t *testing.T) {
	s := indextest.Snapshot(t, testenv.File("CODEOWNERS", "/kit/ @kit\n/kit/*/\n/kit/skills/ruled/ @ruled")+
		testenv.File("kit/.claude-plugin/plugin.json", `{"name": "kit", "author": {"name": "Acme, Inc."}}`)+
		testenv.Definition("kit/skills/plain/SKILL.md", "Plain.")+
		testenv.Definition("kit/skills/ruled/SKILL.md", "Ruled.", "metadata: {owner: unused}", "")+
		testenv.Definition("kit/skills/stated/SKILL.md", "Stated.", "metadata: {owner: [pay, ship]}", "")+
		testenv.Agent("packer", "Packs.", "metadata:\n  owner: depot", ""))
	testenv.Equal(t, "owners", ownersIn(s), "packer=depot, kit=Acme, Inc., kit:plain=Acme, Inc., kit:ruled=@ruled, kit:stated=pay+ship")
}

func TestAnEditToCodeownersShows(t *testing.T) {
	dirs := testenv.Repos(t, testenv.Invoices)
	w := startFollowing(t, index.Options{Sources: dirs})
	w.settle("invoices=", ownersIn)
	for _, step := range [][2]string{{"docs/", "@a"}, {"docs/", "@bb"}, {".github/", "@c"}} {
		testenv.Must(t, disk.ExtractTxtar(dirs[0], testenv.File(step[0]+"CODEOWNERS", "* "+step[1])))
		w.settle("invoices="+step[1], ownersIn)
	}
}

func TestASubfolderHasTheOwnersOfItsCheckout(t *testing.T) {
	testenv.IsolateGit(t)
	top := filepath.Join(t.TempDir(), "shop")
	testenv.Commit(t, top, "Start", testenv.Definition("apps/pay/.claude/skills/bill/SKILL.md", "Bills.")+
		testenv.File("apps/pay/CODEOWNERS", "* @unread")+testenv.File("CODEOWNERS", "* @all\n/apps/pay/ @pay\n/.claude/ @top"))
	w := startFollowing(t, index.Options{Sources: []string{filepath.Join(top, "apps", "pay")}})
	w.settle("bill=@pay", ownersIn)
	testenv.Must(t, disk.ExtractTxtar(top, testenv.File("CODEOWNERS", "/apps/ @apps")))
	w.settle("bill=@apps", ownersIn)
	testenv.Must(t, os.Remove(filepath.Join(top, "CODEOWNERS")))
	w.settle("bill=@unread", ownersIn)

	inner := filepath.Join(top, "apps", "inner")
	testenv.Must(t, disk.ExtractTxtar(top, testenv.File("CODEOWNERS", "* @all")))
	testenv.Commit(t, inner, "Start", testenv.Command("go", "Goes."))
	testenv.Equal(t, "a checkout within another", ownersIn(builtFrom(t, inner)), "go=")
}

// commitOn commits late on a day in UTC, when it is the next day for git.
func commitOn(t *testing.T, dir, day, archive string) {
	t.Helper()
	t.Setenv("GIT_AUTHOR_DATE", day+"T23:30:00Z")
	t.Setenv("GIT_COMMITTER_DATE", day+"T23:30:00Z")
	t.Setenv("TZ", "Asia/Tokyo")
	testenv.Commit(t, dir, "Change", archive)
}

func datedShop(t *testing.T) string {
	t.Helper()
	testenv.IsolateGit(t)
	dir := filepath.Join(t.TempDir(), "shop")
	commitOn(t, dir, "2024-01-10", testenv.Command("old", "Old.")+testenv.Command("gone", "Gone.")+testenv.Skill("审查", "Reviews.")+
		testenv.File("CODEOWNERS", "* @acme/core\nold.md @ann"))
	testenv.Must(t, os.Remove(filepath.Join(dir, ".claude/commands/gone.md")))
	commitOn(t, dir, "2025-05-31", testenv.Command("mid", "Mid."))
	commitOn(t, dir, "2025-06-01", testenv.File(".claude/skills/审查/scripts/run.sh", "true"))
	testenv.Must(t, disk.ExtractTxtar(dir, testenv.Command("gone", "Back, and untracked.")))
	return dir
}

func builtFrom(t *testing.T, source string) *index.Snapshot {
	t.Helper()
	s, err := index.Build(t.Context(), index.Options{Sources: []string{source}})
	testenv.Must(t, err)
	return s
}

func TestDates(t *testing.T) {
	dir := datedShop(t)
	testenv.Git(t, dir, "config", "log.showRoot", "false")
	s := builtFrom(t, dir)
	testenv.Equal(t, "dates", datesIn(s), "gone=, mid=2025-05-31, old=2024-01-10, 审查=2025-06-01")
	testenv.Equal(t, "an unknown id", s.Changed(s.Item("nothing")), "")
	testenv.Equal(t, "exported", strings.Count(exportOf(s), `"changed":"20`), 3)

	shallow := filepath.Join(t.TempDir(), "shallow")
	testenv.Git(t, dir, "clone", "-q", "--depth=2", "file://"+filepath.ToSlash(dir), shallow)
	testenv.Equal(t, "shallow", datesIn(builtFrom(t, shallow)), "mid=, old=, 审查=2025-06-01")

	commitOn(t, dir, "2025-07-01", testenv.Definition("app/.claude/commands/inner.md", "Inner."))
	testenv.Equal(t, "a subfolder", datesIn(builtFrom(t, filepath.Join(dir, "app"))), "inner=2025-07-01")
}

func TestAMergeDatesOnlyWhatItChanges(t *testing.T) {
	testenv.IsolateGit(t)
	dir := t.TempDir()
	commitOn(t, dir, "2025-01-01", testenv.Command("a", "A.")+testenv.Command("b", "B.")+testenv.Command("c", "C."))
	testenv.Git(t, dir, "checkout", "-q", "-b", "side")
	commitOn(t, dir, "2025-02-01", testenv.Command("a", "On the side."))
	testenv.Git(t, dir, "checkout", "-q", "main")
	commitOn(t, dir, "2025-03-01", testenv.Command("b", "On main."))
	testenv.Git(t, dir, "merge", "-q", "--no-commit", "side")
	commitOn(t, dir, "2025-04-01", testenv.Command("c", "In the merge."))
	testenv.Equal(t, "dates", datesIn(builtFrom(t, dir)), "a=2025-02-01, b=2025-03-01, c=2025-04-01")
}

func TestDatesOutlastASaveAndFollowACommit(t *testing.T) {
	dir := datedShop(t)
	w := startFollowing(t, index.Options{Sources: []string{dir}})
	w.settle("gone=, mid=2025-05-31, old=2024-01-10, 审查=2025-06-01", datesIn)

	// Without the first commit, another pass could not date what it added.
	first := testenv.Git(t, dir, "rev-parse", "HEAD~2")
	object := filepath.Join(dir, ".git", "objects", first[:2], first[2:])
	testenv.Must(t, os.Rename(object, object+"-away"))
	testenv.Must(t, disk.ExtractTxtar(dir, testenv.Command("new", "New.")))
	w.settle("gone=, mid=2025-05-31, new=, old=2024-01-10, 审查=2025-06-01", datesIn)

	testenv.Must(t, os.Rename(object+"-away", object))
	commitOn(t, dir, "2025-08-01", "")
	w.settle("gone=2025-08-01, mid=2025-05-31, new=2025-08-01, old=2024-01-10, 审查=2025-06-01", datesIn)
}

func TestFiltersByOwnerAndAge(t *testing.T) {
	w := startFollowing(t, index.Options{Sources: []string{datedShop(t)}})
	s, err := w.Wait(t.Context())
	testenv.Must(t, err)
	search := func(query index.SearchQuery) index.SearchResults {
		results, err := s.Search(t.Context(), query)
		testenv.Must(t, err)
		return results
	}
	for text, want := range map[string]string{
		"owner:@ann": "old", "owner:ANN": "old", "-owner:core": "old", "owner:acme/core": "审查, gone, mid", "owner:an": "",
		"changed:<2025-06": "mid, old", "changed:<=2025-06": "审查, mid, old", "changed:>2025-05": "审查", "changed:2025-05-31": "mid",
		"changed:>2024 changed:<2025-06": "mid", "changed:2024 changed:2025-06": "审查, old", "-changed:2025": "gone, old", "changed:<june": "",
	} {
		testenv.Equal(t, text, hitNames(search(index.SearchQuery{Text: text})), want)
	}
	testenv.Contains(t, search(index.SearchQuery{Text: "changed:2025-13"}).Cause, "It takes a year, month or day")
	testenv.Equal(t, "by link", hitNames(search(index.SearchQuery{Filters: map[string][]string{"changed": {"<2025"}, "owner": {"@ann"}}})), "old")
	testenv.Equal(t, "oldest", hitNames(search(index.SearchQuery{Sort: index.OldestFirst})), "old, mid, 审查, gone")
	testenv.Equal(t, "newest", hitNames(search(index.SearchQuery{Sort: index.NewestFirst})), "审查, mid, old, gone")
	testenv.Equal(t, "unasked", search(index.SearchQuery{Text: "owner:ann"}).Hits[0].Changed, "")
	testenv.Equal(t, "asked", search(index.SearchQuery{Text: "owner:ann", Dates: true}).Hits[0].Changed, "2024-01-10")
	_, err = s.Search(t.Context(), index.SearchQuery{Sort: "age"})
	testenv.Equal(t, "an unknown order is invalid", errors.Is(err, question.ErrInvalid), true)
}
