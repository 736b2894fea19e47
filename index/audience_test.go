package index_test

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/disk"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/review"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

func skillsAt(dirs ...string) (archive string) {
	for _, dir := range dirs {
		archive += "-- " + dir + "/SKILL.md --\n---\ndescription: Handles " + dir + ".\n---\n"
	}
	return archive
}

func checkout(t *testing.T, committed, onDisk string) string {
	t.Helper()
	testenv.IsolateGit(t)
	dir := t.TempDir()
	testenv.Commit(t, dir, "Start", committed)
	testenv.Must(t, disk.ExtractTxtar(dir, onDisk))
	return dir
}

func sortedNames(s *index.Snapshot) string {
	var names []string
	for _, item := range s.Items {
		names = append(names, item.Name)
	}
	slices.Sort(names)
	return strings.Join(names, " ")
}

// seenBy gives the names of the items that an audience sees, or else the error.
func seenBy(t *testing.T, audience model.Audience, dir string) string {
	s, err := index.Build(t.Context(), index.Options{Sources: []string{dir}, Audience: audience})
	if err != nil {
		return err.Error()
	}
	return sortedNames(s)
}

func TestEachAudienceSeesWhatGitAllowsIt(t *testing.T) {
	dir := checkout(t, skillsAt("app/skills/tracked"), "-- .gitignore --\napp/\nmine/\nout/\n:odd*\n"+
		skillsAt("app/skills/beside", ".claude/skills/mine", "skills/new", "out/skills/built", ":odd/skills/odd"))
	testenv.Commit(t, filepath.Join(dir, "nested"), "Start", "-- .gitignore --\nown/\n"+skillsAt("skills/inner", "own/skills/own", "out/skills/kept"))
	for audience, want := range map[model.Audience]string{
		model.ForUser: "inner kept mine new tracked", model.ForTeam: "inner kept new tracked", model.ForPublic: "tracked",
	} {
		if got := seenBy(t, audience, dir); got != want {
			t.Errorf("audience %d sees %q, want %q", audience, got, want)
		}
	}
	ignored := filepath.Join(dir, "out")
	testenv.Contains(t, seenBy(t, model.ForUser, ignored), "built")
	testenv.Contains(t, seenBy(t, model.ForTeam, ignored), "ignores the whole folder")
}

func TestAFolderWithNoCommitCountsAsTracked(t *testing.T) {
	testenv.IsolateGit(t)
	dir := testenv.Repo(t, "-- .gitignore --\nmine/\n"+skillsAt(".claude/skills/new", ".claude/skills/mine"))
	outside := seenBy(t, model.ForPublic, dir)
	testenv.Git(t, dir, "init", "-q")
	if inside := seenBy(t, model.ForPublic, dir); outside != "new" || inside != "new" {
		t.Errorf("the public sees %q, and after git init %q", outside, inside)
	}
}

func TestNothingIsSharedOfACheckoutThatGitRefuses(t *testing.T) {
	dir := checkout(t, skillsAt("team/skills/notes"), "")
	testenv.Must(t, os.WriteFile(filepath.Join(dir, ".git/config"), []byte("[broken"), 0o600))
	for _, source := range []string{dir, filepath.Join(dir, "team")} {
		testenv.Contains(t, seenBy(t, model.ForTeam, source), "bad config line")
		if got := seenBy(t, model.ForUser, source); got != "notes" {
			t.Errorf("the user sees %q", got)
		}
	}
}

func TestNothingIsSharedWhileExcludesMayBeLost(t *testing.T) {
	for _, settings := range []string{
		".skillatlas.yaml --\nexclude: [inner/]\nsilence:\n\t- rule: x", ".skillatlas.yaml --\nexcludes: [inner/]",
		".skillatlas.yaml --\nversion: 2\nexclude: [inner/]", ".skillatlas.yaml --\nexclude:\n  - “inner/”",
		".skillatlas.yaml --\nabbreviations:\n  a: b\n  exclude: inner/", ".skillatlas.yml --\nexclude: [inner/]",
	} {
		dir := checkout(t, "-- "+settings+"\n"+skillsAt("team/skills/inner"), "")
		for _, source := range []string{dir, filepath.Join(dir, "team")} {
			testenv.Contains(t, seenBy(t, model.ForTeam, source), "until its excludes can be read")
			testenv.Contains(t, seenBy(t, model.ForUser, source), "inner")
		}
	}
}

func TestASubfolderFollowsTheExcludesOfItsCheckout(t *testing.T) {
	dir := checkout(t, "-- .skillatlas.yaml --\nversion: 1\nexclude: [team/skills/inner/, old/]\n"+
		"-- team/.skillatlas.yaml --\nversion: 1\nexclude: ['!skills/inner/']\n"+skillsAt("team/skills/inner", "team/skills/notes", "old/skills/gone"), "")
	if got := seenBy(t, model.ForPublic, filepath.Join(dir, "team")); got != "notes" {
		t.Errorf("the public sees %q", got)
	}
	testenv.Contains(t, seenBy(t, model.ForPublic, filepath.Join(dir, "old")), "excludes the whole folder")
	testenv.Contains(t, seenBy(t, model.ForUser, filepath.Join(dir, "old")), "gone")
}

