package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/skillatlas/skillatlas/internal/testenv"
)

const (
	reviewMarker = "<!-- skillatlas review -->\n"
	forgeToken   = "token-Zq7"
)

type forgeComment struct{ author, body string }

// forge stands in for the API of GitHub or GitLab. A comment's id is its index.
type forge struct {
	sync.Mutex
	host, bot string
	// refuses is the method that it answers with 403.
	refuses  string
	comments []forgeComment
	writes   int
}

func (f *forge) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	f.Lock()
	defer f.Unlock()
	list, update, person, name := "/repos/o/r/issues/7/comments", "PATCH /repos/o/r/issues/comments/", "user", "login"
	if f.host == "gitlab" {
		list, update, person, name = "/projects/3/merge_requests/7/notes", "PUT /projects/3/merge_requests/7/notes/", "author", "username"
	}
	var sent struct{ Body string }
	asked := r.Method + " " + r.URL.Path
	id, noID := strconv.Atoi(strings.TrimPrefix(asked, update))
	switch {
	case r.Header.Get("Authorization") != "Bearer "+forgeToken, asked == "GET /user" && strings.HasSuffix(f.bot, "[bot]"),
		r.Method == f.refuses && asked != "GET /user":
		http.Error(w, "{}", http.StatusForbidden)
	case asked == "GET /user":
		_ = json.NewEncoder(w).Encode(map[string]string{name: f.bot})
	case asked == "GET "+list:
		size, _ := strconv.Atoi(r.FormValue("per_page"))
		page, _ := strconv.Atoi(r.FormValue("page"))
		shown := []any{}
		for i := (page - 1) * size; i < min(page*size, len(f.comments)); i++ {
			shown = append(shown, map[string]any{"id": i, "body": f.comments[i].body, person: map[string]string{name: f.comments[i].author}})
		}
		_ = json.NewEncoder(w).Encode(shown)
	case r.Header.Get("Content-Type") != "application/json" || json.NewDecoder(r.Body).Decode(&sent) != nil:
		http.Error(w, "{}", http.StatusBadRequest)
	case asked == "POST "+list:
		f.comments, f.writes = append(f.comments, forgeComment{f.bot, sent.Body}), f.writes+1
	case noID == nil:
		f.comments[id].body, f.writes = sent.Body, f.writes+1
	default:
		http.NotFound(w, r)
	}
}

// pullRequests makes a repository in which each branch is a change to origin/main.
func pullRequests(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	git := func(args ...string) { testenv.Git(t, dir, args...) }
	git("init", "-q")
	git("commit", "--allow-empty", "-m", "Start")
	git("update-ref", "refs/remotes/origin/main", "HEAD")
	for branch, file := range map[string][2]string{
		"untouched": {"notes.txt", "Notes."},
		"grants":    {".claude/settings.json", `{"permissions": {"allow": ["Bash(./é.sh \"$HOME\")"]}}`},
		"breaks":    {".claude/settings.json", "{"},
	} {
		git("checkout", "-b", branch, "origin/main")
		if err := errors.Join(os.MkdirAll(filepath.Join(dir, ".claude"), 0o755), os.WriteFile(filepath.Join(dir, file[0]), []byte(file[1]), 0o644)); err != nil {
			t.Fatal(err)
		}
		git("add", ".")
		git("commit", "-m", branch)
	}
	return dir
}

// run runs the script as its host would, and returns its log and the file that holds the review.
func (f *forge) run(t *testing.T, dir, head string, env []string) (status int, log, kept string) {
	t.Helper()
	server := httptest.NewServer(f)
	defer server.Close()
	script, _ := filepath.Abs("../../scripts/review.sh")
	file := filepath.Join(dir, "skillatlas-review.md")
	defer func() { _ = os.Remove(file) }()
	cmd := exec.CommandContext(t.Context(), "bash", script, f.host)
	cmd.Dir, cmd.Env = dir, slices.Concat([]string{"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir(), "REVIEW_TOKEN=" + forgeToken}, map[string][]string{
		"github": {
			"GITHUB_EVENT_NAME=pull_request", "GITHUB_API_URL=" + server.URL, "GITHUB_REPOSITORY=o/r", "GITHUB_BASE_REF=main",
			"GITHUB_STEP_SUMMARY=" + file, "REVIEW_NUMBER=7", "REVIEW_HEAD=" + head,
		},
		"gitlab": {
			"CI_API_V4_URL=" + server.URL, "CI_MERGE_REQUEST_PROJECT_ID=3", "CI_MERGE_REQUEST_IID=7",
			"CI_MERGE_REQUEST_DIFF_BASE_SHA=origin/main", "CI_COMMIT_SHA=" + head,
		},
	}[f.host], env)
	out, _ := cmd.CombinedOutput()
	review, _ := os.ReadFile(file)
	return cmd.ProcessState.ExitCode(), string(out), string(review)
}

