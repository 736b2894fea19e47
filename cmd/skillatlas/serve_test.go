package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/skillatlas/skillatlas/index/disk"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

// running is the real program, serving on loopback.
type running struct {
	*exec.Cmd
	t      *testing.T
	url    string
	output *bufio.Scanner
}

func programIn(t *testing.T, home string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, "skillatlas", args...)
	cmd.Env = append(os.Environ(), "HOME="+home, "LocalAppData="+home, "XDG_CACHE_HOME="+home, "TMPDIR="+home)
	return cmd
}

func startServer(t *testing.T, home string, args ...string) running {
	t.Helper()
	cmd := programIn(t, home, append([]string{"serve", "--addr", "127.0.0.1:0"}, args...)...)
	output, err := cmd.StdoutPipe()
	cmd.Stderr = cmd.Stdout
	if err = errors.Join(err, cmd.Start()); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() })
	r := running{cmd, t, "", bufio.NewScanner(output)}
	r.url = strings.TrimPrefix(r.says("skillatlas is at "), "skillatlas is at ")
	return r
}

// says waits for a line of output that holds a text.
func (r running) says(text string) string {
	r.t.Helper()
	for r.output.Scan() {
		if strings.Contains(r.output.Text(), text) {
			return r.output.Text()
		}
	}
	r.t.Fatalf("the server ended before it said %q", text)
	return ""
}

func (r running) get(path string) string {
	r.t.Helper()
	response, err := http.Get(r.url + path)
	if err != nil {
		r.t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	body, _ := io.ReadAll(response.Body)
	return string(body)
}

func TestASharedServerLeavesOutPersonalFiles(t *testing.T) {
	dir := testenv.Repo(t, `
-- CLAUDE.md --
See @notes.local.md and @CLAUDE.local.md
-- notes.local.md --
walrus
-- CLAUDE.local.md --
walrus
-- .claude/settings.local.json --
{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "echo walrus"}]}]}}
-- .claude/commands/linked.md -> ../../CLAUDE.local.md --
-- .claude/skills/notes/SKILL.md --
Takes notes.
-- .claude/skills/notes/mine.local.md --
walrus
-- .claude/skills/notes/linked.md -> mine.local.md --
`)
	home := t.TempDir()
	for _, shared := range []bool{false, true} {
		server := startServer(t, home, fmt.Sprint("--behind-proxy=", shared), dir)
		server.says("Indexed ")
		found, export := server.get("/api/v1/search?q=walrus"), server.get("/api/v1/export")
		if strings.Contains(found, `"total":0`) != shared || strings.Contains(export, "walrus") == shared {
			t.Errorf("shared %v:\n%s\n%s", shared, found, export)
		}
	}
}

func TestTroubleIsToldInPlainText(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no such file names")
	}
	dir := filepath.Join(t.TempDir(), "shop\x1b[2J")
	if err := os.Mkdir(dir, 0o700); err != nil {
		t.Fatal(err)
	}
	server := startServer(t, t.TempDir(), "--poll", dir)
	server.says("Polling for changes, since polling was asked for.")
	if err := os.Remove(dir); err != nil {
		t.Fatal(err)
	}
	server.says("source shop\ufffd[2J cannot be read")
	page := server.get("/health/sources")
	if !strings.Contains(page, "cannot be read") || !strings.Contains(page, "Polled for changes") {
		t.Errorf("the page does not say so: %s", page)
	}
	if err := os.Mkdir(dir, 0o700); err != nil {
		t.Fatal(err)
	}
	server.says("Source shop\ufffd[2J works again.")
}

func TestASecondProcessAndAKillLeaveSearchRight(t *testing.T) {
	skills := func(word string) string {
		var archive strings.Builder
		for i := range 200 {
			fmt.Fprintf(&archive, "-- .claude/skills/s%d/SKILL.md --\nStep %[1]d.\n\n%s%[1]d\n", i, word)
		}
		return archive.String()
	}
	dir, home := testenv.Repo(t, skills("walrus")), t.TempDir()
	finds := func(query string) {
		t.Helper()
		if out, err := programIn(t, home, "search", `"`+query+`"`, dir).CombinedOutput(); err != nil ||
			!strings.Contains(string(out), "skills/s150/") {
			t.Errorf("%s: %v\n%s", query, err, out)
		}
	}
	finds("walrus150")
	server := startServer(t, home, dir)
	server.says("Indexed ")
	finds("walrus150")

	// The kill comes while the server writes these edits, or just after.
	edited := make(chan error)
	go func() { edited <- disk.ExtractTxtar(dir, skills("otter")) }()
	for !strings.Contains(server.get("/api/v1/search?q=otter0"), "skills/s0/") {
		runtime.Gosched()
	}
	if err := errors.Join(server.Process.Kill(), <-edited); err != nil {
		t.Fatal(err)
	}
	_ = server.Wait()
	finds("otter150")
}
