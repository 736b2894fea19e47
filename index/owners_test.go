package index

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/fixture"
	"github.com/skillatlas/skillatlas/index/internal/git/gittest"
	"github.com/skillatlas/skillatlas/index/model"
)

func ownersIn(s *Snapshot) string {
	return listOf(s.Items, func(it *model.Item) string { return it.Name + "=" + strings.Join(it.Owners, "+") })
}

func datesIn(s *Snapshot) string {
	return listOf(s.Items, func(it *model.Item) string { return it.Name + "=" + s.Changed(it.ID) })
}

func TestWhichCodeownersCounts(t *testing.T) {
	at := func(place string) string { return fileAt(place+"CODEOWNERS", "* @in"+strings.Trim(place, "./")) }
	for want, files := range map[string]string{
		"@ingithub": at(".github/") + at("") + at("docs/") + at(".gitlab/"),
		"@in":       at("") + at("docs/") + at(".gitlab/"),
		"@indocs":   at("docs/") + at(".gitlab/"),
		"@ingitlab": at(".gitlab/"),
		"":          fileAt(".github/CODEOWNERS", "# nobody") + at(""),
		"@a+@b":     fileAt("CODEOWNERS", "\ufeff[A] @a\r\n*\r\n[B] @b\r\n*.md\r"),
		"@anywhere": fileAt("CODEOWNERS", "skills/invoices/ @anywhere") + fileAt(".gitlab-ci.yml", ""),
	} {
		equal(t, "owners", ownersIn(snapshotOf(t, invoices+files)), "invoices="+want)
	}
	contains(t, exportOf(snapshotOf(t, invoices)), `"owners":[]`)
}

func TestOwnersWithoutCodeowners(t *testing.T) {
	s := snapshotOf(t, fileAt("CODEOWNERS", "/kit/ @kit\n/kit/*/\n/kit/skills/ruled/ @ruled")+
		fileAt("kit/.claude-plugin/plugin.json", `{"name": "kit", "author": {"name": "Acme, Inc."}}`)+
		definitionAt("kit/skills/plain/SKILL.md", "Plain.")+
		definitionAt("kit/skills/ruled/SKILL.md", "Ruled.", "metadata: {owner: unused}", "")+
		definitionAt("kit/skills/stated/SKILL.md", "Stated.", "metadata: {owner: [pay, ship]}", "")+
		agentFile("packer", "Packs.", "metadata:\n  owner: depot", ""))
	equal(t, "owners", ownersIn(s), "packer=depot, kit=Acme, Inc., kit:plain=Acme, Inc., kit:ruled=@ruled, kit:stated=pay+ship")
}

func TestAnEditToCodeownersShows(t *testing.T) {
	dirs := layOut(t, invoices)
	w := startFollowing(t, Options{Sources: dirs})
	w.settle("invoices=", ownersIn)
	for _, step := range [][2]string{{"docs/", "@a"}, {"docs/", "@bb"}, {".github/", "@c"}} {
		must(t, fixture.Extract(dirs[0], fileAt(step[0]+"CODEOWNERS", "* "+step[1])))
		w.settle("invoices="+step[1], ownersIn)
	}
}

func TestASubfolderHasTheOwnersOfItsCheckout(t *testing.T) {
	gittest.Isolate(t)
	top := filepath.Join(t.TempDir(), "shop")
	gittest.Commit(t, top, "Start", definitionAt("apps/pay/.claude/skills/bill/SKILL.md", "Bills.")+
		fileAt("apps/pay/CODEOWNERS", "* @unread")+fileAt("CODEOWNERS", "* @all\n/apps/pay/ @pay\n/.claude/ @top"))
	w := startFollowing(t, Options{Sources: []string{filepath.Join(top, "apps", "pay")}})
	w.settle("bill=@pay", ownersIn)
	must(t, fixture.Extract(top, fileAt("CODEOWNERS", "/apps/ @apps")))
	w.settle("bill=@apps", ownersIn)
	must(t, os.Remove(filepath.Join(top, "CODEOWNERS")))
	w.settle("bill=@unread", ownersIn)

	inner := filepath.Join(top, "apps", "inner")
	must(t, fixture.Extract(top, fileAt("CODEOWNERS", "* @all")))
	gittest.Commit(t, inner, "Start", commandFile("go", "Goes."))
	equal(t, "a checkout within another", ownersIn(builtFrom(t, inner)), "go=")
}

// commitOn commits late on a day in UTC, when it is the next day for git.
func commitOn(t *testing.T, dir, day, archive string) {
	t.Helper()
	t.Setenv("GIT_AUTHOR_DATE", day+"T23:30:00Z")
	t.Setenv("GIT_COMMITTER_DATE", day+"T23:30:00Z")
	t.Setenv("TZ", "Asia/Tokyo")
	gittest.Commit(t, dir, "Change", archive)
}

func datedShop(t *testing.T) string {
	t.Helper()
	gittest.Isolate(t)
	dir := filepath.Join(t.TempDir(), "shop")
	commitOn(t, dir, "2024-01-10", commandFile("old", "Old.")+commandFile("gone", "Gone.")+skillFile("审查", "Reviews.")+
		fileAt("CODEOWNERS", "* @acme/core\nold.md @ann"))
	must(t, os.Remove(filepath.Join(dir, ".claude/commands/gone.md")))
	commitOn(t, dir, "2025-05-31", commandFile("mid", "Mid."))
	commitOn(t, dir, "2025-06-01", fileAt(".claude/skills/审查/scripts/run.sh", "true"))
	must(t, fixture.Extract(dir, commandFile("gone", "Back, and untracked.")))
	return dir
}

