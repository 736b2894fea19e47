package impact

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/git"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/source"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

func commitAll(t testing.TB, dir string) {
	t.Helper()
	for _, line := range []string{"init -q", "add -A", "-c user.name=A -c user.email=a@example.test -c gc.auto=0 commit -qm Start"} {
		testenv.Must(t, git.RunWithoutUserConfig(t.Context(), dir, strings.Fields(line)...))
	}
}

func write(t testing.TB, dir, name, text string) {
	t.Helper()
	testenv.Must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700))
	testenv.Must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
}

// searched describes, for each named item, the lines outside its own files and what was not searched.
func searched(t *testing.T, dir string, audience model.Audience, names ...string) string {
	t.Helper()
	s, err := index.Build(t.Context(), index.Options{Sources: []string{dir}, Audience: audience})
	testenv.Must(t, err)
	var items []*model.Item
	for _, name := range names {
		item, err := s.Find(name, "")
		testenv.Must(t, err)
		items = append(items, item)
	}
	var out []string
	found := Search(s, items)
	for _, item := range items {
		for _, line := range found[item.ID].Lines {
			if line.Use != Own {
				out = append(out, fmt.Sprintf("%s:%d", line.Path, line.Line))
			}
		}
		for _, place := range found[item.ID].Unread {
			out = append(out, "unread:"+place.Path)
		}
		out = append(out, "|")
	}
	return strings.Join(out, " ")
}

func TestACheckoutAndAPlainFolderAreSearchedAlike(t *testing.T) {
	testenv.IsolateGit(t)
	const call = "claude -p /kit:critic"
	archive := critic + testenv.File(".gitignore", "built/") + testenv.File(".gitattributes", "*.mk binary") +
		testenv.File(".skillatlas.yaml", "version: 1\nexclude: [hidden]")
	for _, name := range []string{".github/workflows/ci.yml", "rules.mk", "built/a.sh", "hidden/a.sh", ".env"} {
		archive += testenv.File(name, "# First\nrun: "+call)
	}
	dir := testenv.Repo(t, archive)
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("# First\r\n\r\n" + call)
	testenv.Must(t, err)
	write(t, dir, "run.ps1", utf16)
	write(t, dir, "program", "\x00 "+call)
	write(t, dir, "large-program", "\x00 "+call+strings.Repeat(" ", source.MaxFileSize))
	write(t, dir, "large.log", call+strings.Repeat(" ", source.MaxFileSize))
	const tracked = ".github/workflows/ci.yml:2 rules.mk:2 run.ps1:3 "
	testenv.Equal(t, "a folder", searched(t, dir, model.ForUser, "kit:critic"), tracked+"unread:large.log |")
	commitAll(t, dir)
	write(t, dir, "untracked.sh", call)
	testenv.Equal(t, "a checkout", searched(t, dir, model.ForUser, "kit:critic"), tracked+"untracked.sh:1 unread:large.log |")
	testenv.Equal(t, "the public", searched(t, dir, model.ForPublic, "kit:critic"), tracked+"unread:large.log |")
}

func TestWhatIsNotCheckedOutIsNamed(t *testing.T) {
	testenv.IsolateGit(t)
	dir := testenv.Repo(t, critic+testenv.File("far/a.sh", "true")+testenv.File("nested/a.sh", "ask kit:critic"))
	commitAll(t, filepath.Join(dir, "nested"))
	commitAll(t, dir)
	testenv.Git(t, dir, "update-index", "--add", "--cacheinfo", "160000,"+strings.Repeat("1", 40)+",module")
	testenv.Git(t, dir, "update-index", "--skip-worktree", "far/a.sh")
	testenv.Must(t, os.RemoveAll(filepath.Join(dir, "far")))
	testenv.Equal(t, "found", searched(t, dir, model.ForUser, "kit:critic"), "nested/a.sh:1 unread:far/a.sh unread:module |")
}

func TestManyItemsAreSearchedAtOnce(t *testing.T) {
	testenv.IsolateGit(t)
	archive, names, want := "", []string{}, []string{}
	for i := range 40 {
		name := fmt.Sprintf("job-%02d", i)
		archive += testenv.Skill(name, "Does a job.") + testenv.File(name+".sh", "claude -p /"+strings.ToUpper(name))
		names, want = append(names, name), append(want, name+".sh:1 |")
	}
	dir := testenv.Repo(t, archive)
	commitAll(t, dir)
	testenv.Equal(t, "found", searched(t, dir, model.ForUser, names...), strings.Join(want, " "))
}

func TestANameInAHiddenValueIsNotShownAndNotCleared(t *testing.T) {
	dir := testenv.Repo(t, critic+testenv.Skill("other", "Does a job.")+testenv.File("db.py", `password = "x7-Qp2!critic!9Zr"`)+
		testenv.File(".claude/settings.json", `{"env": {"REVIEWER": "kit:critic"}}`))
	testenv.Equal(t, "found", searched(t, dir, model.ForUser, "kit:critic", "other"), "unread:.claude/settings.json unread:db.py | |")
}

// BenchmarkMonorepo searches 50,000 tracked files of 4 KB, of which one in 500 names the item.
func BenchmarkMonorepo(b *testing.B) {
	dir := testenv.Repo(b, critic)
	code := strings.Repeat("func handle(request *Request) error { return store.Save(request.Context(), 1) }\n", 50)
	for i := range 50_000 {
		text := code
		if i%500 == 0 {
			text += "// Ask kit:critic.\n"
		}
		write(b, dir, fmt.Sprintf("services/s%d/p%d/f%d.go", i/1000, i/25, i), text)
	}
	commitAll(b, dir)
	s, err := index.Build(b.Context(), index.Options{Sources: []string{dir}})
	testenv.Must(b, err)
	item, err := s.Find("kit:critic", "")
	testenv.Must(b, err)
	for b.Loop() {
		if lines := Search(s, []*model.Item{item})[item.ID].Lines; len(lines) != 101 {
			b.Fatalf("found %d lines", len(lines))
		}
	}
}
