package watch

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/skillatlas/skillatlas/index/source"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

// traced reads two files that differ only in content.
func traced(t *testing.T) (trace *source.Trace, a, b string) {
	t.Helper()
	tree, err := source.Open(testenv.Repo(t, "-- a.md --\na\n-- b.md --\nb\n"))
	testenv.Must(t, err)
	defer tree.Close()
	time.Sleep(2 * source.ClockTick)
	for _, name := range []string{"a.md", "b.md"} {
		_, err := tree.Read(name)
		testenv.Must(t, err)
	}
	if trace = tree.Trace(); trace.Stale(map[string]bool{}) {
		t.Fatal("the trace is stale from the start")
	}
	return trace, filepath.Join(tree.Dir(), "a.md"), filepath.Join(tree.Dir(), "b.md")
}

func TestAChangeOfModeIsAnEvent(t *testing.T) {
	trace, a, _ := traced(t)
	w := New(false)
	defer w.Close()
	w.Cover(trace)
	testenv.Must(t, os.Chmod(a, 0o400))
	w.nextRecheck = time.Now().Add(time.Minute)
	if !w.waitForEventBurst(t.Context(), trace, map[string]bool{}, false) {
		t.Error("no change was seen")
	}
}

func TestWithoutWatchesItPollsAndSaysSo(t *testing.T) {
	trace, a, b := traced(t)
	w := New(false)
	defer w.Close()
	w.open = func() (*fsnotify.Watcher, error) { return nil, syscall.ENOSPC }
	if w.Cover(trace); w.Polling != "the system has run out of file watches" {
		t.Errorf("the reason is %q", w.Polling)
	}
	// Names, sizes and times all stay as they were.
	for _, move := range [][2]string{{a, a + "~"}, {b, a}, {a + "~", b}} {
		testenv.Must(t, os.Rename(move[0], move[1]))
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	if w.Wait(ctx, trace); ctx.Err() != nil {
		t.Error("no change was seen")
	}
}

func TestSomeWatchersAreLeftForOtherPrograms(t *testing.T) {
	var last *Watcher
	for range maxWatchers {
		last = New(false)
		t.Cleanup(last.Close)
	}
	if reason := New(false).Polling; last.Polling != "" || !strings.Contains(reason, "limit of 64") {
		t.Errorf("at the limit: %q; past it: %q", last.Polling, reason)
	}
	last.Close()
	next := New(false)
	defer next.Close()
	if next.Polling != "" {
		t.Errorf("a freed place is not used: %s", next.Polling)
	}
}

func TestTheDescriptorsOfKqueueAreCountedForTheWholeProcess(t *testing.T) {
	trace, _, _ := traced(t)
	covering := func() *Watcher {
		w := New(false)
		t.Cleanup(w.Close)
		w.kqueue = true
		w.Cover(trace)
		return w
	}
	large := New(false)
	defer large.Close()
	large.reserveFileDescriptors(int64(maxKqueueEntries - trace.Entries()))
	last := covering()
	if past := covering(); last.Polling != "" || past.Polling == "" {
		t.Errorf("at the limit: %q; past it: %q", last.Polling, past.Polling)
	}
	last.Close()
	if next := covering(); next.Polling != "" {
		t.Errorf("freed descriptors are not used: %s", next.Polling)
	}
}
