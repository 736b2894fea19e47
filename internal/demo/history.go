package demo

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/git"
)

// branchEdits lists how the storefront's branch differs from main. An edit with no texts means that the branch adds the file.
var branchEdits = []struct{ path, was, is string }{
	{path: ".claude/agents/time-agent.md"},
	{path: ".claude/skills/time-skill/SKILL.md", is: "allowed-tools: Bash(date:*)\n"},
	{".claude/skills/release-notes-formatter/SKILL.md", "as plain release notes. Use", "as Markdown release notes in the house style. Use"},
	{".claude/skills/git-log-reader/SKILL.md", "Pull requests are squashed", "Every pull request is squashed"},
}

// ExtractWithHistory is Extract with the storefront on a git branch, so that there is a change to review.
// Where git is not installed, it has no history.
func ExtractWithHistory(ctx context.Context, dir string) ([]string, error) {
	sources, err := Extract(dir)
	if err != nil {
		return nil, err
	}
	if err := createDemoGitHistory(ctx, sources[0]); err != nil && !errors.Is(err, git.ErrNotInstalled) {
		return nil, fmt.Errorf("write the demo's history: %w", err)
	}
	return sources, nil
}

func createDemoGitHistory(ctx context.Context, dir string) (err error) {
	settings := []string{"-c", "user.name=Demo", "-c", "user.email=demo@example.com", "-c", "maintenance.auto=false"}
	run := func(args ...string) {
		if err == nil {
			err = git.RunWithoutUserConfig(ctx, dir, slices.Concat(settings, args)...)
		}
	}
	run("init", "-q", "--template=")
	run("symbolic-ref", "HEAD", "refs/heads/main")
	restore := []func() error{}
	for _, edit := range branchEdits {
		file := filepath.Join(dir, filepath.FromSlash(edit.path))
		text, readErr := os.ReadFile(file)
		write := func(text string) error { return os.WriteFile(file, []byte(text), 0o600) }
		restore = append(restore, func() error { return write(string(text)) })
		if edit.is == "" {
			err = errors.Join(err, readErr, os.Remove(file))
		} else {
			err = errors.Join(err, readErr, write(strings.Replace(string(text), edit.is, edit.was, 1)))
		}
	}
	run("add", "--all", "--force")
	run("commit", "-q", "-m", "Set up the storefront")
	run("checkout", "-q", "-b", "office-hours")
	for _, undo := range restore {
		err = errors.Join(err, undo())
	}
	run("add", "--all", "--force")
	run("commit", "-q", "-m", "Tell the time in each office")
	return err
}