func builtFrom(t *testing.T, source string) *Snapshot {
	t.Helper()
	s, err := Build(t.Context(), Options{Sources: []string{source}})
	must(t, err)
	return s
}

func TestDates(t *testing.T) {
	dir := datedShop(t)
	gittest.Git(t, dir, "config", "log.showRoot", "false")
	s := builtFrom(t, dir)
	equal(t, "dates", datesIn(s), "gone=, mid=2025-05-31, old=2024-01-10, 审查=2025-06-01")
	equal(t, "an unknown id", s.Changed("nothing"), "")
	equal(t, "exported", strings.Count(exportOf(s), `"changed":"20`), 3)

	shallow := filepath.Join(t.TempDir(), "shallow")
	gittest.Git(t, dir, "clone", "-q", "--depth=2", "file://"+filepath.ToSlash(dir), shallow)
	equal(t, "shallow", datesIn(builtFrom(t, shallow)), "mid=, old=, 审查=2025-06-01")

	commitOn(t, dir, "2025-07-01", definitionAt("app/.claude/commands/inner.md", "Inner."))
	equal(t, "a subfolder", datesIn(builtFrom(t, filepath.Join(dir, "app"))), "inner=2025-07-01")
}

func TestAMergeDatesOnlyWhatItChanges(t *testing.T) {
	gittest.Isolate(t)
	dir := t.TempDir()
	commitOn(t, dir, "2025-01-01", commandFile("a", "A.")+commandFile("b", "B.")+commandFile("c", "C."))
	gittest.Git(t, dir, "checkout", "-q", "-b", "side")
	commitOn(t, dir, "2025-02-01", commandFile("a", "On the side."))
	gittest.Git(t, dir, "checkout", "-q", "main")
	commitOn(t, dir, "2025-03-01", commandFile("b", "On main."))
	gittest.Git(t, dir, "merge", "-q", "--no-commit", "side")
	commitOn(t, dir, "2025-04-01", commandFile("c", "In the merge."))
	equal(t, "dates", datesIn(builtFrom(t, dir)), "a=2025-02-01, b=2025-03-01, c=2025-04-01")
}

func TestDatesOutlastASaveAndFollowACommit(t *testing.T) {
	dir := datedShop(t)
	w := startFollowing(t, Options{Sources: []string{dir}})
	w.settle("gone=, mid=2025-05-31, old=2024-01-10, 审查=2025-06-01", datesIn)

	// Without the first commit, another pass could not date what it added.
	first := gittest.Git(t, dir, "rev-parse", "HEAD~2")
	object := filepath.Join(dir, ".git", "objects", first[:2], first[2:])
	must(t, os.Rename(object, object+"-away"))
	must(t, fixture.Extract(dir, commandFile("new", "New.")))
	w.settle("gone=, mid=2025-05-31, new=, old=2024-01-10, 审查=2025-06-01", datesIn)

	must(t, os.Rename(object+"-away", object))
	commitOn(t, dir, "2025-08-01", "")
	w.settle("gone=2025-08-01, mid=2025-05-31, new=2025-08-01, old=2024-01-10, 审查=2025-06-01", datesIn)
}

func TestFiltersByOwnerAndAge(t *testing.T) {
	w := startFollowing(t, Options{Sources: []string{datedShop(t)}})
	s, err := w.Wait(t.Context())
	must(t, err)
	search := func(query model.Query) model.Results {
		results, err := w.Search(t.Context(), s, query)
		must(t, err)
		return results
	}
	for text, want := range map[string]string{
		"owner:@ann": "old", "owner:ANN": "old", "-owner:core": "old", "owner:acme/core": "审查, gone, mid", "owner:an": "",
		"changed:<2025-06": "mid, old", "changed:<=2025-06": "审查, mid, old", "changed:>2025-05": "审查", "changed:2025-05-31": "mid",
		"changed:>2024 changed:<2025-06": "mid", "changed:2024 changed:2025-06": "审查, old", "-changed:2025": "gone, old", "changed:<june": "",
	} {
		equal(t, text, hitNames(search(model.Query{Text: text})), want)
	}
	contains(t, search(model.Query{Text: "changed:2025-13"}).Cause, "It takes a year, month or day")
	equal(t, "by link", hitNames(search(model.Query{Filters: map[string][]string{"changed": {"<2025"}, "owner": {"@ann"}}})), "old")
	equal(t, "oldest", hitNames(search(model.Query{Sort: model.OldestFirst})), "old, mid, 审查, gone")
	equal(t, "newest", hitNames(search(model.Query{Sort: model.NewestFirst})), "审查, mid, old, gone")
	equal(t, "unasked", search(model.Query{Text: "owner:ann"}).Hits[0].Changed, "")
	equal(t, "asked", search(model.Query{Text: "owner:ann", Dates: true}).Hits[0].Changed, "2024-01-10")
	_, err = w.Search(t.Context(), s, model.Query{Sort: "age"})
	equal(t, "an unknown order is invalid", errors.Is(err, ErrInvalid), true)
}
