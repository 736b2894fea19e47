package git

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/internal/testenv"
)

func note(text string) string { return "-- note.md --\n" + text + "\n" }

func cloneOf(t *testing.T, argument, cache string) *Clone {
	t.Helper()
	remote, _, err := ParseRemote(argument)
	testenv.Must(t, err)
	clone, err := OpenClone(remote, cache)
	testenv.Must(t, err)
	t.Cleanup(clone.Close)
	return clone
}

// holds checks the text of note.md, and whether the update failed.
func holds(t *testing.T, state State, want string, failed bool) {
	t.Helper()
	data, _ := os.ReadFile(filepath.Join(state.Dir, "note.md"))
	if got := strings.TrimSpace(string(data)); got != want || (state.Err != nil) != failed || state.Commit == "" || state.Fetched.IsZero() {
		t.Errorf("got %q in %+v; want %q, failed %v", got, state, want, failed)
	}
}

func fails(t *testing.T, state State, want string) {
	t.Helper()
	if state.Err == nil || !strings.Contains(state.Err.Error(), want) || strings.Contains(state.Err.Error(), "sesame") {
		t.Errorf("got %v, want an error with %q", state.Err, want)
	}
}

func TestARefIsABranchATagOrACommit(t *testing.T) {
	testenv.IsolateGit(t)
	remote := testenv.NewRemote(t, note("tagged"))
	testenv.Git(t, remote.Work, "tag", "-a", "-m", "One", "v1")
	commit := remote.Push(t, note("pinned"))
	remote.Push(t, note("newest"))
	testenv.Git(t, remote.Work, "switch", "-c", "team/next")
	remote.Push(t, note("branched"))
	cache := t.TempDir()
	for ref, want := range map[string]string{"": "newest", "#v1": "tagged", "#" + commit: "pinned", "#team/next": "branched"} {
		state := cloneOf(t, remote.Bare+ref, cache).Update(t.Context())
		holds(t, state, want, false)
		if count := testenv.Git(t, state.Dir, "--git-dir=../git", "rev-list", "--count", state.Commit); count != "1" {
			t.Errorf("%q: the clone has %s commits", ref, count)
		}
	}
	fails(t, cloneOf(t, remote.Bare+"#nowhere", cache).Update(t.Context()), "nowhere")
	fails(t, cloneOf(t, remote.Bare+"#"+commit[:8], cache).Update(t.Context()), "whole hash")
}

func TestAnUpdateFollowsRewrittenHistory(t *testing.T) {
	testenv.IsolateGit(t)
	remote := testenv.NewRemote(t, note("first"))
	remote.Push(t, "-- dropped.md --\n")
	clone := cloneOf(t, remote.Bare, "")
	holds(t, clone.Update(t.Context()), "first", false)
	testenv.Git(t, remote.Work, "reset", "--hard", "HEAD~")
	remote.Push(t, note("rewritten"))
	state := clone.Update(t.Context())
	holds(t, state, "rewritten", false)
	if pathExists(filepath.Join(state.Dir, "dropped.md")) {
		t.Error("a file that the remote dropped is still there")
	}
	if clone.Close(); pathExists(state.Dir) {
		t.Error("a temporary clone was left behind")
	}
}

func TestADamagedCloneMends(t *testing.T) {
	testenv.IsolateGit(t)
	remote := testenv.NewRemote(t, note("whole"))
	clone := cloneOf(t, remote.Bare, t.TempDir())
	holds(t, clone.Update(t.Context()), "whole", false)
	for _, name := range []string{"files/note.md", "git/index", "git/HEAD", "git/shallow.lock", "git/" + fetchedRef, "git/objects", "."} {
		path := filepath.Join(clone.currentRepoDir(), name)
		testenv.Must(t, os.RemoveAll(path))
		testenv.Must(t, os.WriteFile(path, []byte("damaged"), 0o600))
		t.Run(name, func(t *testing.T) { holds(t, clone.Update(t.Context()), "whole", false) })
	}
}

