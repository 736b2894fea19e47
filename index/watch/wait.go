package watch

import (
	"context"
	"path/filepath"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/skillatlas/skillatlas/index/source"
)

const (
	// A burst of file events, such as a branch switch causes, counts as over once no event has come for the time quiet, or
	// at the latest after the time longestBurst.
	quiet        = 40 * time.Millisecond
	longestBurst = 400 * time.Millisecond
	// The pause between two polls is at least pollEvery. The pause grows if needed, so that polling uses at most a tenth of
	// one processor core.
	pollEvery = 500 * time.Millisecond
	pollDuty  = 10
	// recheckEvery is how often all files are compared, to catch changes that cause no event, as on a network drive.
	recheckEvery = 30 * time.Second
)

// Wait blocks until a file in the trace changes, or ctx ends. Cover must be called first. It returns the folders whose entries may
// have changed, or nil if that could be any of them.
func (w *Watcher) Wait(ctx context.Context, trace *source.Trace) (touched map[string]bool) {
	touched = map[string]bool{}
	if w.events == nil {
		for ctx.Err() == nil {
			started := time.Now()
			if trace.Stale(touched) {
				return touched
			}
			Sleep(ctx, max(pollEvery, pollDuty*time.Since(started)))
		}
		return touched
	}
	if w.nextRecheck.IsZero() {
		w.nextRecheck = time.Now().Add(recheckEvery)
	}
	// Check for files that changed after the repository was read but before Cover started watching them.
	changed := trace.FilesChanged()
	for _, dir := range w.unchecked {
		if ctx.Err() != nil {
			return nil
		}
		changed = trace.ListingChanged(dir, touched) || changed
	}
	w.unchecked = nil
	for ctx.Err() == nil && !w.missedEvents {
		changed = w.waitForEventBurst(ctx, trace, touched, changed)
		if time.Now().After(w.nextRecheck) {
			started := time.Now()
			if trace.Stale(touched) && !changed {
				w.missedEvents = true
			}
			w.nextRecheck = time.Now().Add(max(recheckEvery, pollDuty*time.Since(started)))
		}
		if changed {
			break
		}
	}
	if w.missedEvents {
		return nil
	}
	return touched
}

// waitForEventBurst collects one burst of file system events, and reports whether a relevant file has changed. If the argument
// changed is already true, it does not wait for a burst to begin.
func (w *Watcher) waitForEventBurst(ctx context.Context, trace *source.Trace, touched map[string]bool, changed bool) bool {
	var settled, cutOff <-chan time.Time
	if changed {
		settled = time.After(quiet)
	}
	recheck, paths := time.After(time.Until(w.nextRecheck)), map[string]bool{}
	for {
		select {
		case event := <-w.events.Events:
			changed = w.recordEventPaths(event, trace, paths) || changed
			settled = time.After(quiet)
			if cutOff == nil {
				cutOff = time.After(longestBurst)
			}
			continue
		case <-w.events.Errors:
			w.missedEvents = true
		case <-ctx.Done():
		case <-recheck:
		case <-settled:
		case <-cutOff:
		}
		// A file that was created and deleted again, or that the scan never asked about, does not count as a change.
		for path := range paths {
			changed = trace.ListingChanged(path, touched) || changed || trace.FileChanged(path)
		}
		return changed
	}
}

// recordEventPaths adds the paths affected by a file system event to paths, and reports whether a watched folder was moved or removed.
func (w *Watcher) recordEventPaths(event fsnotify.Event, trace *source.Trace, paths map[string]bool) (left bool) {
	paths[event.Name] = true
	if event.Op == fsnotify.Write {
		return false
	}
	paths[filepath.Dir(event.Name)] = true
	if !w.watched[event.Name] {
		return false
	}
	left = event.Op != fsnotify.Chmod
	for _, dir := range trace.Subtree(event.Name) {
		paths[dir] = true
		if left && w.watched[dir] {
			w.watched[dir] = false
		}
	}
	return left
}

// Sleep waits for a time, or until ctx ends.
func Sleep(ctx context.Context, duration time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(duration):
	}
}
