package git

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
)

// Revision is the base or the head of a change that is being compared. The zero value stands for the working tree.
type Revision struct {
	// Name is the revision as the user wrote it, such as a branch name.
	Name   string `json:"name,omitempty"`
	Commit string `json:"commit,omitempty"`
}

// Span resolves the base and head revisions of the repository that dir lies in, and replaces the base with the merge
// base of the two. An empty base means the default branch, and an empty head means the working tree.
func Span(ctx context.Context, dir, base, head string) (from, to Revision, err error) {
	git := gitRunner{dir: dir}
	shallow, err := git.run(ctx, "rev-parse", "--is-shallow-repository")
	if err != nil {
		return from, to, fmt.Errorf("it has no history to compare: %w", err)
	}
	if base == "" {
		if base, err = git.defaultBranch(ctx); err != nil {
			return from, to, err
		}
	}
	names, commits := []string{base, head}, make([]string, 2)
	if head == "" {
		names[1] = "HEAD"
	}
	for i, name := range names {
		if commits[i], err = git.resolveCommit(ctx, name); err != nil {
			if first, err := git.run(ctx, "rev-list", "--all", "--max-count=1"); err == nil && first == "" {
				return from, to, errors.New("it has no commits yet")
			}
			return from, to, unknownRevisionError(model.Shorten(Redact(name), 100), shallow == "true")
		}
	}
	if from.Commit, err = git.run(ctx, "merge-base", commits[0], commits[1]); err != nil {
		if shallow == "true" {
			return from, to, fmt.Errorf("this clone is too shallow to hold the commit where %s and %s part. %s", base, names[1], fetchAll)
		}
		return from, to, fmt.Errorf("%s and %s share no history", base, names[1])
	}
	from.Name, to.Name = base, head
	if head != "" {
		to.Commit = commits[1]
	}
	return from, to, nil
}

const fetchAll = `Run "git fetch --unshallow origin", or in CI check out with fetch-depth: 0 (GitHub) or GIT_DEPTH: 0 (GitLab)`

func unknownRevisionError(name string, shallow bool) error {
	branch := strings.TrimPrefix(name, "origin/")
	switch {
	case !shallow:
		return fmt.Errorf("%q is no commit, branch or tag of this repository. If it is on the server, fetch it first", name)
	case strings.ContainsAny(name, "~^") || len(name) >= 7 && strings.Trim(name, "0123456789abcdef") == "":
		return fmt.Errorf("%q is not in this shallow clone. %s", name, fetchAll)
	}
	return fmt.Errorf(`%q is not in this shallow clone. Run "git fetch --unshallow origin %s:refs/remotes/origin/%[2]s", `+
		"and compare with origin/%[2]s", name, branch)
}

func (c gitRunner) resolveCommit(ctx context.Context, name string) (string, error) {
	if strings.HasPrefix(name, "-") || strings.HasPrefix(name, "^") {
		return "", errors.ErrUnsupported
	}
	return c.run(ctx, "rev-parse", "--verify", "--quiet", name+"^{commit}")
}

func (c gitRunner) defaultBranch(ctx context.Context) (string, error) {
	declared, _ := c.run(ctx, "symbolic-ref", "--short", "refs/remotes/origin/HEAD")
	for _, name := range []string{declared, "origin/main", "origin/master", "main", "master"} {
		if _, err := c.resolveCommit(ctx, name); err == nil {
			return name, nil
		}
	}
	return "", errors.New("it has no default branch that git knows of, so name a base")
}
