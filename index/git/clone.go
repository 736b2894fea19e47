package git

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/skillatlas/skillatlas/index/disk"
)

const (
	// CacheFolder is the part of the cache that holds the clones.
	CacheFolder = "git"
	// FetchTimeout is how long one refresh of one repository may take.
	FetchTimeout = 10 * time.Minute
	fetchedRef   = "refs/skillatlas/fetched"
	// noFilters overrides a repository's .gitattributes, which could otherwise start any filter program in the user's configuration.
	noFilters = "* -filter -ident -text -working-tree-encoding\n"
)

// Clone is a shallow clone of a remote repository. Only this process writes to the clone.
type Clone struct {
	remote  Remote
	home    string
	release func() error
}

// OpenClone locks the cache folder for a remote's clone. If that folder is in use or cannot be written, the clone goes
// into a temporary folder.
func OpenClone(remote Remote, cacheDir string) (*Clone, error) {
	sum := sha256.Sum256([]byte(remote.String()))
	home := filepath.Join(cacheDir, CacheFolder, hex.EncodeToString(sum[:8]))
	if cacheDir != "" && os.MkdirAll(home, 0o700) == nil {
		lock := flock.New(filepath.Join(home, "lock"))
		if locked, _ := lock.TryLock(); locked {
			return &Clone{remote, home, lock.Unlock}, nil
		}
	}
	home, remove, err := disk.TempFolder()
	return &Clone{remote, home, remove}, err
}

// Close unlocks the clone's folder, or removes it if it is temporary.
func (c *Clone) Close() { _ = c.release() }

// State describes a clone after an update: which commit is checked out, where, and whether the update failed.
type State struct {
	// Dir is the folder in which Commit is checked out. Commit is "" if nothing is checked out.
	Dir, Commit string
	Fetched     time.Time
	// Err is the error of the last update, if it failed. The other fields then describe the last successful update.
	Err error
}

func (c *Clone) currentRepoDir() string { return filepath.Join(c.home, "current") }

func (c *Clone) stateAtCommit(commit string, err error) State {
	state := State{Dir: filepath.Join(c.currentRepoDir(), "files"), Commit: commit, Err: err}
	if info, err := os.Stat(c.currentRepoDir()); err == nil {
		state.Fetched = info.ModTime()
	}
	return state
}

// Cached checks out the commit of the last update, without asking the remote.
func (c *Clone) Cached(ctx context.Context) State {
	commit, _ := checkOut(ctx, c.currentRepoDir())
	return c.stateAtCommit(commit, nil)
}

// Update fetches the newest commit and checks out its files.
func (c *Clone) Update(ctx context.Context) State {
	_ = os.Chtimes(c.home, time.Time{}, time.Now()) // an idle clone is pruned
	commit, err := c.fetchOrReclone(ctx)
	if err != nil {
		if shortCommit.MatchString(c.remote.Ref) && strings.Contains(err.Error(), "remote ref") {
			err = fmt.Errorf("%w; a commit needs its whole hash", err)
		}
		return c.stateAtCommit(c.Cached(ctx).Commit, err)
	}
	_ = os.Chtimes(c.currentRepoDir(), time.Time{}, time.Now())
	return c.stateAtCommit(commit, nil)
}

var (
	shortCommit  = regexp.MustCompile(`^[0-9a-f]{7,63}$`)
	sha256Commit = regexp.MustCompile(`^[0-9a-f]{64}$`)
	otherHash    = regexp.MustCompile(`mismatched algorithms|support (algorithm|this repository.s object format)`)
)

func (c *Clone) fetchOrReclone(ctx context.Context) (commit string, err error) {
	ctx, cancel := context.WithTimeoutCause(ctx, FetchTimeout, fmt.Errorf("the fetch took longer than the limit of %v", FetchTimeout))
	defer cancel()
	if pathExists(c.currentRepoDir()) {
		if commit, err = c.fetch(ctx, c.currentRepoDir()); err == nil || ctx.Err() != nil {
			return commit, err
		}
	}
	// Either the cached clone is damaged or the remote is unreachable. A new clone tells which, and replaces the old one only if it
	// works.
	fresh := filepath.Join(c.home, "fresh")
	// A clone must use the same hash algorithm as its remote, and git reveals that only by refusing the other one.
	hashes := []string{"sha1", "sha256"}
	if sha256Commit.MatchString(c.remote.Ref) { // which a SHA-1 clone takes for a branch's name
		slices.Reverse(hashes)
	}
	for _, hash := range hashes {
		if err = initEmptyRepository(ctx, fresh, hash); err == nil {
			commit, err = c.fetch(ctx, fresh)
		}
		if err == nil || !otherHash.MatchString(err.Error()) {
			break
		}
	}
	if err != nil {
		return "", errors.Join(err, os.RemoveAll(fresh))
	}
	return commit, errors.Join(os.RemoveAll(c.currentRepoDir()), os.Rename(fresh, c.currentRepoDir()))
}

func initEmptyRepository(ctx context.Context, place, hash string) error {
	if err := cmp.Or(os.RemoveAll(place), os.MkdirAll(filepath.Join(place, "git", "info"), 0o700)); err != nil {
		return err
	}
	_, err := gitRunner{dir: place}.run(ctx, "init", "--quiet", "--bare", "--template=", "--object-format="+hash, "git")
	return err
}

func (c *Clone) fetch(ctx context.Context, place string) (string, error) {
	git := gitRunner{dir: place, remote: c.remote.address}
	_, err := git.run(ctx, "--git-dir=git", "fetch", "--quiet", "--depth=1", "--no-tags",
		"--no-recurse-submodules", "--no-write-fetch-head", "origin", "+"+cmp.Or(c.remote.Ref, "HEAD")+":"+fetchedRef)
	if err != nil {
		return "", err
	}
	return checkOut(ctx, place)
}

// checkOut makes the files on disk exactly those of the fetched commit.
func checkOut(ctx context.Context, place string) (string, error) {
	// Only this process uses the folder, so any index.lock in it was left by a killed process.
	_ = os.Remove(filepath.Join(place, "git", "index.lock"))
	err := os.WriteFile(filepath.Join(place, "git", "info", "attributes"), []byte(noFilters), 0o600)
	if err == nil {
		err = os.MkdirAll(filepath.Join(place, "files"), 0o700)
	}
	var commit string
	git := gitRunner{dir: filepath.Join(place, "files")}
	for _, args := range [][]string{
		{"read-tree", "--reset", "-u", fetchedRef},
		{"clean", "-ffdxq"},
		{"rev-parse", "--verify", fetchedRef + "^{commit}"},
	} {
		if err == nil {
			commit, err = git.run(ctx, append([]string{"--git-dir=../git", "--work-tree=."}, args...)...)
		}
	}
	return commit, err
}
