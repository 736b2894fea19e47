// Package testenv holds what the tests of many packages share: repositories from txtar archives, git, and assertions.
package testenv

import (
	"io"
	"net/http"
	"net/http/cgi"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index/disk"
)

// IsolateGit points git at a temporary user configuration for the duration of the test. It skips the test if git is not installed.
func IsolateGit(t *testing.T) {
	t.Helper()
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	t.Setenv("GIT_CONFIG_GLOBAL", filepath.Join(t.TempDir(), "gitconfig"))
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	t.Setenv("no_proxy", "127.0.0.1")
}

// Git runs a command that must succeed, and returns its output. It does not read the developer's own git configuration.
func Git(t *testing.T, dir string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "git",
		append([]string{"-c", "user.name=Tester", "-c", "user.email=tester@example.test"}, args...)...)
	cmd.Dir = dir
	cmd.Env = append([]string{"GIT_CONFIG_GLOBAL=" + os.DevNull}, os.Environ()...) // The later value, from IsolateGit, wins.
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("git %v: %v\n%s", args, err, out)
	}
	return strings.TrimSpace(string(out))
}

// Commit writes a txtar archive's files into a git repository and commits them. It creates the repository if necessary, and returns the
// commit's hash.
func Commit(t *testing.T, dir, subject, archive string) string {
	t.Helper()
	if err := disk.ExtractTxtar(dir, archive); err != nil {
		t.Fatal(err)
	}
	if _, err := os.Stat(filepath.Join(dir, ".git")); err != nil {
		Git(t, dir, "init", "-q", "-b", "main")
	}
	Git(t, dir, "add", "-A")
	Git(t, dir, "commit", "-q", "--allow-empty", "-m", subject)
	return Git(t, dir, "rev-parse", "HEAD")
}

// Remote is a bare repository named shop.git, with the folder that pushes to it.
type Remote struct{ Work, Bare string }

// NewRemote makes a remote whose one commit holds an archive's files.
func NewRemote(t *testing.T, archive string) Remote {
	t.Helper()
	r := Remote{filepath.Join(t.TempDir(), "work"), filepath.Join(t.TempDir(), "shop.git")}
	Git(t, filepath.Dir(r.Bare), "init", "-q", "--bare", "-b", "main", r.Bare)
	r.Push(t, archive)
	return r
}

// Push commits an archive's files, pushes every ref, and returns the commit.
func (r Remote) Push(t *testing.T, archive string) string {
	t.Helper()
	commit := Commit(t, r.Work, "Change", archive)
	Git(t, r.Work, "push", "-q", "--mirror", r.Bare)
	return commit
}

// Serve serves the repository over HTTP and returns its URL. A request for which admit returns false is asked for a password.
func (r Remote) Serve(t *testing.T, admit func(*http.Request) bool) string {
	t.Helper()
	program, _ := exec.LookPath("git")
	backend := &cgi.Handler{
		Path: program, Args: []string{"http-backend"}, Stderr: io.Discard,
		Env: []string{"GIT_PROJECT_ROOT=" + filepath.Dir(r.Bare), "GIT_HTTP_EXPORT_ALL=1"},
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		if admit(request) {
			backend.ServeHTTP(w, request)
			return
		}
		w.Header().Set("WWW-Authenticate", `Basic realm="git"`)
		// Echo the credentials in the response, as some real git hosts do. Git then prints the response.
		user, password, _ := request.BasicAuth()
		http.Error(w, "no access for "+user+" with "+password, http.StatusUnauthorized)
	}))
	t.Cleanup(server.Close)
	return server.URL + "/shop.git"
}

// FilesHolding lists the files below a folder that have a text in their path or content.
func FilesHolding(t *testing.T, dir, text string) (files []string) {
	t.Helper()
	err := filepath.WalkDir(dir, func(path string, _ os.DirEntry, err error) error {
		if data, _ := os.ReadFile(path); strings.Contains(path+string(data), text) {
			files = append(files, path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}
