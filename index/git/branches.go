package git

import (
	"context"
	"slices"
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

// PushedBranches is Branches for a shared server. Of the local branches it names only the current one and those that have been pushed.
func PushedBranches(ctx context.Context, dir string, count int) []string {
	ctx, cancel := context.WithTimeout(ctx, localTimeout)
	defer cancel()
	out, _ := command{dir: dir}.run(ctx, "for-each-ref", "--format=%(refname:short) %(refname:lstrip=3)", "refs/remotes")
	current, _ := command{dir: dir}.run(ctx, "symbolic-ref", "--short", "HEAD")
	pushed := strings.Fields(out)
	return slices.DeleteFunc(Branches(ctx, dir, count), func(name string) bool {
		return name != current && (!slices.Contains(pushed, name) || !Published(ctx, dir, name))
	})
}

// Published reports whether a commit lies on a remote's branch, or on the one that is checked out.
func Published(ctx context.Context, dir, commit string) bool {
	out, err := command{dir: dir}.run(ctx, "rev-list", "-n", "1", "--not", "--remotes", "HEAD", "--not", "--end-of-options", commit, "--")
	return err == nil && out == ""
}
