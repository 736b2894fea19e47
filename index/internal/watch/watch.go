// Package watch waits until the files behind a reading change.
package watch

import (
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"runtime"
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
)

// Watcher follows one repository. It is for one goroutine.
type Watcher struct {
	events  *fsnotify.Watcher
	watched map[string]bool
	// Polling says why changes are polled for, if so.
	Polling string
}

// New starts a watcher. With poll set it uses no watches at all.
func New(poll bool) *Watcher {
	w := &Watcher{}
	if poll {
		w.Polling = "polling was asked for"
		return w
	}
	var err error
	if w.events, err = fsnotify.NewWatcher(); err != nil {
		w.fallBack(err)
	}
	return w
}

// Close releases the watches.
func (w *Watcher) Close() {
	if w.events != nil {
		_ = w.events.Close()
		w.events = nil
	}
}

func (w *Watcher) fallBack(cause error) {
	w.Close()
	w.Polling = "watching failed: " + cause.Error()
	if errors.Is(cause, syscall.ENOSPC) || errors.Is(cause, syscall.EMFILE) {
		w.Polling = "the system has run out of file watches"
	}
}

// Cover watches a trace's folders, and no others.
func (w *Watcher) Cover(trace *source.Trace) {
	if w.events != nil && runtime.GOOS != "linux" && runtime.GOOS != "windows" && trace.Entries() > maxKqueueEntries {
		w.fallBack(syscall.EMFILE)
	}
	if w.events == nil {
		return
	}
	folders := trace.Folders()
	wanted := make(map[string]bool, len(folders))
	for _, dir := range folders {
		wanted[dir] = true
	}
	for dir := range w.watched {
		if !wanted[dir] {
			_ = w.events.Remove(dir) // it has gone with its folder, as a rule
		}
	}
	w.watched = wanted
	// A known path may be a new folder by now, so each is added again.
	for _, dir := range folders {
		if err := w.events.Add(dir); err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission) {
			w.fallBack(err)
			return
		}
	}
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
				touched[filepath.Dir(event.Name)] = true
			}
			if settled = time.After(quiet); cutOff == nil {
				cutOff = time.After(longestBurst)
			}
			continue
		case <-settled:
		case <-cutOff:
		}
		// A file that came and went, or one that was never read, changes nothing.
		for dir := range touched {
			changed = changed || trace.ListingChanged(dir)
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
