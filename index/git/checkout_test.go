package git

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/skillatlas/skillatlas/internal/testenv"
)

func TestLogGivesTheCommitsThatAreThere(t *testing.T) {
	testenv.IsolateGit(t)
	dir := t.TempDir()
	testenv.Commit(t, dir, "Add", "-- pkg/[a].md --\n1\n")
	testenv.Commit(t, dir, "Other", "-- pkg/a.md --\n")
	commit := testenv.Commit(t, dir, "Edit", "-- pkg/[a].md --\n2\n")
	shallow, linked := t.TempDir(), filepath.Join(t.TempDir(), "linked")
	testenv.Git(t, dir, "clone", "--depth=2", "file://"+filepath.ToSlash(dir), shallow)
	testenv.Git(t, shallow, "worktree", "add", linked)

	for top, want := range map[string][]string{dir: {"Edit", "Add"}, shallow: {"Edit"}, linked: {"Edit"}} {
		folder := filepath.Join(top, "pkg")
		checkout := Inspect(t.Context(), folder)
		var subjects []string
		for _, c := range checkout.Log(t.Context(), folder, "[a].md", 5) {
			subjects = append(subjects, c.Subject)
		}
		if checkout.Commit != commit || !slices.Equal(subjects, want) {
			t.Errorf("%s: commit %s with %q; want %s with %q", top, checkout.Commit, subjects, commit, want)
		}
	}
}

func TestInspectNeedsNoRepositoryAndNoGit(t *testing.T) {
	testenv.IsolateGit(t)
	other, dir := t.TempDir(), t.TempDir()
	testenv.Commit(t, other, "Add", note("other"))
	t.Setenv("GIT_DIR", filepath.Join(other, ".git")) // as inside a hook
	t.Setenv("GIT_CEILING_DIRECTORIES", filepath.Dir(dir))
	if got := Inspect(t.Context(), dir); got != (Checkout{}) {
		t.Errorf("a plain folder gives %+v", got)
	}
	t.Setenv("PATH", "")
	if got := Inspect(t.Context(), other); got != (Checkout{}) {
		t.Errorf("without git: %+v", got)
	}
	fails(t, cloneOf(t, "file://"+filepath.ToSlash(other), "").Update(t.Context()), "git is not installed")
}

func TestAnAliasOfTheOriginIsSpelledOut(t *testing.T) {
	testenv.IsolateGit(t)
	dir := t.TempDir()
	testenv.Commit(t, dir, "Add", note("one"))
	testenv.Git(t, dir, "config", "url.https://bot:sesame@host.test/team/.insteadOf", "work:")
	testenv.Git(t, dir, "config", "url./srv/mirror/.insteadOf", "https://host.test/")
	for _, address := range []string{"work:kit", "https://host.test/team/kit"} {
		testenv.Git(t, dir, "config", "remote.origin.url", address)
		testenv.Equal(t, address, Inspect(t.Context(), dir).Upstream.URL, "https://host.test/team/kit")
	}
}

func TestACommitChangesAMarkerInEachFormatOfRefs(t *testing.T) {
	for _, format := range []string{"files", "reftable"} {
		t.Run(format, func(t *testing.T) {
			testenv.IsolateGit(t)
			t.Setenv("GIT_DEFAULT_REF_FORMAT", format)
			dir := t.TempDir()
			testenv.Commit(t, dir, "Add", note("one"))
			if format == "reftable" && !pathExists(filepath.Join(dir, ".git", "reftable")) {
				t.Skip("reftable needs git 2.45")
			}
			contents := func() (all string) {
				for _, marker := range Inspect(t.Context(), dir).Markers() {
					data, _ := os.ReadFile(marker)
					all += string(data)
				}
				return all
			}
			before := contents()
			if testenv.Commit(t, dir, "Edit", note("two")); contents() == before {
				t.Error("no marker changed")
			}
		})
	}
}