func TestTheReviewScriptKeepsOneComment(t *testing.T) {
	for _, program := range []string{"bash", "curl", "jq"} {
		if _, err := exec.LookPath(program); err != nil || runtime.GOOS == "windows" {
			t.Skip("it needs a Unix with", program)
		}
	}
	dir := pullRequests(t)
	const granted, none = "`Bash(./é.sh \"$HOME\")`", -1
	for host, bot := range map[string]string{"github": "github-actions[bot]", "gitlab": "project_3_bot"} {
		earlier := []forgeComment{{bot, reviewMarker + "Earlier."}}
		others := slices.Repeat([]forgeComment{{"visitor", reviewMarker + "Pasted."}, {bot, "Another job quotes " + reviewMarker}}, 100)
		for name, c := range map[string]struct {
			only, head, bot, refuses string
			env                      []string
			comments                 []forgeComment
			// written is the id of the comment that it writes.
			written, status int
			review, log     string
		}{
			"posts":                    {head: "grants", review: granted},
			"leaves others' comments":  {head: "grants", comments: others, written: 200, review: granted},
			"updates on a later page":  {head: "grants", comments: slices.Concat(others, earlier), written: 200, review: granted},
			"is silent when untouched": {head: "untouched", written: none, review: "touches no extension"},
			"updates when untouched":   {head: "untouched", comments: earlier, review: "touches no extension"},
			"comments, then fails":     {head: "breaks", status: 1, review: "failed the review"},
			"may not write":            {head: "grants", refuses: "POST", written: none, review: granted, log: "No comment was posted"},
			"may not list":             {head: "grants", refuses: "GET", comments: earlier, written: none, review: granted, log: "No comment was posted"},
			"fails without a token":    {head: "breaks", env: []string{"REVIEW_TOKEN="}, written: none, status: 1, review: "failed", log: "No comment"},
			"is told not to comment":   {head: "grants", env: []string{"REVIEW_COMMENT=false"}, written: none, review: granted},
			"lacks the commit":         {head: "gone", comments: earlier, written: none, status: 2, log: "fetch it first"},
			"annotates":                {only: "github", head: "grants", review: granted, log: "::notice file=.claude/settings.json,line=1,"},
			"has a person's token":     {only: "github", head: "grants", bot: "ann", comments: []forgeComment{earlier[0], {"ann", reviewMarker}}, written: 1},
			"refuses another event": {
				only: "github", head: "grants", env: []string{"GITHUB_EVENT_NAME=pull_request_target"}, written: none, status: 2, log: "on pull_request,",
			},
		} {
			if c.only != "" && c.only != host {
				continue
			}
			t.Run(fmt.Sprint(host, " ", name), func(t *testing.T) {
				f := &forge{host: host, bot: cmp.Or(c.bot, bot), refuses: c.refuses, comments: slices.Clone(c.comments)}
				status, log, kept := f.run(t, dir, c.head, c.env)
				if status != c.status || !strings.Contains(kept, c.review) || !strings.Contains(log, c.log) || strings.Contains(log, forgeToken) ||
					c.log == "" && strings.Contains(log, "No comment") {
					t.Fatalf("status %d, review %q, log:\n%s", status, kept, log)
				}
				if c.written == none && f.writes != 0 ||
					c.written != none && (f.writes != 1 || len(f.comments) != c.written+1 || f.comments[c.written].body != reviewMarker+kept) {
					t.Errorf("%d writes leave %d comments, the last of them %q", f.writes, len(f.comments), f.comments[max(len(f.comments)-1, 0):])
				}
			})
		}
	}
}
