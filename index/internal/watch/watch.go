// Package watch waits until the files behind a reading change.
package watch

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"runtime"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/skillatlas/skillatlas/index/internal/source"
)

const (
	// A burst, such as a branch switch, is over after quiet, or cut off after longestBurst.
	quiet        = 40 * time.Millisecond
	longestBurst = 400 * time.Millisecond
	// Polling waits at least pollEvery, and long enough to take a tenth of one core at most.
	pollEvery = 500 * time.Millisecond
	pollDuty  = 10
	// recheckEvery catches what no event told of, as on a network drive.
	recheckEvery = 30 * time.Second
	// maxKqueueEntries leaves file descriptors for reading on macOS and the BSDs,
	// where each watched name takes one.
	maxKqueueEntries = 4000
	// maxWatchers is half of what Linux gives one user, whose other programs need some too.
	maxWatchers = 64
)

// watchers counts those of this process that have a place.
var watchers atomic.Int32

// Watcher follows one repository. It is for one goroutine.
type Watcher struct {
	events *fsnotify.Watcher
	// open is fsnotify.NewWatcher, but for tests.
	open   func() (*fsnotify.Watcher, error)
	placed bool
	// Polling says why changes are polled for, if so.
	Polling string
}

// New makes a watcher. With poll set it uses no watches at all.
func New(poll bool) *Watcher {
	w := &Watcher{open: fsnotify.NewWatcher, placed: !poll}
	if poll {
		w.Polling = "polling was asked for"
	} else if watchers.Add(1) > maxWatchers {
		w.Close()
		w.Polling = fmt.Sprintf("the limit of %d watched repositories is reached", maxWatchers)
	}
	return w
}

// Close releases the watches.
func (w *Watcher) Close() {
	if w.placed {
		watchers.Add(-1)
	}
	w.unwatch()
	w.placed = false
}

func (w *Watcher) unwatch() {
	if w.events != nil {
		_ = w.events.Close()
		w.events = nil
	}
}

// Cover watches a trace's folders, or else turns to polling for good. It starts
// afresh, since an old watch follows its folder to wherever that has been moved.
func (w *Watcher) Cover(trace *source.Trace) {
	if w.unwatch(); w.Polling != "" {
		return
	}
	if err := w.watch(trace); err != nil {
		w.Close()
		w.Polling = "watching failed: " + err.Error()
		if errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EMFILE) {
			w.Polling = "the system has run out of file watches"
		}
	}
}

func (w *Watcher) watch(trace *source.Trace) (err error) {
	if runtime.GOOS != "linux" && runtime.GOOS != "windows" && trace.Entries() > maxKqueueEntries {
		return syscall.EMFILE
	}
	if w.events, err = w.open(); err != nil {
		return err
	}
	for _, dir := range trace.Folders() {
		if err := w.events.Add(dir); err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission) {
			return err
		}
	}
	return nil
}

// Wait returns once something in a covered trace has changed, or ctx ends.
func (w *Watcher) Wait(ctx context.Context, trace *source.Trace) {
	// The first check catches what happened between the reading and Cover.
	for started := time.Now(); ctx.Err() == nil && !trace.Stale(); started = time.Now() {
		pause := max(pollEvery, pollDuty*time.Since(started))
		if w.events == nil {
			Sleep(ctx, pause)
		} else if w.awaitEvent(ctx, trace, max(pause, recheckEvery)) {
			return
		}
	}
}

// awaitEvent reports whether an event that matters came within the time.
func (w *Watcher) awaitEvent(ctx context.Context, trace *source.Trace, patience time.Duration) bool {
	recheck := time.After(patience)
	var settled, cutOff <-chan time.Time
	touched, changed := map[string]bool{}, false
	for {
		select {
		case <-ctx.Done():
			return false
		case <-recheck:
			return changed
		case <-w.events.Errors: // events were lost
			return true
		case event := <-w.events.Events:
			changed = changed || event.Op != fsnotify.Chmod && trace.Read(event.Name)
			if event.Op != fsnotify.Write {
				touched[event.Name], touched[filepath.Dir(event.Name)] = true, true
			}
			if settled = time.After(quiet); cutOff == nil {
				cutOff = time.After(longestBurst)
			}
			continue
		case <-settled:
		case <-cutOff:
		}
		// A file that came and went, or one that was never read, changes nothing.
		for path := range touched {
			changed = changed || trace.FileChanged(path) || trace.ListingChanged(path)
		}
		if changed {
			return true
		}
		clear(touched)
		settled, cutOff = nil, nil
	}
}

// Sleep waits for a time, or until ctx ends.
func Sleep(ctx context.Context, duration time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(duration):
	}
}
