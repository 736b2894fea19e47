// Package watch waits until one of the files that were read from a repository changes.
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
	// maxKqueueEntries limits how many files are watched on macOS and the BSDs. Each watched file takes a file descriptor
	// there, and some descriptors must remain for reading files.
	maxKqueueEntries = 4000
	// maxWatchers is half of the inotify instances that Linux allows one user by default. The rest is left for the user's other programs.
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
	// counted is true while this Watcher counts towards the limit maxWatchers.
	counted bool
	// kqueue is true on systems where each watched file takes a file descriptor. held is the number of descriptors that this Watcher uses.
	kqueue bool
	held   int64
	// watched holds the folders that are being watched. The value is false for a folder that was moved or removed, since
	// the watch then no longer covers that path.
	watched map[string]bool
	// unchecked are the folders that may have changed before their watch began.
	unchecked    []string
	missedEvents bool
	// nextRecheck is the time at which all files are next checked for changes, even if no file system event arrives.
	nextRecheck time.Time
	// Polling says why this Watcher polls instead of using file system events. It is "" while events are used.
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
	w.removeAllWatches()
	w.reserveFileDescriptors(0)
	w.counted = false
}

// reserveFileDescriptors sets how many descriptors this watcher needs, and reports whether the process can spare them.
func (w *Watcher) reserveFileDescriptors(count int64) bool {
	more := count - w.held
	w.held = count
	return descriptors.Add(more) <= maxKqueueEntries || more <= 0
}

func (w *Watcher) removeAllWatches() {
	if w.events != nil {
		_ = w.events.Close()
		w.events = nil
	}
}

// Cover starts to watch every folder that a scan of the repository accessed. If that fails, the watcher polls from then on.
func (w *Watcher) Cover(trace *source.Trace) {
	if w.Polling != "" {
		return
	}
	if err := w.watchTracedFolders(trace); err != nil {
		w.Close()
		w.Polling = "watching failed: " + err.Error()
		if errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EMFILE) {
			w.Polling = "the system has run out of file watches"
		}
	}
}

func (w *Watcher) watchTracedFolders(trace *source.Trace) (err error) {
	if w.kqueue && !w.reserveFileDescriptors(int64(trace.Entries())) {
		return syscall.EMFILE
	}
	// Only Linux's inotify reliably reports every watched folder that moves, so on other systems all watches are set up again.
	if w.events == nil || w.missedEvents || runtime.GOOS != "linux" {
		w.removeAllWatches()
		if w.events, err = w.open(); err != nil {
			return err
		}
		w.watched, w.missedEvents = map[string]bool{}, false
	}
	defer w.drainErrors()()
	folders := trace.Folders()
	for dir, inPlace := range w.watched {
		// Folders that the scan did not list, such as those in .git, can move without an event, so their watches are set up again.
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
