package web

import (
	"encoding/json"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/disk"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/review"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

// committed makes a repository with one commit on main for each archive.
func committed(t *testing.T, archives ...string) string {
	t.Helper()
	dir := testenv.Repo(t, "")
	testenv.Git(t, dir, "init", "-q", "-b", "main")
	for _, archive := range archives {
		testenv.Must(t, disk.ExtractTxtar(dir, archive))
		testenv.Git(t, dir, "add", "-A")
		testenv.Git(t, dir, "commit", "-q", "--allow-empty", "-m", "Work <b>on</b>")
	}
	return dir
}

func skillFile(name, head string) string {
	return "-- .claude/skills/" + name + "/SKILL.md --\n---\ndescription: " + head + "\n---\nLook after the " + name + ".\n"
}

func TestChangesPutsRemarksFirstAndLinksWhatIsServed(t *testing.T) {
	dir := committed(t, skillFile("feeder", "Feeds the walrus at noon with herring."),
		skillFile("gone", "Sweeps the penguin house after closing time."))
	testenv.Must(t, os.RemoveAll(filepath.Join(dir, ".claude/skills/gone")))
	testenv.Must(t, disk.ExtractTxtar(dir, skillFile("feeder", "Feeds the <i>seal</i> at noon with herring.")+
		skillFile("washer", "Washes the windows of the aquarium each week.\nallowed-tools: Bash(curl:*)")))
	s := newSite(t, Options{}, dir)
	page := s.page("/changes")
	page.has(".verdict", "1 added, 1 removed, 1 changed")
	page.lists(".reviewed .row-title a", "washer", "feeder")
	page.lists(".reviewed .row-title strong", "gone")
	page.has(".is-remark", "curl")
	page.lists("del", "walrus")
	page.lists("ins", "<i>seal</i>")
	page.lists("main i, main b")
	s.page("/changes?limit=1&offset=1").lists(".reviewed [data-target]", "feeder")

	last := s.page(page.href(".row:not(.reviewed) [data-target]"))
	last.has(".verdict", "1 added")
	last.lists(".reviewed .row-title strong", "gone")
	s.page("/changes?base=main&head=main~").has(".verdict", "already part of main")

	var answer review.Answer
	testenv.Must(t, json.Unmarshal([]byte(s.get("/api/v1/changes?limit=1").body), &answer))
	if answer.Total != 3 || answer.Changes[0].Item != s.id("washer") || answer.Changes[len(answer.Changes)-1].Name != "washer" {
		t.Errorf("got %+v", answer)
	}
}

func TestChangesSaysWhyItCannotCompare(t *testing.T) {
	repoSite(t, skillFile("feeder", "Feeds the walrus.")).page("/changes").has(".empty", "No history to compare")

	dir, shallow := committed(t, skillFile("feeder", "Feeds the walrus."), ""), filepath.Join(t.TempDir(), "shallow")
	testenv.Git(t, dir, "clone", "-q", "--no-local", "--depth=1", ".", shallow)
	s := newSite(t, Options{}, dir, shallow)
	for query, want := range map[string]string{
		"repo=repo&base=nowhere": "is no commit, branch or tag", "repo=repo&head=--all": "is no commit", "repo=shallow&base=HEAD~1": "--unshallow",
	} {
		got, api := s.get("/changes?"+query), s.get("/api/v1/changes?"+query)
		if got.status != http.StatusBadRequest || api.status != got.status || !strings.Contains(api.body, want) {
			t.Errorf("%s: the page answers %d, and the API %d: %s", query, got.status, api.status, api.body)
		}
		s.parse(query, got).has("main:has([name=base]) .refusal", want)
	}
	if got := s.get("/changes?repo=none"); got.status != http.StatusNotFound {
		t.Errorf("an unknown repository answers %d", got.status)
	}
}

func TestASharedServerHidesInHistoryWhatItHidesToday(t *testing.T) {
	dir := committed(t, "-- .skillatlas.yaml --\nversion: 1\nexclude: ['!**/mer*/**']\n",
		skillFile("merger", "Plans the takeover of the zoo.")+skillFile("feeder", "Feeds the walrus.")+
			"-- .claude/settings.local.json --\n"+`{"permissions": {"allow": ["Bash(mine:*)"]}}`,
		"-- .skillatlas.yaml --\nversion: 1\nexclude: ['.claude/skills/mer*']\n")
	testenv.Must(t, disk.ExtractTxtar(dir, skillFile("feeder", "Feeds the stashed walrus.")))
	testenv.Git(t, dir, "stash", "-q")
	for _, shared := range []bool{false, true} {
		audience := map[bool]model.Audience{true: model.ForVisitors}[shared]
		s := siteOf(t, Options{Shared: shared}, index.Options{Sources: []string{dir}, Audience: audience})
		for _, query := range []string{"base=main~2&head=main~1", "base=main~2"} {
			body := s.get("/api/v1/changes?" + query).body
			if !strings.Contains(body, "walrus") || strings.Contains(body, "takeover") == shared || strings.Contains(body, "mine:") == shared {
				t.Errorf("shared is %t, and %s gives %s", shared, query, body)
			}
		}
		if body := s.get("/api/v1/changes?head=stash").body; strings.Contains(body, "stashed") == shared {
			t.Errorf("shared is %t, and the stash gives %s", shared, body)
		}
	}
}

func TestWatchingSeesAHangUpAndLosesNoByte(t *testing.T) {
	near, far := net.Pipe()
	conn := &disconnectAwareConn{Conn: near}
	stays := func() { t.Error("a client that stayed counts as gone") }
	conn.onDisconnect(stays)()

	stop := conn.onDisconnect(stays)
	_, err := far.Write([]byte("G"))
	testenv.Must(t, err)
	stop()
	go func() { _, _ = far.Write([]byte("ET")) }()
	next := make([]byte, 3)
	if _, err := io.ReadFull(conn, next); err != nil || string(next) != "GET" {
		t.Errorf("read %q, %v", next, err)
	}

	gone := make(chan struct{})
	defer conn.onDisconnect(func() { close(gone) })()
	testenv.Must(t, far.Close())
	<-gone
}
