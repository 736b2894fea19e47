package git

import (
	"context"
	"slices"
	"strconv"
	"strings"
)

// Branches lists the local and remote branches with the most recent commits.
func Branches(ctx context.Context, dir string, count int) []string {
	ctx, cancel := context.WithTimeout(ctx, localTimeout)
	defer cancel()
	out, _ := gitRunner{dir: dir}.run(ctx, "for-each-ref", "--sort=-committerdate", "--count="+strconv.Itoa(count),
		"--format=%(if)%(symref)%(then)%(else)%(refname:short)%(end)", "refs/heads", "refs/remotes")
	return strings.Fields(out)
}

// PushedBranches is like Branches, but safe to show on a shared server: of the local branches it lists only the current
// branch and the pushed branches.
func PushedBranches(ctx context.Context, dir string, count int) []string {
	ctx, cancel := context.WithTimeout(ctx, localTimeout)
	defer cancel()
	out, _ := gitRunner{dir: dir}.run(ctx, "for-each-ref", "--format=%(refname:short) %(refname:lstrip=3)", "refs/remotes")
	current, _ := gitRunner{dir: dir}.run(ctx, "symbolic-ref", "--short", "HEAD")
	pushed := strings.Fields(out)
	return slices.DeleteFunc(Branches(ctx, dir, count), func(name string) bool {
		return name != current && (!slices.Contains(pushed, name) || !Published(ctx, dir, name))
	})
}

// Published reports whether a commit is on a branch of a remote, or on the branch that is checked out.
func Published(ctx context.Context, dir, commit string) bool {
	out, err := gitRunner{dir: dir}.run(ctx, "rev-list", "-n", "1", "--not", "--remotes", "HEAD", "--not", "--end-of-options", commit, "--")
	return err == nil && out == ""
}
