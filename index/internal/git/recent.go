package git

import (
	"context"
	"strconv"
	"strings"
)

// Branches names the local and remote branches that were last committed to.
func Branches(ctx context.Context, dir string, count int) []string {
	ctx, cancel := context.WithTimeout(ctx, localTimeout)
	defer cancel()
	out, _ := command{dir: dir}.run(ctx, "for-each-ref", "--sort=-committerdate", "--count="+strconv.Itoa(count),
		"--format=%(if)%(symref)%(then)%(else)%(refname:short)%(end)", "refs/heads", "refs/remotes")
	return strings.Fields(out)
}

// Published reports whether a commit lies on a branch, a tag or HEAD. A stash does not, nor does what was amended away.
func Published(ctx context.Context, dir, commit string) bool {
	out, err := command{dir: dir}.run(ctx, "rev-list", "-n", "1", commit, "--not", "--branches", "--remotes", "--tags", "HEAD", "--")
	return err == nil && out == ""
}
