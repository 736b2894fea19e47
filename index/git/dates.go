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
	// datesTimeout bounds one pass over a history. What it has not reached by then has no date.
	datesTimeout = 30 * time.Second
	// mostPathspecs is the number of top folders past which naming them costs git more than it saves.
	mostPathspecs = 64
)

// Subject is a file or folder to date, with the file that must be committed for it to have a date.
type Subject struct{ Path, File string }

// Dates remembers when paths last changed, as of one commit. It is safe for concurrent use.
type Dates struct {
	checkout Checkout
	dir      string

	mutex sync.Mutex
	// known holds "" for what has no date. It is replaced, never changed.
	known map[Subject]string
}

// Dates returns an empty cache of the commit dates in a folder of this checkout.
func (c Checkout) Dates(dir string) *Dates { return &Dates{checkout: c, dir: dir} }

// Of returns the day in UTC on which each subject was last changed, or "".
// It walks the history only for a committed subject that it has not met. d may be nil.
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
	// The answer is shared, so no one request may cancel it.
	ctx, cancel := context.WithTimeout(context.Background(), datesTimeout)
	defer cancel()
	committed := d.committed(ctx, subjects)
	var days map[string]string
	if slices.ContainsFunc(committed, unmet) {
		days = d.walk(ctx, committed)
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

// committed returns the subjects that the commit holds. An untracked one would make walk read the whole history, or get the date of a
// deleted file of the same name.
func (d *Dates) committed(ctx context.Context, subjects []Subject) []Subject {
	found := make(map[string]bool, len(subjects))
	for _, s := range subjects {
		found[s.File] = false
	}
	args := []string{"ls-tree", "-r", "-z", "--name-only", d.checkout.Commit, "--"}
	d.scan(ctx, append(args, tops(subjects)...), func(name string) bool {
		if _, wanted := found[name]; wanted {
			found[name] = true
		}
		return true
	})
	return slices.DeleteFunc(slices.Clone(subjects), func(s Subject) bool { return !found[s.File] })
}

// walk reads the history from its newest commit, until every subject has a day.
func (d *Dates) walk(ctx context.Context, subjects []Subject) map[string]string {
	days, waiting := map[string]string{}, map[string]bool{}
	for _, s := range subjects {
		waiting[s.Path] = true
	}
	// No path starts with a slash, so that marks a commit. With -c, a merge lists what it changed itself.
	args := []string{
		"log", "-z", "--format=/%at %P", "--name-only", "-c", "--root", "--no-renames", "--no-follow", "--no-relative",
		"--no-color", "--encoding=UTF-8", d.checkout.Commit, "--",
	}
	day := ""
	d.scan(ctx, append(args, tops(subjects)...), func(record string) bool {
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

// tops lists the top folders and files that hold the subjects, so that git compares no others.
func tops(subjects []Subject) []string {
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

// scan passes on each record that git prints, and ends git once no more is wanted.
func (d *Dates) scan(ctx context.Context, args []string, wantsMore func(record string) bool) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	cmd := command{dir: d.dir}.prepare(ctx, args...)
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
