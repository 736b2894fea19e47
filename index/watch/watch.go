// Package watch waits until the files behind a reading change.
package watch

import (
	"errors"
	"fmt"
	"io/fs"
	"runtime"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/skillatlas/skillatlas/index/source"
)

const (
	// maxKqueueEntries leaves file descriptors for reading on macOS and the BSDs,
	// where each watched name takes one.
	maxKqueueEntries = 4000
	// maxWatchers is half of what Linux gives one user, whose other programs need some too.
	maxWatchers = 64
)

// watchers counts the Watchers of this process that use file system events and not polling.
var watchers atomic.Int32

// descriptors counts the file descriptors that all Watchers hold open.
var descriptors atomic.Int64

// Watcher waits for changes in one repository. It is not safe for concurrent use.
type Watcher struct {
	events *fsnotify.Watcher
	// open is fsnotify.NewWatcher. Tests replace it.
	open func() (*fsnotify.Watcher, error)
	// counted is set while this one counts towards maxWatchers.
	counted bool
	// kqueue is set where each watched name takes a descriptor, and held is this one's share of descriptors.
	kqueue bool
	held   int64
	// watched holds the folders that have a watch. It is false for one that was
	// moved or removed, since a watch follows its folder.
	watched map[string]bool
	// unchecked are the folders that may have changed before their watch began.
	unchecked    []string
	missedEvents bool
	// nextRecheck is when everything is next compared, whatever the events say.
	nextRecheck time.Time
	// Polling says why changes are polled for, if so.
	Polling string
}

// New makes a watcher. With poll set it uses no watches at all.
func New(poll bool) *Watcher {
	w := &Watcher{open: fsnotify.NewWatcher, counted: !poll, kqueue: runtime.GOOS != "linux" && runtime.GOOS != "windows"}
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
	if w.counted {
		watchers.Add(-1)
	}
	w.unwatch()
	w.hold(0)
	w.counted = false
}

// hold sets how many descriptors this watcher needs, and reports whether the process can spare them.
func (w *Watcher) hold(count int64) bool {
	more := count - w.held
	w.held = count
	return descriptors.Add(more) <= maxKqueueEntries || more <= 0
}

func (w *Watcher) unwatch() {
	if w.events != nil {
		_ = w.events.Close()
		w.events = nil
	}
}

// Cover starts to watch the folders of a trace. If that fails, the watcher polls from then on.
func (w *Watcher) Cover(trace *source.Trace) {
	if w.Polling != "" {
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
	if w.kqueue && !w.hold(int64(trace.Entries())) {
		return syscall.EMFILE
	}
	// Only inotify is relied on to tell of every watched folder that moves.
	if w.events == nil || w.missedEvents || runtime.GOOS != "linux" {
		w.unwatch()
		if w.events, err = w.open(); err != nil {
			return err
		}
		w.watched, w.missedEvents = map[string]bool{}, false
	}
	defer w.drainErrors()()
	folders := trace.Folders()
	for dir, inPlace := range w.watched {
		// The few that were not listed, such as git's, can move unnoticed, and are watched anew.
		if !inPlace || !folders[dir] {
			_ = w.events.Remove(dir)
			delete(w.watched, dir)
		}
	}
	for dir := range folders {
		if w.watched[dir] {
			continue
		}
		w.unchecked = append(w.unchecked, dir)
		if err := w.events.Add(dir); err == nil {
			w.watched[dir] = true
		} else if !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission) && !errors.Is(err, syscall.ENOTDIR) {
			return err
		}
	}
	return nil
}

// drainErrors receives errors until stop is called, since fsnotify may send one
// while it holds the lock that Add and Remove need.
func (w *Watcher) drainErrors() (stop func()) {
	done := make(chan struct{})
	go func() {
		for {
			select {
			case <-w.events.Errors:
				w.missedEvents = true
			case <-done:
				return
			}
		}
	}()
	return func() { done <- struct{}{} }
}
