package git

import (
	"context"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/redact"
)

// Commit is an entry of a file's history.
type Commit struct {
	Hash    string    `json:"hash"`
	Time    time.Time `json:"time"`
	Author  string    `json:"author"`
	Subject string    `json:"subject"`
	// URL is the commit's web page, if the repository is hosted on GitHub or GitLab.
	URL string `json:"url,omitempty"`
}

// localTimeout limits a git command on a local repository, since a page may be waiting for it.
const localTimeout = 5 * time.Second

// Checkout describes the git repository that a folder lies in. It is the zero value for a folder outside any
// repository, and if git is not installed.
type Checkout struct {
	Commit string
	Site   Site
	// Place is the host and path of the remote "origin", such as github.com/owner/repo, or "".
	Place string
	// Upstream is the address of the remote "origin", in a form that is safe to show to other people.
	Upstream Upstream
	// gitDir is the repository's .git folder.
	gitDir  string
	shallow bool
	// prefix is the folder within the repository, with a slash at its end, or "".
	prefix string
}

// Markers lists the files in the .git folder that change with each commit and each switch of branch.
func (c Checkout) Markers() []string {
	if c.gitDir == "" {
		return nil
	}
	var markers []string
	// A repository in the reftable format never changes HEAD and has no logs. It rewrites its list of tables instead.
	for _, name := range []string{"HEAD", "logs", "logs/HEAD", "reftable", "reftable/tables.list"} {
		markers = append(markers, filepath.Join(c.gitDir, name))
	}
	return markers
}

// Inspect asks git for the commit and the origin of a local folder.
func Inspect(ctx context.Context, dir string) Checkout {
	ctx, cancel := context.WithTimeout(ctx, localTimeout)
	defer cancel()
	git := gitRunner{dir: dir}
	out, _ := git.run(ctx, "rev-parse", "--absolute-git-dir", "--show-prefix", "--is-shallow-repository", "--revs-only", "HEAD")
	lines := strings.Split(out, "\n")
	checkout := Checkout{gitDir: filepath.FromSlash(lines[0])}
	if len(lines) == 4 { // before the first commit there are three
		address := git.origin(ctx)
		checkout.Commit, checkout.shallow, checkout.prefix = lines[3], lines[2] == "true", lines[1]
		checkout.Site = Remote{address: address}.Site(checkout.Commit, lines[1])
		checkout.Upstream = Remote{address: address}.shareableUpstream(lines[1])
		if lines[1] == "" {
			checkout.Place = PlaceOf(address)
		}
	}
	return checkout
}

// origin returns the address of the remote "origin", with an insteadOf alias such as "work:kit" spelled out. An address that
// names a real host is kept as written, since its replacement may be a mirror that only this user reaches.
func (c gitRunner) origin(ctx context.Context) string {
	address, _ := c.run(ctx, "config", "--get", "remote.origin.url")
	if host, _, _ := strings.Cut(Remote{address: address}.Place(), "/"); address != "" && !strings.Contains(host, ".") {
		address, _ = c.run(ctx, "remote", "get-url", "origin")
	}
	return address
}

// Log returns the last commits that changed a path. A shallow clone may hold only some of those commits.
func (c Checkout) Log(ctx context.Context, dir, path string, count int) []Commit {
	commits := []Commit{}
	if c.Commit == "" {
		return commits
	}
	ctx, cancel := context.WithTimeout(ctx, localTimeout)
	defer cancel()
	out, _ := gitRunner{dir: dir}.run(ctx, "log", "-z", "--no-follow", "--format="+commitFormat,
		"-n", strconv.Itoa(count), c.Commit, "--", path)
	for record := range strings.SplitSeq(out, "\x00") {
		fields := strings.SplitN(record, "\n", commitFields)
		// The oldest commit of a shallow clone seems to add every file.
		if len(fields) < commitFields || fields[1] == "" && c.shallow {
			continue
		}
		commits = append(commits, c.describe(fields))
	}
	return commits
}

// commitFormat makes git log print commitFields lines: the hash, the parents, the time, the author and the subject.
const commitFormat, commitFields = "%H%n%P%n%at%n%an%n%s", 5

func (c Checkout) describe(fields []string) Commit {
	seconds, _ := strconv.ParseUint(fields[2], 10, 32)
	return Commit{
		Hash: fields[0], Time: time.Unix(int64(seconds), 0).UTC(), Author: model.Shorten(fields[3], 80), URL: c.Site.Commit(fields[0]),
		Subject: model.Shorten(redact.Text(fields[4], redact.Prose), 200),
	}
}
