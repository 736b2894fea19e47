package demo

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// branchEdits are what the storefront's branch does to main. An edit without texts adds its file.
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
	if _, missing := exec.LookPath("git"); err == nil && missing == nil {
		err = writeHistory(ctx, sources[0])
	}
	return sources, err
}

func writeHistory(ctx context.Context, dir string) (err error) {
	git := func(args ...string) {
		if err == nil {
			err = runGit(ctx, dir, args)
		}
	}
	git("init", "-q", "--template=")
	git("symbolic-ref", "HEAD", "refs/heads/main")
	restore := []func() error{}
	for _, edit := range branchEdits {
		file := filepath.Join(dir, filepath.FromSlash(edit.path))
		text, readErr := os.ReadFile(file) //nolint:gosec // the demo's own file
		write := func(text string) error { return os.WriteFile(file, []byte(text), 0o600) }
		restore = append(restore, func() error { return write(string(text)) })
		if edit.is == "" {
			err = errors.Join(err, readErr, os.Remove(file))
		} else {
			err = errors.Join(err, readErr, write(strings.Replace(string(text), edit.is, edit.was, 1)))
		}
	}
	git("add", "--all", "--force")
	git("commit", "-q", "-m", "Set up the storefront")
	git("checkout", "-q", "-b", "office-hours")
	for _, undo := range restore {
		err = errors.Join(err, undo())
	}
	git("add", "--all", "--force")
	git("commit", "-q", "-m", "Tell the time in each office")
	return err
}

// runGit keeps the user's settings out, which might sign, run hooks or name another repository.
func runGit(ctx context.Context, dir string, args []string) error {
	settings := []string{"-c", "user.name=Demo", "-c", "user.email=demo@example.com", "-c", "maintenance.auto=false"}
	cmd := exec.CommandContext(ctx, "git", append(settings, args...)...) //nolint:gosec // fixed arguments
	cmd.Dir = dir
	cmd.Env = append(slices.DeleteFunc(os.Environ(), func(pair string) bool { return strings.HasPrefix(pair, "GIT_") }),
		"GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1")
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("write the demo's history: git %s: %w: %s", args[0], err, out)
	}
	return nil
}
