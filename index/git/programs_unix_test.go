//go:build unix

package git

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/internal/testenv"
)

// tripwire returns a folder of programs, none of which may run before the test ends.
func tripwire(t *testing.T) (folder, program string) {
	t.Helper()
	folder = t.TempDir()
	marker := filepath.Join(folder, "marker")
	for _, name := range []string{"program", "post-checkout", "post-index-change", "reference-transaction", "pre-auto-gc"} {
		testenv.Must(t, os.WriteFile(filepath.Join(folder, name), []byte("#!/bin/sh\necho \"$0 $*\" >> '"+marker+"'\n"), 0o700))
	}
	t.Cleanup(func() {
		if ran, err := os.ReadFile(marker); err == nil {
			t.Errorf("git ran %s", ran)
		}
	})
	return folder, filepath.Join(folder, "program")
}

func configurePrograms(t *testing.T, dir, scope string) {
	t.Helper()
	folder, program := tripwire(t)
	for _, key := range []string{
		"core.fsmonitor", "core.pager", "pager.log", "core.askPass", "core.sshCommand", "core.alternateRefsCommand", "gpg.program",
		"filter.mark.smudge", "filter.mark.clean", "diff.mark.textconv", "diff.external",
	} {
		testenv.Git(t, dir, "config", scope, key, program)
	}
	testenv.Git(t, dir, "config", scope, "core.hooksPath", folder)
	testenv.Git(t, dir, "config", scope, "log.showSignature", "true")
}

const marked = "-- .gitattributes --\n* filter=mark diff=mark\n"

func TestFetchingRunsNoProgram(t *testing.T) {
	testenv.IsolateGit(t)
	remote := testenv.NewRemote(t, marked+note("plain"))
	_, program := tripwire(t)
	testenv.Git(t, remote.Bare, "config", "uploadpack.packObjectsHook", program)
	configurePrograms(t, remote.Bare, "--local")
	configurePrograms(t, remote.Bare, "--global")
	clone := cloneOf(t, remote.Bare, "")
	holds(t, clone.Update(t.Context()), "plain", false)
	holds(t, clone.Update(t.Context()), "plain", false)
}

func TestReadingHistoryRunsNoProgram(t *testing.T) {
	testenv.IsolateGit(t)
	dir := t.TempDir()
	testenv.Commit(t, dir, "Add", marked+note("plain"))
	// Only a signed commit makes git call gpg.
	signature := "\ngpgsig -----BEGIN PGP SIGNATURE-----\n \n -----END PGP SIGNATURE-----\n\n"
	signed := filepath.Join(t.TempDir(), "commit")
	testenv.Must(t, os.WriteFile(signed, []byte(strings.Replace(testenv.Git(t, dir, "cat-file", "commit", "HEAD"), "\n\n", signature, 1)), 0o600))
	testenv.Git(t, dir, "update-ref", "HEAD", testenv.Git(t, dir, "hash-object", "-t", "commit", "-w", signed))
	configurePrograms(t, dir, "--local")
	if commits := Inspect(t.Context(), dir).Log(t.Context(), dir, "note.md", 5); len(commits) != 1 {
		t.Errorf("got %v, want one commit", commits)
	}
}

func TestNothingAsksForAPassword(t *testing.T) {
	testenv.IsolateGit(t)
	address := testenv.NewRemote(t, note("private")).Serve(t, func(*http.Request) bool { return false })
	configurePrograms(t, t.TempDir(), "--global")
	_, program := tripwire(t)
	t.Setenv("GIT_ASKPASS", program)
	t.Setenv("SSH_ASKPASS", program)
	fails(t, cloneOf(t, address, "").Update(t.Context()), "prompts disabled")
}