func TestTheLastCloneServesOfflineEvenAfterAKill(t *testing.T) {
	testenv.IsolateGit(t)
	remote, cache := testenv.NewRemote(t, note("kept")), t.TempDir()
	address := "file://" + filepath.ToSlash(remote.Bare)
	first := cloneOf(t, address, cache)
	online := first.Update(t.Context())
	first.Close()
	testenv.Must(t, os.WriteFile(filepath.Join(first.currentRepoDir(), "git", "index.lock"), nil, 0o600))
	testenv.Must(t, os.RemoveAll(remote.Bare))

	offline := cloneOf(t, address, cache).Update(t.Context())
	holds(t, offline, "kept", true)
	if !offline.Fetched.Equal(online.Fetched) {
		t.Errorf("fetched at %v, want %v", offline.Fetched, online.Fetched)
	}
}

func TestACloneInUseIsLeftAlone(t *testing.T) {
	testenv.IsolateGit(t)
	remote, cache := testenv.NewRemote(t, note("first")), t.TempDir()
	first := cloneOf(t, remote.Bare, cache).Update(t.Context())
	remote.Push(t, note("second"))
	holds(t, cloneOf(t, remote.Bare, cache).Update(t.Context()), "second", false)
	holds(t, first, "first", false)
}

func TestCredentialsWorkAndAreWrittenNowhere(t *testing.T) {
	testenv.IsolateGit(t)
	address := testenv.NewRemote(t, note("private")).Serve(t, func(r *http.Request) bool {
		user, password, _ := r.BasicAuth()
		return user+":"+password == "bot:open/$sesame" || user == "token-sesame"
	})
	with := func(credentials string) string { return strings.Replace(address, "//", "//"+credentials+"@", 1) }
	cache, logs := t.TempDir(), t.TempDir()
	// The trace has every command line, as the list of processes does.
	t.Setenv("GIT_TRACE", filepath.Join(logs, "trace"))
	holds(t, cloneOf(t, with("token-sesame"), cache).Update(t.Context()), "private", false)
	testenv.Git(t, logs, "config", "--global", "credential.helper", "store --file "+filepath.ToSlash(filepath.Join(logs, "stored")))
	holds(t, cloneOf(t, with("bot:open%2F$sesame"), cache).Update(t.Context()), "private", false)
	fails(t, cloneOf(t, with("bot:wrong-sesame"), cache).Update(t.Context()), "Authentication failed")
	if files := append(testenv.FilesHolding(t, cache, "sesame"), testenv.FilesHolding(t, logs, "sesame")...); files != nil {
		t.Errorf("credentials are in %v", files)
	}

	testenv.Must(t, os.WriteFile(filepath.Join(logs, "stored"), []byte(strings.TrimSuffix(with("bot:open%2F$sesame"), "/shop.git")+"\n"),
		0o600))
	for _, leftToTheUsersHelper := range []string{address, with("bot")} {
		holds(t, cloneOf(t, leftToTheUsersHelper, "").Update(t.Context()), "private", false)
	}
}

func TestARemoteMayUseSHA256(t *testing.T) {
	testenv.IsolateGit(t)
	t.Setenv("GIT_DEFAULT_HASH", "sha256")
	remote := testenv.NewRemote(t, note("first"))
	commit := remote.Push(t, note("pinned"))
	t.Setenv("GIT_DEFAULT_HASH", "sha1")
	for _, address := range []string{remote.Bare, remote.Serve(t, func(*http.Request) bool { return true })} {
		clone := cloneOf(t, address, t.TempDir())
		remote.Push(t, note("older"))
		holds(t, clone.Update(t.Context()), "older", false)
		remote.Push(t, note("newer"))
		holds(t, clone.Update(t.Context()), "newer", false)
		holds(t, cloneOf(t, address+"#"+commit, "").Update(t.Context()), "pinned", false)
	}
}
