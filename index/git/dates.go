package git

import (
	"bufio"
	"context"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

const (
	// datesTimeout limits the time spent reading the git history. A path whose last commit was not found by then gets no date.
	datesTimeout = 30 * time.Second
	// mostPathspecs is the most top-level folders that are passed to git log as a filter. With more folders, the filter slows git down.
	mostPathspecs = 64
)

// Subject is a file or folder whose last commit date is wanted, together with a file that must be committed for that date to count.
type Subject struct{ Path, File string }

// Dates remembers when paths last changed, as of one commit. It is safe for concurrent use.
type Dates struct {
	checkout Checkout
	dir      string
	history  func() *History

	mutex sync.Mutex
	// known caches the date of each path, with "" for a path that has no date. The map is replaced whole and never modified.
	known map[Subject]string
}

// Dates returns an empty cache of the commit dates in a folder of this checkout.
func (c Checkout) Dates(dir string) *Dates {
	return &Dates{checkout: c, dir: dir, history: sync.OnceValue(func() *History { return c.readHistory(dir) })}
}

// Of returns the day, in UTC, of the last commit that changed each path, or "". The git history is read only for
// committed paths that are not cached yet. d may be nil.
func (d *Dates) Of(subjects []Subject) map[Subject]string {
	if d == nil || d.checkout.Commit == "" {
		return nil
	}
	d.mutex.Lock()
	defer d.mutex.Unlock()
	unmet := func(s Subject) bool { _, met := d.known[s]; return !met }
	if !slices.ContainsFunc(subjects, unmet) {
		return d.known
	}
	// The dates are cached for all requests, so cancelling one request must not cancel the git command.
	ctx, cancel := context.WithTimeout(context.Background(), datesTimeout)
	defer cancel()
	committed := d.keepCommittedPaths(ctx, subjects)
	var days map[string]string
	if slices.ContainsFunc(committed, unmet) {
		days = d.findLastChangeDates(ctx, committed)
	}
	known := make(map[Subject]string, len(subjects))
	for _, s := range subjects {
		known[s] = d.known[s]
	}
	for _, s := range committed {
		if day := days[s.Path]; day != "" {
			known[s] = day
		}
	}
	d.known = known
	return known
}

// keepCommittedPaths keeps only the paths that exist in the current commit. Searching for an untracked path would read the whole
// history, or find the date of a deleted file of the same name.
func (d *Dates) keepCommittedPaths(ctx context.Context, subjects []Subject) []Subject {
	found := make(map[string]bool, len(subjects))
	for _, s := range subjects {
		found[s.File] = false
	}
	args := []string{"ls-tree", "-r", "-z", "--name-only", d.checkout.Commit, "--"}
	d.streamGitRecords(ctx, append(args, topLevelPaths(subjects)...), func(name string) bool {
		if _, wanted := found[name]; wanted {
			found[name] = true
		}
		return true
	})
	return slices.DeleteFunc(slices.Clone(subjects), func(s Subject) bool { return !found[s.File] })
}

// findLastChangeDates reads the git history from the newest commit backwards, until it has found the last change of every path.
func (d *Dates) findLastChangeDates(ctx context.Context, subjects []Subject) map[string]string {
	days, waiting := map[string]string{}, map[string]bool{}
	for _, s := range subjects {
		waiting[s.Path] = true
	}
	// In the output, a leading slash marks a commit, since no path starts with a slash. With -c, a merge commit lists only
	// the files that the merge itself changed.
	args := []string{
		"log", "-z", "--format=/%at %P", "--name-only", "-c", "--root", "--no-renames", "--no-follow", "--no-relative",
		"--no-color", "--encoding=UTF-8", d.checkout.Commit, "--",
	}
	day := ""
	d.streamGitRecords(ctx, append(args, topLevelPaths(subjects)...), func(record string) bool {
		record = strings.TrimPrefix(record, "\n")
		if header, isCommit := strings.CutPrefix(record, "/"); isCommit {
			stamp, parents, _ := strings.Cut(header, " ")
			seconds, _ := strconv.ParseUint(stamp, 10, 32)
			day = time.Unix(int64(seconds), 0).UTC().Format(time.DateOnly)
			// The oldest commit of a shallow clone seems to add every file, so its date says nothing, and the walk stops there.
			return parents != "" || !d.checkout.shallow
		}
		for name, more := strings.CutPrefix(record, d.checkout.prefix); more && name != ""; name = path.Dir(name) {
			if waiting[name] {
				days[name] = day
				delete(waiting, name)
			}
			more = name != "."
		}
		return len(waiting) > 0
	})
	return days
}

// topLevelPaths lists the top-level folders and files that contain the given paths, so that git log can skip all other folders.
func topLevelPaths(subjects []Subject) []string {
	names := map[string]bool{}
	for _, s := range subjects {
		top, _, _ := strings.Cut(s.Path, "/")
		names[top] = true
	}
	if len(names) > mostPathspecs {
		return []string{"."}
	}
	return slices.Sorted(maps.Keys(names))
}

// streamGitRecords runs git and passes each record of the output to wantsMore. It stops git once wantsMore returns false.
func (d *Dates) streamGitRecords(ctx context.Context, args []string, wantsMore func(record string) bool) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	cmd := gitRunner{dir: d.dir}.buildCommand(ctx, args...)
	out, err := cmd.StdoutPipe()
	if err != nil || cmd.Start() != nil {
		return
	}
	for records := bufio.NewReader(out); ; {
		if record, err := records.ReadString(0); err != nil || !wantsMore(record[:len(record)-1]) {
			break
		}
	}
	stop()
	_ = cmd.Wait()
}