func TestASharedServerKeepsItsLastGoodExcludesAndFollowsGit(t *testing.T) {
	const broken = "-- .skillatlas.yaml --\nexclude:\n\t- inner/\n"
	dir := checkout(t, skillsAt("skills/inner", "skills/notes"), broken)
	live, err := index.Start(t.Context(), index.Options{Sources: []string{dir}, Audience: model.ForVisitors, Follow: true})
	testenv.Must(t, err)
	defer func() { testenv.Must(t, live.Close()) }()
	for _, step := range []struct{ files, names, says string }{
		{"", "", "until its excludes can be read"},
		{"-- .skillatlas.yaml --\nversion: 1\nexclude: [inner/]\n", "notes", ""},
		{broken + skillsAt("skills/new"), "new notes", "last good excludes"},
		{"-- .git/info/exclude --\nnew/\nnotes/\n", "notes", "last good excludes"},
	} {
		testenv.Must(t, disk.ExtractTxtar(dir, step.files))
		for reached := false; !reached; {
			s, _, changed := live.State()
			if strings.Contains(sortedNames(s), "inner") {
				t.Fatal("the excluded skill is shown")
			}
			if reached = len(s.Repos) > 0 && sortedNames(s) == step.names && strings.Contains(s.Repos[0].Error+s.Repos[0].Notice, step.says); !reached {
				select {
				case <-changed:
				case <-time.After(time.Minute):
					t.Fatalf("after %q it shows %q of %+v", step.files, sortedNames(s), s.Repos)
				}
			}
		}
	}
}

func TestACleanWorkingTreeReadsAsItsCommit(t *testing.T) {
	dir := checkout(t, skillsAt(".claude/skills/notes", ".claude/skills/dropped"), "")
	testenv.Git(t, dir, "checkout", "-qb", "change")
	testenv.Git(t, dir, "rm", "-rq", "--cached", ".claude/skills/dropped")
	testenv.Commit(t, dir, "Add", "-- .gitignore --\ndropped/\n"+skillsAt("app/.claude/skills/hidden", "far/.claude/skills/sparse"))
	testenv.Commit(t, dir, "Hide", "-- .gitignore --\ndropped/\napp/\n")
	testenv.Git(t, dir, "sparse-checkout", "set", ".claude", "app")
	s, err := index.Build(t.Context(), index.Options{Sources: []string{dir}})
	testenv.Must(t, err)
	for _, head := range []string{"", "HEAD"} {
		change, err := review.ReadRevisions(t.Context(), s, s.Repos[0].Name, "main", head)
		testenv.Must(t, err)
		if before, after := sortedNames(change.Before), sortedNames(change.After); before != "dropped notes" || after != "hidden notes sparse" {
			t.Errorf("with the head %q, it goes from %q to %q", head, before, after)
		}
	}
}

func TestOwnersAndVerdictsThatGitIgnoresAreNotShared(t *testing.T) {
	dir := checkout(t, skillsAt("team/skills/notes"),
		"-- .gitignore --\nCODEOWNERS\n*.verdicts.yaml\n-- CODEOWNERS --\n* @mine\n-- .skillatlas.verdicts.yaml --\nversion: 9\n")
	for _, audience := range []model.Audience{model.ForUser, model.ForVisitors, model.ForPublic} {
		for _, source := range []string{dir, filepath.Join(dir, "team")} {
			s, err := index.Build(t.Context(), index.Options{Sources: []string{source}, Audience: audience})
			testenv.Must(t, err)
			if owners := s.Items[0].Owners; (len(owners) > 0) != (audience == model.ForUser) {
				t.Errorf("audience %d sees the owners %q in %s", audience, owners, source)
			}
			read := slices.ContainsFunc(s.Findings, func(f model.Finding) bool { return f.Path == ".skillatlas.verdicts.yaml" })
			if read != (audience == model.ForUser && source == dir) {
				t.Errorf("for audience %d in %s, the verdicts were read: %v", audience, source, read)
			}
		}
	}
}

func TestASubmoduleKeepsItsOwnExcludes(t *testing.T) {
	testenv.IsolateGit(t)
	dir := t.TempDir()
	module := filepath.Join(dir, "lib")
	testenv.Commit(t, module, "Start", "-- .skillatlas.yaml --\nversion: 1\nexclude: [inner/, /old/]\n"+
		skillsAt("skills/inner", "skills/notes", "old/skills/gone"))
	testenv.Commit(t, dir, "Start", "-- .gitmodules --\n[submodule \"lib\"]\npath = lib\n"+skillsAt("inner/skills/outer"))
	if got := seenBy(t, model.ForPublic, dir); got != "notes outer" {
		t.Errorf("the public sees %q", got)
	}
	testenv.Must(t, disk.ExtractTxtar(module, "-- .skillatlas.yaml --\nexclude:\n\t- inner/\n"))
	testenv.Contains(t, seenBy(t, model.ForPublic, dir), "In the submodule lib, .skillatlas.yaml:2")
}

func TestALinkThatGitChecksOutAsAFileIsStillALinkInAReview(t *testing.T) {
	dir := checkout(t, skillsAt("shared/notes"), "-- .claude/skills --\n")
	testenv.Git(t, dir, "config", "core.symlinks", "false")
	testenv.Must(t, os.WriteFile(filepath.Join(dir, ".claude/skills"), []byte("../shared"), 0o600))
	hash := strings.TrimSpace(testenv.Git(t, dir, "hash-object", "-w", ".claude/skills"))
	testenv.Git(t, dir, "update-index", "--add", "--cacheinfo", "120000,"+hash+",.claude/skills")
	testenv.Git(t, dir, "commit", "-qm", "Link")
	s, err := index.Build(t.Context(), index.Options{Sources: []string{dir}})
	testenv.Must(t, err)
	change, err := review.ReadRevisions(t.Context(), s, s.Repos[0].Name, "main", "")
	testenv.Must(t, err)
	if before, after := change.Before.Items[0].Placements, change.After.Items[0].Placements; !reflect.DeepEqual(before, after) {
		t.Errorf("a clean tree moves the skill from %+v to %+v", before, after)
	}
}
